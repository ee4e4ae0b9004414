"""The record as tables, for a page or a document."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC
from statistics import median

from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import counted, sentence_case, short_day, up
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import NOT_SIGNED_IN, Entry, Stamp
from epsilon_desk.ledger.events import Event
from epsilon_desk.ledger.limits import Limit
from epsilon_desk.ledger.rules import amounts
from epsilon_desk.release import wording
from epsilon_desk.release.figures import Release, Released, Result

_HAPPENED = {"refused": "Refused", "exception": "Recorded afterwards"}


@dataclass(frozen=True)
class Listing:
    """`widths` are by heading, in tenths of the page."""

    widths: Mapping[str, float]
    rows: Sequence[Sequence[str]]


def uses(book: Book, entries: Sequence[Entry], longest: int = 400) -> Listing:
    """A text is cut short at the `longest`."""
    behind = {each.reservation: each for each in book.requests if each.reservation}
    reasons = {each.entry: each.reason for each in book.events if each.kind == "exception"}

    def name(stamp: Stamp) -> str:
        """However long it is, it keeps the mark of one that is not verified."""
        bare = stamp.author.removesuffix(f" ({NOT_SIGNED_IN})")
        return cut(bare, longest // 2) + stamp.author.removeprefix(bare)

    def who(entry: Entry) -> Iterator[str]:
        if (request := behind.get(entry.closes or 0)) and request.decision:
            yield f"Asked by {name(request.stamp)}."
            yield f"Approved by {name(request.decision.stamp)}."
        elif reason := reasons.get(entry.number):
            yield f"Recorded afterwards by {name(entry.stamp)}: {cut(reason, longest)}"
        else:
            yield f"Recorded by {name(entry.stamp)}, with no request."

    rows = [
        (
            str(each.number),
            short_day(each.day),
            cut(each.purpose, longest) + (f" (only {each.group})" if each.group else ""),
            amounts(each.cost.alone) + (", over budget" if each.is_over_budget else ""),
            " ".join(who(each)),
        )
        for each in entries
        if each.cost
    ]
    return Listing({"Entry": 0.8, "Date": 1.4, "Purpose": 3, "Cost": 1.5, "Who": 3.3}, rows)


def tables(releases: Sequence[Released], longest: int = 400) -> Listing:
    rows = [
        (str(each.entry.number), cut(title, longest), *facts)
        for each in releases
        for title, *facts in _tables_of(each.release)
    ]
    return Listing({"Entry": 0.8, "Table": 3.8, "Figures": 2.2, "95% error from noise": 3.2}, rows)


def steps(book: Book, events: Sequence[Event]) -> Listing:
    rows = [
        (
            _when(each.stamp),
            _HAPPENED.get(each.kind, sentence_case(each.kind)),
            _subject(book, each),
            each.stamp.author,
        )
        for each in events
    ]
    return Listing({"When (UTC)": 1.7, "Step": 1.5, "What": 4.5, "Who": 2.3}, rows)


def voids(book: Book, entries: Sequence[Entry]) -> Listing:
    rows = [
        (
            _when(each.stamp),
            f"{voided.number}: {voided.purpose}, {amounts(voided.cost.alone)}",
            each.purpose,
            each.stamp.author,
        )
        for each in entries
        if (voided := book.entry(each.closes or 0)).cost
    ]
    return Listing({"When (UTC)": 1.7, "Entry": 3, "Reason": 3, "Who": 2.3}, rows)


def limits(history: Sequence[Limit]) -> Listing:
    rows = [(_when(e.stamp), str(e), e.reason, e.stamp.author) for e in history]
    return Listing({"When (UTC)": 1.7, "Set to": 3, "Reason": 3, "Who": 2.3}, rows)


def cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def _tables_of(release: Release) -> Iterator[tuple[str, str, str]]:
    if not release.results:
        yield "None: no bounds were found", "", ""
    for subject, results in release.tables().items():
        small = sum(each.is_small for each in results)
        count = counted(len(results), "figure") + (f", {small:,} flagged as small" if small else "")
        errors = _errors(results, " points" if subject.unit else "")
        yield wording.title(release.plan, subject), count, errors


def _errors(results: Sequence[Result], unit: str) -> str:
    """To the further end of each stored interval."""
    measured = [each for each in results if not each.is_impossible]
    reaches = [
        max(exact(each.high) - exact(each.value), exact(each.value) - exact(each.low))
        for each in measured
        if each.value is not None and each.low is not None and each.high is not None
    ]
    parts = []
    if reaches:
        usual, worst = (f"± {up(each, digits=3)}{unit}" for each in (median(reaches), max(reaches)))
        parts.append(usual if usual == worst else f"typically {usual}, at most {worst}")
    if unbounded := len(measured) - len(reaches):
        parts.append(f"no limit for {counted(unbounded, 'figure')}")
    return "; ".join(parts)


def _subject(book: Book, event: Event) -> str:
    asked = event.asked or (book.request(event.request).asked if event.request else None)
    name = f"Request {event.request}: " if event.request else ""
    parts = [f"{name}{asked.details.purpose}, {amounts(asked.cost.alone)}."] if asked else []
    if event.entry:
        entry = book.entry(event.entry)
        is_reserved = event.kind == "approved"
        parts.append(
            f"Reserved as entry {entry.number}."
            if is_reserved
            else f"Entry {entry.number}: {entry.purpose}."
        )
    return " ".join([*parts, event.reason]).strip()


def _when(stamp: Stamp) -> str:
    at = stamp.at.astimezone(UTC)
    return f"{short_day(at.date())}, {at:%H:%M}"
