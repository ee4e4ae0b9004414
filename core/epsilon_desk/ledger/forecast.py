"""The day on which a budget runs out, if spending goes on as it has."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from functools import lru_cache

from epsilon_desk.ledger.book import EMPTY, Book
from epsilon_desk.ledger.rules import Charge, largest

RECENT_DAYS = 90
_LONGEST_FORECAST = 36_500


@dataclass(frozen=True)
class Forecast:
    """`days_left` is after every plan, at the rate of the last `days_observed`."""

    today: date
    days_left: Fraction
    days_observed: int
    # The highest daily loss and δ, of any group and at either rate.
    a_day: Charge
    is_delta_first: bool

    @property
    def runs_out_on(self) -> date | None:
        """None if that is more than a century away."""
        if self.days_left > _LONGEST_FORECAST:
            return None
        return self.today + timedelta(days=math.floor(self.days_left))


@lru_cache(maxsize=16)
def forecast(book: Book, today: date) -> Forecast | None:
    """The earliest day that any group's ε or δ gives, at the recent rate or the average rate.

    The recent rate alone would miss quarterly spends, and the average alone a surge.
    """
    if not (days := book.days("spent")):
        return None
    terms = book.budget.terms
    elapsed = max(1, (today - (terms.starts_on or days[0][0])).days + 1)
    window = min(elapsed, RECENT_DAYS)
    recent = sum((charges for day, charges in days if (today - day).days < window), EMPTY)
    rates = ((window, recent), (elapsed, book.spent))
    a_day = largest(Charge(charges.on().loss / n, charges.on().delta / n) for n, charges in rates)
    outcomes = []
    for observed, charges in rates:
        for group in terms.groups or ("",):
            used, left = charges.on(group), book.left(group)
            parts = ((used.loss, left.loss, False), (used.delta, left.delta, True))
            outcomes += [
                Forecast(today, observed * room / part, observed, a_day, is_delta)
                for part, room, is_delta in parts
                if part
            ]
    return min(outcomes, key=lambda outcome: outcome.days_left)
