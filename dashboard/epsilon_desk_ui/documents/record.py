"""The sections that come from the record, for the brief and the impact assessment alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from epsilon_desk.foundation.wording import counted, quoted
from epsilon_desk.ledger import workings
from epsilon_desk.ledger.seal import CANNOT_PROVE
from epsilon_desk.release import wording
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.sign_off import explanation, listings
from epsilon_desk.sign_off.differences import differences
from epsilon_desk.sign_off.listings import Listing
from epsilon_desk.sign_off.record import Record
from epsilon_desk_ui.documents.blocks import Assumption, Block, Section, filled
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import Provenance

# With the longest texts, these keep what is signed to three pages.
_MOST_IN_FRONT, _LONGEST_IN_FRONT = 6, 70
_MOST_IN_APPENDIX = 200
_ABOUT_EPSILON = (
    "Differential privacy protects people by adding noise. ε says how much privacy is lost, and "
    "smaller is more private. δ is a tiny slack in that promise."
)
_Item = TypeVar("_Item")


def record_brief(scenario: Scenario, provenance: Provenance, record: Record) -> bytes:
    """Of the scenario it shows only what differs."""
    return rendered(
        "record.html",
        record=record,
        provenance=provenance,
        front=front(record, scenario),
        appendix=filled({**_lists(record), "Method and assumptions": _method(record)}),
    )


def front(record: Record, scenario: Scenario) -> list[Section]:
    """What is signed."""
    finding = explanation.finding(record)
    return filled(
        {
            "The scenario says something else": _differences(record, scenario),
            finding.question: [
                finding._replace(question=""),
                *explanation.key_figures(record),
                _ABOUT_EPSILON,
            ],
            "What went out": _went_out(record),
            "Approval": explanation.about_approval(record),
            "The seal": [f"The record has the seal {record.seal}. {CANNOT_PROVE}"],
        }
    )


def lists(record: Record) -> list[Section]:
    return filled(_lists(record))


def _differences(record: Record, scenario: Scenario) -> Iterator[Block]:
    if (found := differences(record, scenario)).rows:
        yield (
            f"The scenario {quoted(scenario.name, 80)} is a plan. What is signed here is the "
            "record of what really happened."
        )
        yield found


def _went_out(record: Record) -> Iterator[Block]:
    if not (spends := record.spends):
        return
    by_cost = sorted(spends, key=lambda each: each.cost.epsilon if each.cost else 0)
    shown = sorted(by_cost[-_MOST_IN_FRONT:], key=lambda each: each.number)
    if len(shown) < len(spends):
        yield f"These are the {len(shown)} costliest of {len(spends):,}. The appendix lists more."
    yield listings.uses(record.book, shown, _LONGEST_IN_FRONT)
    made = [record.releases[each.number] for each in shown if each.number in record.releases]
    if (tables := listings.tables(made, _LONGEST_IN_FRONT)).rows:
        yield replace(tables, rows=tables.rows[:_MOST_IN_FRONT])
    if (more := len(tables.rows) - _MOST_IN_FRONT) > 0:
        yield f"The appendix lists {counted(more, 'more table')}."
    if elsewhere := len(spends) - len(record.releases):
        yield (
            f"Made outside Epsilon Desk: {counted(elsewhere, 'use')}. The record has the cost as "
            "it was stated, and no figures."
        )


def _lists(record: Record) -> dict[str, Iterable[Block]]:
    book, only, limits = record.book, record.only, record.people.limits
    events = book.events
    if only:
        request = book.request_behind(only.closes)
        events = tuple(
            each
            for each in events
            if each.entry == only.number or (request and each.request == request.number)
        )
    voids = [] if only else [each for each in book.entries if each.kind == "void"]
    return {
        "Every use of the data": _latest(record.spends, partial(listings.uses, book)),
        "Requests, decisions and refusals": _latest(events, partial(listings.steps, book)),
        "Entries that were voided": _latest(voids, partial(listings.voids, book)),
        "The limit for these people": _latest(limits, listings.limits),
        "The releases": _releases(record),
    }


def _latest(
    items: Sequence[_Item], listed: Callable[[Sequence[_Item]], Listing]
) -> Iterator[Block]:
    if len(items) > _MOST_IN_APPENDIX:
        yield f"These are the latest {_MOST_IN_APPENDIX} of {len(items):,}. The audit file has all."
    if items:
        yield listed(items[-_MOST_IN_APPENDIX:])


def _releases(record: Record) -> Iterator[Block]:
    made, unit = list(record.releases.values()), record.book.budget.terms.unit
    yield from _latest(made, listings.tables)
    # Most releases say much the same, so each statement is made once.
    saying: dict[str, list[str]] = {}
    for each in made[-_MOST_IN_APPENDIX:]:
        for statement in wording.statements(each.release.plan_as_used, unit):
            saying.setdefault(statement, []).append(str(each.entry.number))
    for statement, numbers in saying.items():
        whose = f"{'Entries' if numbers[1:] else 'Entry'} {', '.join(numbers)}: "
        yield statement if len(numbers) == len(made) else whose + statement


def _method(record: Record) -> Iterator[Block]:
    yield from workings.steps(record.standing)
    yield from map(Assumption, workings.assumptions(record.standing))
    yield from workings.sources(record.standing)
