"""What can be done to the ledger. An action that repeats a `request_id` is recorded once."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import partial

from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.foundation.errors import StorageError
from epsilon_desk.foundation.wording import counted
from epsilon_desk.ledger import admission, decisions
from epsilon_desk.ledger.approval import approval_of
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details, Entry, Stamp
from epsilon_desk.ledger.events import Asked, Attempt
from epsilon_desk.ledger.importing import Import, compare
from epsilon_desk.ledger.limits import Limit, WantedLimit
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.seal import Seal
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
    reason: str = "",
    request_id: str = "",
) -> Entry:
    """Record a spend, or reserve it if it `is_planned`. `training` is the run, if one is meant.

    If this very spend has been approved, it takes the place that was reserved for it.
    """
    stamp = actor.writer_stamp(request_id)
    asked = Asked(cost_of(request, budget, training), details, request.group)

    def admit(book: Book, stamp: Stamp) -> Entry:
        facts = book, stamp, asked.cost, details, asked.group
        if is_planned:
            return admission.planning(*facts)
        approved = approval_of(book, asked)
        reserved = approved.reservation if approved else None
        return admission.spending(*facts, already_happened=already_happened, carries_out=reserved)

    exception = reason if already_happened else ""
    return recording.add_entry(ledger, budget, Attempt(stamp, asked), admit, exception)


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
    attempt = Attempt(actor.writer_stamp(request_id), about=f"Carrying out entry {number}.")
    return recording.add_entry(ledger, budget, attempt, admit)


def void(
    ledger: Ledger, actor: Actor, budget: Budget, number: int, reason: str, request_id: str = ""
) -> Entry:
    admit = partial(admission.voiding, number=number, reason=reason)
    return recording.add_entry(ledger, budget, Attempt(actor.writer_stamp(request_id)), admit)


def import_spends(
    ledger: Ledger,
    actor: Actor,
    budget: Budget,
    spends: Spends,
    corrections: Mapping[int, int] | None = None,
    *,
    already_happened: bool = False,
    reason: str = "",
) -> Import:
    """Record all that the budget does not have yet, or none."""
    stamp, about = actor.writer_stamp(), f"An import of {counted(len(spends.rows), 'row')}."
    with recording.changing(ledger, budget, Attempt(stamp, about=about)) as transaction:
        found = compare(spends, transaction.book, stamp.author, corrections)
        transaction.add(found.admitted(already_happened=already_happened, reason=reason))
    return found


def close_budget(ledger: Ledger, actor: Actor, budget: Budget, reason: str = "") -> Book:
    close = partial(decisions.closing, reason=reason)
    return recording.add_change(ledger, budget, Attempt(actor.writer_stamp()), close)


def set_limit(ledger: Ledger, actor: Actor, wanted: WantedLimit) -> Limit:
    return recording.add_limit(ledger, wanted, actor.writer_stamp())


def seal(ledger: Ledger) -> Seal:
    """One to hand out. A read-only database from before the chain gives it too."""
    current = ledger.verify()
    with suppress(StorageError):
        recording.store_the_chain(ledger)
    return current
