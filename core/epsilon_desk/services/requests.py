"""Asking for a spend, and deciding."""

from datetime import date
from functools import partial

from epsilon_desk.foundation.errors import RefusedError
from epsilon_desk.ledger import admission, decisions
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Entry, Stamp
from epsilon_desk.ledger.events import Asked, Attempt, FiledRequest
from epsilon_desk.services.actor import Actor
from epsilon_desk.storage import recording
from epsilon_desk.storage.ledger import Ledger


def request(
    ledger: Ledger, actor: Actor, budget: Budget, asked: Asked, request_id: str = ""
) -> FiledRequest:
    attempt = Attempt(actor.requester_stamp(request_id), asked)
    book = recording.add_change(ledger, budget, attempt, partial(decisions.requesting, asked=asked))
    return next(each for each in reversed(book.requests) if each.stamp.id == attempt.stamp.id)


def approve(ledger: Ledger, actor: Actor, budget: Budget, number: int) -> FiledRequest:
    attempt = Attempt(actor.writer_stamp(), request=number, about="Approving it.")
    decide = partial(decisions.approving, number=number)
    return recording.add_change(ledger, budget, attempt, decide).request(number)


def reject(ledger: Ledger, actor: Actor, budget: Budget, number: int, reason: str) -> FiledRequest:
    attempt = Attempt(actor.writer_stamp(), request=number)
    decide = partial(decisions.rejecting, number=number, reason=reason)
    return recording.add_change(ledger, budget, attempt, decide).request(number)


def carry_out(
    ledger: Ledger, actor: Actor, budget: Budget, number: int, day: date, request_id: str = ""
) -> Entry:
    """For any but a release, which carries out its own request."""
    attempt = Attempt(actor.requester_stamp(request_id), request=number, about="Carrying it out.")

    def admit(book: Book, stamp: Stamp) -> Entry:
        actor.check_carrying_out(filed := book.request(number))
        if not filed.reservation:
            standing = book.standing_of_request(filed)
            raise RefusedError(f"Refused: request {number} is {standing}, and not approved.")
        return admission.carrying_out(book, stamp, filed.reservation, day)

    return recording.add_entry(ledger, budget, attempt, admit)
