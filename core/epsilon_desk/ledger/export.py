"""A budget's entries as CSV, one row each. docs/formats.md lists the columns."""

from epsilon_desk.accounting import to_json
from epsilon_desk.foundation.figures import Value, decimal
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Entry
from epsilon_desk.tables.writing import csv_bytes

COLUMNS = (
    *("entry", "date", "status", "team", "purpose", "group", "epsilon", "delta", "counted"),
    *("description", "renyi_loss", "closes_entry", "closed_by_entry", "over_budget", "release"),
    *("budget", "recorded_by", "recorded_at", "id", "mechanism"),
)


def entries_csv(book: Book) -> bytes:
    rows = (_row(book, entry) for entry in book.entries)
    return csv_bytes(COLUMNS, ([row.get(name) for name in COLUMNS] for row in rows))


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
            "mechanism": to_json(cost.mechanism),
        }
    return row
