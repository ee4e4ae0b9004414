"""A budget's entries, requests and steps as CSV. docs/formats.md lists the columns."""

from collections.abc import Iterable, Mapping, Sequence

from epsilon_desk.foundation.figures import Value, decimal
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Entry
from epsilon_desk.ledger.events import Asked, Event, FiledRequest
from epsilon_desk.ledger.seal import Seal
from epsilon_desk.tables.writing import Verbatim, csv_bytes

COLUMNS = (
    *("entry", "date", "status", "team", "purpose", "group", "epsilon", "delta", "counted"),
    *("description", "renyi_loss", "closes_entry", "closed_by_entry", "over_budget", "release"),
    *("budget", "recorded_by", "recorded_at", "id", "mechanism"),
)
_ASKED = ("date", "team", "purpose", "group", "epsilon", "delta", "description", "release")
REQUEST_COLUMNS = (
    *("request", "status", *_ASKED, "requested_by", "requested_at", "decided_by", "decided_at"),
    *("reason", "reserved_as_entry", "closed_by_entry"),
)
STEP_COLUMNS = ("step", "what", "request", "entry", *_ASKED, "reason", "recorded_by", "recorded_at")


def entries_csv(book: Book, seals: Mapping[int, Seal] | None = None) -> bytes:
    """`seals` are those of the record up to each entry, by its number."""
    rows = [_row(book, entry) for entry in book.entries]
    if seals is None:
        return _csv(COLUMNS, rows)
    for number, seal in seals.items():
        rows[number - 1]["seal"] = Verbatim(seal)
    return _csv((*COLUMNS, "seal"), rows)


def requests_csv(book: Book) -> bytes:
    return _csv(REQUEST_COLUMNS, (_request_row(book, each) for each in book.requests))


def steps_csv(book: Book) -> bytes:
    return _csv(STEP_COLUMNS, map(_step_row, book.events))


def _csv(columns: Sequence[str], rows: Iterable[Mapping[str, Value]]) -> bytes:
    return csv_bytes(columns, ([row.get(name) for name in columns] for row in rows))


def _request_row(book: Book, request: FiledRequest) -> dict[str, Value]:
    decision, closer = request.decision, book.closed_by.get(request.reservation or 0)
    why_rejected = decision.reason if decision else None
    return _asked_cells(request.asked) | {
        "request": request.number,
        "status": book.standing_of_request(request),
        "requested_by": request.stamp.author,
        "requested_at": request.stamp.at,
        "decided_by": decision.stamp.author if decision else None,
        "decided_at": decision.stamp.at if decision else None,
        "reason": closer.purpose if closer and closer.kind == "void" else why_rejected,
        "reserved_as_entry": request.reservation,
        "closed_by_entry": closer.number if closer else None,
    }


def _step_row(event: Event) -> dict[str, Value]:
    return (_asked_cells(event.asked) if event.asked else {}) | {
        "step": event.number,
        "what": event.kind,
        "request": event.request,
        "entry": event.entry,
        "reason": event.reason,
        "recorded_by": event.stamp.author,
        "recorded_at": event.stamp.at,
    }


def _asked_cells(asked: Asked) -> dict[str, Value]:
    details, cost = asked.details, asked.cost
    what = details.day, details.team, details.purpose, asked.group
    price = decimal(cost.epsilon), decimal(cost.delta), cost.description
    cells: tuple[Value, ...] = (*what, *price, "yes" if asked.plan else "no")
    return dict(zip(_ASKED, cells, strict=True))


def _row(book: Book, entry: Entry) -> dict[str, Value]:
    closer = book.closed_by.get(entry.number)
    row: dict[str, Value] = {
        "entry": entry.number,
        "date": entry.day,
        "status": book.standing_of(entry),
        "team": entry.team,
        "purpose": entry.purpose,
        "group": entry.group,
        "closes_entry": entry.closes,
        "closed_by_entry": closer.number if closer else None,
        "over_budget": "yes" if entry.is_over_budget else "no",
        "release": "yes" if entry.is_release else "no",
        "counted": "yes" if entry.cost and not closer else "no",
        "budget": book.budget.terms.name,
        "recorded_by": entry.stamp.author,
        "recorded_at": entry.stamp.at,
        "id": entry.stamp.id,
    }
    if cost := entry.cost:
        is_filtered = book.budget.terms.rule == "renyi"
        row |= {
            "epsilon": decimal(cost.epsilon),
            "delta": decimal(cost.delta),
            "description": cost.description,
            "renyi_loss": decimal(cost.charge.loss) if is_filtered else None,
            "mechanism": cost.mechanism_json,
        }
    return row
