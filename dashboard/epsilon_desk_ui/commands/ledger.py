"""`epsilon-desk ledger` and `backup`."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import Figure, Value, decimal
from epsilon_desk.foundation.lists import split_list
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.ledger.importing import Import, compare
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.spend_rows import read_spends
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.ledger.workings import standing_figures
from epsilon_desk.services.ledger import import_spends, open_budget, spend, void
from epsilon_desk.storage import database
from epsilon_desk.storage.backup import back_up
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.totals import Contents
from epsilon_desk.tables.writing import csv_bytes, figures_csv
from epsilon_desk_ui.access.policy import operator
from epsilon_desk_ui.commands.options import read_model, reading_file, tell

_NONE = "none"
_PREVIEW_COLUMNS = (
    *("row", "action", "date", "status", "team", "purpose", "group", "epsilon", "delta"),
    "resembles_entry",
)


def run(options: Namespace) -> None:
    actions = {"open": _open, "spend": _spend, "void": _void, "export": _export, "import": _import}
    ledger = Ledger(database.configured())
    sys.stdout.buffer.write(actions[options.action](ledger, options))


def write_backup(target: Path) -> None:
    back_up(database.configured(), target)


def _open(ledger: Ledger, options: Namespace) -> bytes:
    groups = split_list(options.groups or "", ",")
    return _report(Book(open_budget(ledger, operator(), read_model(Terms, options, groups=groups))))


def _spend(ledger: Ledger, options: Namespace) -> bytes:
    request = read_model(Request, options)
    details = read_model(Details, options, day=options.day or date.today())
    budget = ledger.budget(options.name)
    entry = spend(
        ledger,
        operator(),
        budget,
        request,
        details,
        is_planned=options.planned,
        already_happened=options.already_happened,
        request_id=options.request_id,
    )
    return _report(ledger.last_seen(budget), [Figure("number", entry.number)])


def _void(ledger: Ledger, options: Namespace) -> bytes:
    budget = ledger.budget(options.name)
    entry = void(ledger, operator(), budget, options.entry, options.reason)
    return _report(ledger.last_seen(budget), [Figure("number", entry.number)])


def _export(ledger: Ledger, options: Namespace) -> bytes:
    return entries_csv(ledger.book(ledger.budget(options.name)))


def _import(ledger: Ledger, options: Namespace) -> bytes:
    budget = ledger.budget(options.name)
    with reading_file(options, Contents.ITEMS) as reading:
        spends = read_spends(reading, date.today())
    corrections = _corrections(options.corrections or _NONE)
    preview = compare(spends, ledger.book(budget), operator().name, corrections)
    tell(spends.notes if preview.problems else [*spends.notes, preview.summary])
    if options.corrections != _NONE and not preview.problems:
        tell(_open_questions(preview))
    preview.admitted(already_happened=options.already_happened)
    if options.preview:
        return csv_bytes(_PREVIEW_COLUMNS, _previewed(preview))
    done = import_spends(
        ledger, operator(), budget, spends, corrections, already_happened=options.already_happened
    )
    counts = {
        "added": done.new,
        "already there": done.known,
        "not counted": done.closed,
        "corrections": done.voids,
    }
    figures = [Figure(item, len(rows), "rows") for item, rows in counts.items()]
    return _report(ledger.last_seen(budget), figures, "import")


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


def _report(book: Book, first: Iterable[Figure] = (), section: str = "entry") -> bytes:
    opening = ((section, figure) for figure in first)
    return figures_csv([*opening, *(("budget", figure) for figure in standing_figures(book))])
