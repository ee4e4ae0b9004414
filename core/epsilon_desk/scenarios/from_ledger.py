"""A budget's state as a scenario for the timeline, where plans can be tried without recording."""

import math
from datetime import date
from fractions import Fraction

from epsilon_desk.errors import InputError
from epsilon_desk.figures import REPORT_DIGITS, exact, round_up
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.forecast import forecast
from epsilon_desk.ledger.history import history
from epsilon_desk.ledger.rules import Charge, RenyiFilter
from epsilon_desk.phrasing import calendar_day, up
from epsilon_desk.planning.timeline.inputs import TimelineInputs
from epsilon_desk.scenarios.scenario import Scenario

_MOST_SCHEDULED = 10  # Leaves the timeline room for two more.
_LONGEST_HORIZON = 3650
_LEAST_EPSILON, _LARGEST_QUERY = 1e-6, 10
_DIGITS = 12


def with_budget(scenario: Scenario, book: Book, today: date) -> Scenario:
    """`scenario` with this budget as its timeline. No team or purpose goes into it."""
    terms, rule = book.budget.terms, book.budget.rule
    start = max(today, terms.starts_on or today)
    if terms.ends_on and terms.ends_on < start:
        raise InputError("This budget's period has ended, so there is nothing left to plan.")
    horizon = min((terms.ends_on - start).days + 1, _LONGEST_HORIZON) if terms.ends_on else 365
    # Nothing under addition. A filter's loss is an ε less this, and never above a spend's own ε.
    overhead = Charge(exact(terms.epsilon), exact(terms.delta)) - rule.allowance
    spent = book.spent.on() + overhead
    rate = outlook.loss_a_day if (outlook := forecast(book, today)) else Fraction(0)
    queries = math.ceil(rate / _LARGEST_QUERY)
    timeline = {
        "budget": terms.epsilon,
        "horizon": horizon,
        "starts_on": start,
        "epsilon_already_spent": round_up(max(spent.loss, Fraction(0)), _DIGITS),
        "delta_already_spent": round_up(spent.delta, _DIGITS),
        "queries_per_day": queries,
        "scheduled": _scheduled(book, start),
    }
    if queries:
        timeline["epsilon_per_query"] = max(_LEAST_EPSILON, round_up(rate / queries, REPORT_DIGITS))
    notes = f"From the ledger on {calendar_day(today)}. The daily queries are its present rate."
    if isinstance(rule, RenyiFilter):
        notes += (
            " The timeline simply adds, so the Rényi filter's fixed overhead of "
            f"ε = {up(overhead.loss)} counts as spent, and further small spends will fit the "
            "ledger more easily than they do here."
        )
    return scenario.edited(
        {
            "name": terms.name,
            "notes": notes,
            "guarantee.unit": terms.unit,
            "guarantee.delta": terms.delta or scenario.guarantee.delta,
            "timeline": TimelineInputs.checked(timeline),
        }
    )


def _scheduled(book: Book, start: date) -> list[dict[str, object]]:
    """What each day's plans add to the total. Too many are brought forward into the last row."""
    totals = list(history(book, start).planned)
    if len(totals) > _MOST_SCHEDULED:
        totals[_MOST_SCHEDULED - 1 :] = [(totals[_MOST_SCHEDULED - 1][0], totals[-1][1])]
    rows: list[dict[str, object]] = []
    before = book.spent.on()
    for day, total in totals:
        if total != before:
            added = total - before
            rows.append(
                {
                    "name": f"Planned for {calendar_day(day)}",
                    "epsilon": max(_LEAST_EPSILON, round_up(added.loss, _DIGITS)),
                    "delta": round_up(added.delta, _DIGITS),
                    "first_after": min((day - start).days, _LONGEST_HORIZON),
                    "repeats": "once",
                }
            )
        before = total
    return rows
