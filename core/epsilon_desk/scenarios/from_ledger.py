"""A budget's state as a scenario for the timeline, where plans can be tried without recording."""

import re
from collections.abc import Iterator
from datetime import date

from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.inputs import ScheduledSpend, TimelineInputs
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import round_up
from epsilon_desk.foundation.wording import calendar_day, up
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.forecast import forecast
from epsilon_desk.ledger.history import history
from epsilon_desk.ledger.limits import whole
from epsilon_desk.ledger.rules import Charge, RenyiFilter
from epsilon_desk.scenarios.own_work import with_own_part
from epsilon_desk.scenarios.scenario import Scenario

_MOST_PLANS = 9  # Leaves the timeline room for the present rate, and two more.
_USUAL_HORIZON, _LONGEST_HORIZON = 365, 3650
_LEAST_EPSILON = 1e-6
CARRIED_DIGITS = 12
_PRESENT_RATE, _PLANNED = "Spending at the present rate", "Planned for "


def with_budget(scenario: Scenario, book: Book, today: date) -> Scenario:
    """`scenario` with this budget as its timeline. No team or purpose goes into it."""
    terms = book.budget.terms
    start = terms.first_day_from(today)
    if terms.ends_on and terms.ends_on < start:
        raise InputError("This budget's period has ended, so there is nothing left to plan.")
    days = [(day - start).days + 1 for day, _ in book.days("planned")]
    horizon = (terms.ends_on - start).days + 1 if terms.ends_on else max([_USUAL_HORIZON, *days])
    # Nothing under addition. With it counted, the timeline has just as much left as a filter.
    overhead = whole(book.budget).beyond(book.budget.rule.allowance)
    spent = book.spent.on() + overhead
    try:
        timeline = TimelineInputs.checked(
            {
                "budget": terms.epsilon,
                "horizon": min(horizon, _LONGEST_HORIZON),
                "starts_on": start,
                "epsilon_already_spent": round_up(spent.loss, CARRIED_DIGITS),
                "delta_already_spent": round_up(spent.delta, CARRIED_DIGITS),
                "queries_per_day": 0,
                "scheduled": [
                    spend | {"unconfirmed": ()}
                    for spend in (*_plans(book, start), *_present_rate(book, today))
                ],
            }
        )
    except InputError as error:
        raise InputError(f"The timeline cannot show this budget. There, {error}") from None
    changes = {
        "name": f"Plan for {terms.name}",
        "notes": _notes(book, today, overhead),
        "guarantee.unit": terms.unit,
        "guarantee.delta": terms.delta or scenario.guarantee.delta,
    }
    unused = ("epsilon_per_query", "method", "training_repeats")  # The ledger settles these too.
    return with_own_part(scenario, timeline.confirming(unused), TIMELINE).edited(changes)


def came_from_the_ledger(spend: ScheduledSpend) -> bool:
    return bool(re.fullmatch(rf"{_PRESENT_RATE}|{_PLANNED}\d+ \w+ \d{{4}}", spend.name))


def _notes(book: Book, today: date, overhead: Charge) -> str:
    notes = f"From the ledger on {calendar_day(today)}. Plans and the present rate are scheduled."
    if (outlook := forecast(book, today)) and outlook.is_delta_first and outlook.runs_out_on:
        day = calendar_day(outlook.runs_out_on)
        notes += f" The timeline does not limit δ, which runs out on {day}."
    if isinstance(book.budget.rule, RenyiFilter):
        notes += " Its Rényi filter prices spends differently, training runs above all, so check "
        notes += "each in the ledger."
        if overhead.loss:
            notes += f" The filter holds back ε = {up(overhead.loss)}, which here counts as spent."
    return notes


def _present_rate(book: Book, today: date) -> Iterator[dict[str, object]]:
    """Not as small daily queries, which the timeline's other methods would wrongly discount."""
    if outlook := forecast(book, today):
        yield {
            "name": _PRESENT_RATE,
            "epsilon": max(_LEAST_EPSILON, round_up(7 * outlook.a_day.loss)),
            "delta": round_up(7 * outlook.a_day.delta),
            "repeats": "weekly",
        }


def _plans(book: Book, start: date) -> Iterator[dict[str, object]]:
    """What each day's plans add to the total. Too many are brought forward into the last row."""
    totals = list(history(book, start).planned)
    if len(totals) > _MOST_PLANS:
        totals[_MOST_PLANS - 1 :] = [(totals[_MOST_PLANS - 1][0], totals[-1][1])]
    before = book.spent.on()
    for day, total in totals:
        added, before = total - before, total
        if added != Charge():
            yield {
                "name": f"{_PLANNED}{calendar_day(day)}",
                "epsilon": max(_LEAST_EPSILON, round_up(added.loss, CARRIED_DIGITS)),
                "delta": round_up(added.delta, CARRIED_DIGITS),
                "first_after": min((day - start).days, _LONGEST_HORIZON - 1),
                "repeats": "once",
            }
