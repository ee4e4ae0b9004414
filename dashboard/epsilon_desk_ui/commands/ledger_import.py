"""`epsilon-desk ledger import`: its questions and its preview."""

import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from datetime import date

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import Value, decimal
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.importing import Import, compare
from epsilon_desk.ledger.spend_rows import Spends, read_spends
from epsilon_desk.tables.totals import Contents
from epsilon_desk.tables.writing import csv_bytes
from epsilon_desk_ui.commands.options import actor_in, reading_file
from epsilon_desk_ui.commands.output import tell

_NONE = "none"
_PREVIEW_COLUMNS = (
    *("row", "action", "date", "status", "team", "purpose", "group", "epsilon", "delta"),
    "resembles_entry",
)


def read(book: Book, options: Namespace) -> tuple[Spends, dict[int, int], Import]:
    """The spends, the corrections among them, and what they would add."""
    with reading_file(options, Contents.ITEMS) as reading:
        spends = read_spends(reading, date.today())
    corrections = _corrections(options.corrections or _NONE)
    preview = compare(spends, book, actor_in(options).name, corrections)
    tell(spends.notes if preview.problems else [*spends.notes, preview.summary])
    if options.corrections != _NONE and not preview.problems:
        tell(_open_questions(preview))
    return spends, corrections, preview


def preview_csv(preview: Import, options: Namespace) -> bytes:
    preview.admitted(already_happened=options.already_happened, reason=options.reason)
    return csv_bytes(_PREVIEW_COLUMNS, _previewed(preview))


def _corrections(answer: str) -> dict[int, int]:
    """Each names its entry, so that an answer can void only the one that was asked about."""
    pairs = [] if answer == _NONE else answer.replace(" ", "").split(",")
    if not all(re.fullmatch(r"[0-9]{1,9}:[0-9]{1,9}", each) for each in pairs):
        raise InputError(
            "--corrections takes each row with the entry that it corrects, as in 3:1,7:2. "
            "--preview lists them."
        )
    return {int(row): int(entry) for row, entry in (each.split(":") for each in pairs)}


def _open_questions(preview: Import) -> Iterator[str]:
    rows = [row for row in preview.resembling if row not in preview.voids]
    yield from map(preview.question_about, rows)
    if pairs := ",".join(f"{row}:{preview.resembling[row].entry.number}" for row in rows):
        yield (
            "With no answer, each is a new spend, so both it and the entry are counted. If it is a "
            f"correction, run this again with --corrections {pairs}, which voids the entry. If "
            f"none is, --corrections {_NONE} says so."
        )


def _previewed(preview: Import) -> Iterator[Sequence[Value]]:
    for row, entry in sorted({**preview.known, **preview.new}.items()):
        assert entry.cost
        action = "add" if row in preview.new else "already there"
        facts = entry.day, entry.kind, entry.team, entry.purpose, entry.group
        cost = decimal(entry.cost.epsilon), decimal(entry.cost.delta)
        like = preview.resembling[row].entry.number if row in preview.resembling else None
        yield row, "correct" if row in preview.voids else action, *facts, *cost, like
