"""What can be done to the ledger. An action that repeats a `request_id` is recorded once."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details, Entry
from epsilon_desk.ledger.importing import Import, compare
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.spend_rows import Spends
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.services.actor import Actor
from epsilon_desk.storage import recording
from epsilon_desk.storage.ledger import Ledger


def open_budget(ledger: Ledger, actor: Actor, terms: Terms, request_id: str = "") -> Budget:
    return recording.add_book(ledger, Book.opened(terms, actor.writer_stamp(request_id)))


def spend(
    ledger: Ledger,
    actor: Actor,
    budget: Budget,
    request: Request,
    details: Details,
    *,
    training: TrainingInputs | None = None,
    is_planned: bool = False,
    already_happened: bool = False,
    request_id: str = "",
) -> Entry:
    """Record a spend, or reserve it if it `is_planned`. `training` is the run, if one is meant."""
    stamp = actor.writer_stamp(request_id)
    cost = cost_of(request, budget, training)
    spending = partial(admission.spending, already_happened=already_happened)
    admit = partial(
        admission.planning if is_planned else spending,
        cost=cost,
        details=details,
        group=request.group,
    )
    return recording.add_entry(ledger, budget, stamp, admit)


def carry_out(
    ledger: Ledger,
    actor: Actor,
    budget: Budget,
    number: int,
    day: date,
    *,
    already_happened: bool = False,
    request_id: str = "",
) -> Entry:
    admit = partial(
        admission.carrying_out, number=number, day=day, already_happened=already_happened
    )
    return recording.add_entry(ledger, budget, actor.writer_stamp(request_id), admit)


def void(
    ledger: Ledger, actor: Actor, budget: Budget, number: int, reason: str, request_id: str = ""
) -> Entry:
    admit = partial(admission.voiding, number=number, reason=reason)
    return recording.add_entry(ledger, budget, actor.writer_stamp(request_id), admit)


def import_spends(
    ledger: Ledger,
    actor: Actor,
    budget: Budget,
    spends: Spends,
    corrections: Mapping[int, int] | None = None,
    *,
    already_happened: bool = False,
) -> Import:
    """Record all that the budget does not have yet, or none."""
    author = actor.writer_stamp().author
    with recording.adding_to(ledger, budget) as (_, book, add):
        found = compare(spends, book, author, corrections)
        add(found.admitted(already_happened=already_happened))
    return found
