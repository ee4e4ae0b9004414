"""A budget's total over time: what was spent, then what the plans will add."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from epsilon_desk.ledger.book import EMPTY, Book, GroupCharges
from epsilon_desk.ledger.rules import Charge


@dataclass(frozen=True)
class History:
    """The total at the end of each day on which it may change. An overdue plan falls on today."""

    spent: tuple[tuple[date, Charge], ...]
    planned: tuple[tuple[date, Charge], ...]


@lru_cache(maxsize=16)
def history(book: Book, today: date) -> History:
    plans = ((max(day, today), charges) for day, charges in book.days("planned"))
    return History(_running(EMPTY, book.days("spent")), _running(book.spent, plans))


def _running(
    total: GroupCharges, days: Iterable[tuple[date, GroupCharges]]
) -> tuple[tuple[date, Charge], ...]:
    totals = {}
    for day, charges in days:
        total += charges
        totals[day] = total.on()
    return tuple(totals.items())
