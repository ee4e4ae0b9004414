"""Asking, approving, rejecting and closing. Each function returns what it adds, or raises."""

from dataclasses import replace

from epsilon_desk.foundation.errors import InputError, RefusedError
from epsilon_desk.foundation.wording import calendar_day, quoted
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.approval import Change, obstacle_in
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import REASON, Stamp
from epsilon_desk.ledger.events import Asked, Attempt, Event, FiledRequest

MOST_WAITING, MOST_EVENTS = 200, 100_000
_CLOSED = "The budget was closed."


def requesting(book: Book, stamp: Stamp, asked: Asked) -> Change:
    """It need not fit yet: the officer may make room, or say no."""
    if book.closing:
        raise RefusedError(f"Refused. {obstacle_in(book)} It takes no more requests.")
    entry = admission.new_entry(book, stamp, "planned", asked.cost, asked.details, asked.group)
    asked = replace(asked, group=entry.group)
    if earlier := next((each for each in book.requests if each.stamp.id == stamp.id), None):
        if earlier.asked != asked:
            raise InputError(
                f"An earlier attempt, request {earlier.number}, has other details. For a new "
                "request, reload the page or give a new request id."
            )
        return Change()
    if len(book.requests_that_are("waiting")) >= MOST_WAITING:
        raise InputError(f"{MOST_WAITING} requests are waiting, which is the most. Decide some.")
    if len(book.events) >= MOST_EVENTS:
        raise InputError(f"A budget holds at most {MOST_EVENTS:,} steps. Open another.")
    number = len(book.requests) + 1
    return Change(events=[Event(_next(book), "requested", stamp, number, asked=asked)])


def approving(book: Book, stamp: Stamp, number: int) -> Change:
    """Reserves the amount, as a planned entry."""
    request = _still_waiting(book, number)
    if is_own_approval(book, request, stamp.author):
        raise RefusedError(
            f"Refused: request {number} is by {quoted(request.stamp.author, 254)}, so someone else "
            "must approve it."
        )
    asked = request.asked
    entry = admission.planning(book, stamp, asked.cost, asked.details, asked.group)
    return Change([entry], [Event(_next(book), "approved", stamp, number, entry.number)])


def rejecting(book: Book, stamp: Stamp, number: int, reason: str) -> Change:
    _still_waiting(book, number)
    why = REASON.check(reason)
    return Change(events=[Event(_next(book), "rejected", stamp, number, reason=why)])


def closing(book: Book, stamp: Stamp, reason: str = "") -> Change:
    """Frees what is reserved, and rejects what is waiting. What was spent still counts."""
    if book.closing:
        raise InputError(obstacle_in(book))
    voids = [
        replace(admission.voiding(book, Stamp(stamp.author), plan.number, _CLOSED), number=number)
        for number, plan in enumerate(book.open_plans(), len(book.entries) + 1)
    ]
    events = [
        Event(number, "rejected", stamp, request.number, reason=_CLOSED)
        for number, request in enumerate(book.requests_that_are("waiting"), _next(book))
    ]
    why = REASON.check(reason) if reason.strip() else ""
    return Change(voids, [*events, Event(_next(book) + len(events), "closed", stamp, reason=why)])


def refusing(book: Book, attempt: Attempt, refusal: str) -> Change:
    reason = f"{attempt.about} {refusal}".strip()
    event = Event(
        _next(book), "refused", attempt.stamp, attempt.request, None, reason, attempt.asked
    )
    is_repeat = any(
        (last.stamp.id, last.reason, last.asked) == (event.stamp.id, reason, event.asked)
        for last in book.events[-1:]
    )
    return Change(events=[] if is_repeat or len(book.events) >= MOST_EVENTS else [event])


def is_own_approval(book: Book, request: FiledRequest, approver: str) -> bool:
    """Which only a budget that needs approval forbids."""
    return book.budget.terms.needs_approval and request.stamp.is_by(approver)


def _still_waiting(book: Book, number: int) -> FiledRequest:
    request = book.request(number)
    if decision := request.decision:
        who, when = quoted(decision.stamp.author, 254), calendar_day(decision.stamp.day)
        raise InputError(f"Request {number} was already {decision.kind}, by {who} on {when}.")
    return request


def _next(book: Book) -> int:
    return len(book.events) + 1
