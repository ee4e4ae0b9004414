"""The gate that every new entry passes, whichever page, command or import it comes from."""

from collections.abc import Sequence
from dataclasses import dataclass

from epsilon_desk.foundation.errors import RefusedError
from epsilon_desk.foundation.wording import calendar_day, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import REASON, Entry
from epsilon_desk.ledger.events import Asked, Event, FiledRequest
from epsilon_desk.ledger.terms import name_key

_ONLY_THE_PAST = "What has already happened can still be recorded, with a reason."


@dataclass(frozen=True)
class Change:
    """All that one action adds to a book."""

    entries: Sequence[Entry] = ()
    events: Sequence[Event] = ()

    @classmethod
    def recording(cls, book: Book, entries: Sequence[Entry], reason: str = "") -> "Change":
        """With a `reason`, the spends among them have already happened, and are exceptions."""
        why = REASON.check(reason) if reason.strip() else ""
        excepted = [each for each in entries if why and each.kind == "spent"]
        events = [
            Event(number, "exception", each.stamp, entry=each.number, reason=why)
            for number, each in enumerate(excepted, len(book.events) + 1)
        ]
        return cls(entries, events)


def check(book: Book, change: Change) -> None:
    allowed = {each.entry for each in change.events if each.kind in ("approved", "exception")}
    for entry in change.entries:
        if entry.kind == "void":
            continue
        request = book.request_behind(entry.closes)
        if request and not _is_as_approved(entry, request.asked):
            what = "release" if request.asked.plan else "spend"
            raise RefusedError(
                f"Refused: request {request.number} was approved for one {what}, so only that "
                f"{what} carries it out. Nothing was spent."
            )
        if not request and entry.number not in allowed and (obstacle := obstacle_in(book)):
            raise RefusedError(f"Refused. {obstacle} Nothing was spent. {_ONLY_THE_PAST}")


def obstacle_in(book: Book) -> str:
    """Why it takes no spend that has not been approved."""
    name = quoted(book.budget.terms.name)
    if book.closing:
        return f"{name} was closed on {calendar_day(book.closing.stamp.day)}."
    if book.budget.terms.needs_approval:
        return f"{name} needs approval, and no approved request is for exactly this."
    return ""


def approval_of(book: Book, asked: Asked) -> FiledRequest | None:
    """The request that this spend would carry out, so that it is not charged twice."""

    def facts(each: Asked) -> tuple[object, ...]:
        return each.cost, each.plan, name_key(each.details.purpose), name_key(each.group)

    approved = book.requests_that_are("approved")
    return next((each for each in approved if facts(each.asked) == facts(asked)), None)


def _is_as_approved(entry: Entry, asked: Asked) -> bool:
    """A release has been matched by its whole plan, and costs less if it finds no bounds."""
    if entry.kind != "spent" or entry.is_release != bool(asked.plan):
        return False
    is_same_use = (name_key(entry.purpose), entry.group) == (
        name_key(asked.details.purpose),
        asked.group,
    )
    return is_same_use and (entry.is_release or entry.cost == asked.cost)
