"""The spends in a spreadsheet: someone's own list, or our export."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.guarantee import EPSILON_HEADINGS
from epsilon_desk.foundation.wording import listed, plain_key, quoted
from epsilon_desk.ledger.admission import MOST_ENTRIES
from epsilon_desk.ledger.entries import REQUEST_ID, Details
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.terms import EVERYONE
from epsilon_desk.tables.arrays import count_true, matching
from epsilon_desk.tables.columns import cell_by_cell
from epsilon_desk.tables.missing import present_values, present_words
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.records import Records
from epsilon_desk.tables.writing import unguarded

Status = Literal["spent", "planned", "closed"]

_HEADINGS = {
    "epsilon": (*EPSILON_HEADINGS, "epsilon spent", "ε spent"),
    "purpose": ("purpose", "description", "use", "what", "release", "project", "name"),
    "date": ("date", "day", "when", "spent on", "release date"),
    "delta": ("delta", "δ", "delta (δ)"),
    "team": ("team", "department"),
    "group": ("group",),
    "status": ("status",),
}
# Only a file with two of these is ours. In another, an "id" of 1 says nothing.
_EXPORTED = ("entry", "closes_entry", "closed_by_entry", "recorded_at", "mechanism")
_AMOUNTS = {name: replace(Request.fields()[name], label=name) for name in ("epsilon", "delta")}
_STATUSES: Mapping[str, Status] = {
    **dict.fromkeys(("", "spent", "done", "carried out", "published", "released"), "spent"),
    **dict.fromkeys(("planned", "plan", "reserved"), "planned"),
    **dict.fromkeys(("void", "voided", "cancelled", "canceled"), "closed"),
}
# What starts the id of an entry that came from a list.
IMPORTED = "import-"


@dataclass(frozen=True)
class Spend:
    """`id` is the same whenever this row is imported, so that it is recorded once."""

    row: int
    id: str
    status: Status
    details: Details
    request: Request
    is_dated: bool
    is_exported: bool = False
    # Only from our export: what it was, and the id of the plan that it carried out.
    description: str = ""
    mechanism: str = ""
    carries_out: str = ""


@dataclass(frozen=True)
class Spends:
    rows: tuple[Spend, ...]
    # What is wrong with each of the other rows, by its number.
    problems: Mapping[int, str]
    # The rows that record no spend: voids, and what they or a spend closed.
    closed: tuple[int, ...]
    notes: tuple[str, ...]


def read_spends(reading: Reading, today: date) -> Spends:
    records = reading.records
    reading.require_layout()
    if not 0 < len(records) <= MOST_ENTRIES:
        raise InputError(f"The file has {len(records):,} rows. It may have 1 to {MOST_ENTRIES:,}.")
    found = {key: name for key, names in _HEADINGS.items() if (name := records.named(*names))}
    for needed in ("epsilon", "purpose"):
        if needed not in found:
            records.column(needed)  # Raises, and lists the columns that there are.
    is_export = "id" in records.columns and len(records.columns.keys() & _EXPORTED) > 1
    if is_export:
        found |= {each: each for each in ("id", "description", *_EXPORTED) if records.named(each)}
    rows = _cells_by_row(reading, found)
    ids = {row["entry"]: unguarded(row["id"]) for row in rows if row.get("entry")}
    spends, problems, closed = [], {}, []
    for number, row in zip(records.numbers.tolist(), rows, strict=True):
        try:
            if (status := _status(row)) == "closed":
                closed.append(number)
                continue
            spend = (
                _exported(number, row, status, today, ids)
                if row.get("id")
                else _listed(number, row, status, today)
            )
        except InputError as error:
            problems[number] = str(error)
        else:
            spends.append(spend)
    notes = () if is_export else _notes(records, found)
    return Spends(tuple(_told_apart(spends)), problems, tuple(closed), notes)


def _told_apart(spends: Sequence[Spend]) -> Iterator[Spend]:
    """Identical rows in one file are separate spends, so each gets an id of its own."""
    owners = {each.id: each.row for each in reversed(spends) if each.is_exported}
    copies = Counter[str]()
    for spend in spends:
        unique = spend.id
        while owners.setdefault(unique, spend.row) != spend.row:
            copies[spend.id] += 1
            unique = f"{spend.id}-{copies[spend.id] + 1}"
        yield replace(spend, id=unique)


def _cells_by_row(reading: Reading, found: Mapping[str, str]) -> list[dict[str, Any]]:
    """Text under each key. What a number or date was read as is under "<key> value"."""
    records, columns = reading.records, {}
    for key, name in found.items():
        reading.require_column(name, holds_numbers=key == "epsilon")
        cells = records.columns[name].text
        if key in ("epsilon", "delta", "date"):
            kind: Literal["dates", "numbers"] = "dates" if key == "date" else "numbers"
            columns[f"{key} value"] = cell_by_cell(records, name, kind, reading.dialogue)
        if key in ("delta", "team", "status"):
            cells = present_values(cells) if key == "delta" else present_words(cells)
        columns[key] = [" ".join((each or "").split()) for each in cells.to_pylist()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _status(row: Mapping[str, Any]) -> Status:
    if row.get("id") and row.get("status") == "carried out":  # Its spend is another row.
        return "closed"
    if (status := _STATUSES.get(plain_key(row.get("status", "")))) is None:
        raise InputError(f"The status {quoted(row['status'])} is not spent, planned or void.")
    return status


def _listed(number: int, row: Mapping[str, Any], status: Status, today: date) -> Spend:
    for key, kind in (("epsilon", "a number"), ("delta", "a number"), ("date", "a date")):
        if key in row and row[f"{key} value"] is None and (row[key] or key != "delta"):
            wrong = f"{quoted(row[key])} is not {kind}" if row[key] else "is empty"
            raise InputError(f"The {key} {wrong}.")
    day = row["date value"].date() if "date" in row else None
    team, group = row.get("team", ""), row.get("group", "")
    details = Details.checked({"purpose": row["purpose"], "team": team, "day": day or today})
    request = Request.checked(
        {
            "epsilon": _AMOUNTS["epsilon"].check(row["epsilon value"]),
            "delta": _AMOUNTS["delta"].check(row.get("delta value") or 0) or None,
            "group": "" if plain_key(group) == plain_key(EVERYONE) else group,
        }
    )
    words = [plain_key(each) for each in (details.purpose, details.team, request.group)]
    # Stored in every imported entry: see docs/formats.md before changing what goes into it.
    facts = [str(day or ""), *words, repr(request.epsilon), repr(request.delta or 0.0)]
    digest = hashlib.sha256("\n".join(facts).encode()).hexdigest()[:32]
    return Spend(number, IMPORTED + digest, status, details, request, day is not None)


def _exported(
    number: int, row: Mapping[str, Any], status: Status, today: date, ids: Mapping[str, str]
) -> Spend:
    bare = {key: unguarded(cell) if isinstance(cell, str) else cell for key, cell in row.items()}
    return replace(
        _listed(number, bare, status, today),
        is_exported=True,
        id=REQUEST_ID.check(bare["id"]),
        description=bare.get("description", "")[:1000],
        mechanism=row.get("mechanism", ""),
        carries_out=ids.get(row.get("closes_entry", ""), ""),
    )


def _notes(records: Records, found: Mapping[str, str]) -> tuple[str, ...]:
    notes = [
        f"Its {key} is read from {quoted(name)}." for key, name in found.items() if name != key
    ]
    if unused := [quoted(each, 30) for each in records.columns if each not in found.values()]:
        notes.append(f"Not used: {listed(unused[:10])}. Each ε is taken as its row's whole cost.")
    if "date" in found and count_true(matching(records.columns[found["date"]].text, r"\d{5}")):
        notes.append("A date such as 46095 is read as Excel counts days.")
    if "date" not in found:
        notes.append(
            "There is no date column, so each row is dated today, and a later file's identical "
            "row would be taken for the same spend."
        )
    return tuple(notes)
