"""`epsilon-desk ledger` and `backup`. Whoever can run them can reach the database itself."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from epsilon_desk.figures import Figure, Value, decimal
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.ledger.importing import Import, compare
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.spend_rows import read_spends
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.ledger.workings import standing_figures
from epsilon_desk.storage import database
from epsilon_desk.storage.backup import back_up
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.writing import csv_bytes, figures_csv
from epsilon_desk_ui.access.policy import local_account
from epsilon_desk_ui.commands.options import read_model, reading_file, tell


def run(options: Namespace) -> None:
    actions = {"open": _open, "spend": _spend, "void": _void, "export": _export, "import": _import}
    ledger = Ledger(database.configured(), local_account())
    sys.stdout.buffer.write(actions[options.action](ledger, options))


def write_backup(target: Path) -> None:
    back_up(database.configured(), target)


def _open(ledger: Ledger, options: Namespace) -> bytes:
    groups = options.groups.split(",") if options.groups else ()
    return _report(Book(ledger.open(read_model(Terms, options, groups=groups))))


def _spend(ledger: Ledger, options: Namespace) -> bytes:
    request = read_model(Request, options)
    details = read_model(Details, options, day=options.day or date.today())
    budget = ledger.budget(options.name)
    make = partial(admission.spending, already_happened=options.already_happened)
    admit = partial(
        admission.planning if options.planned else make,
        cost=cost_of(request, budget),
        details=details,
        group=request.group,
    )
    entry = ledger.record(budget, admit, options.request_id)
    return _report(ledger.last_seen(budget), [Figure("number", entry.number)])


def _void(ledger: Ledger, options: Namespace) -> bytes:
    budget = ledger.budget(options.name)
    entry = ledger.record(
        budget, partial(admission.voiding, number=options.entry, reason=options.reason)
    )
    return _report(ledger.last_seen(budget), [Figure("number", entry.number)])


def _export(ledger: Ledger, options: Namespace) -> bytes:
    return entries_csv(ledger.book(ledger.budget(options.name)))


def _import(ledger: Ledger, options: Namespace) -> bytes:
    budget = ledger.budget(options.name)
    with reading_file(options) as reading:
        spends = read_spends(reading, date.today())
    preview = compare(spends, ledger.book(budget), ledger.author)
    tell([*spends.notes, *[preview.summary] * (not preview.problems)])
    preview.admitted(already_happened=options.already_happened)
    if options.preview:
        header = ("row", "action", "date", "status", "team", "purpose", "group", "epsilon", "delta")
        return csv_bytes(header, _previewed(preview))
    done = ledger.take_in(budget, spends, already_happened=options.already_happened)
    counts = {"added": done.new, "already there": done.known, "not counted": done.closed}
    figures = [Figure(item, len(rows), "rows") for item, rows in counts.items()]
    return _report(ledger.last_seen(budget), figures, "import")


def _previewed(preview: Import) -> Iterator[Sequence[Value]]:
    for row, entry in sorted({**preview.known, **preview.new}.items()):
        assert entry.cost
        action = "add" if row in preview.new else "already there"
        facts = entry.day, entry.kind, entry.team, entry.purpose, entry.group
        yield row, action, *facts, decimal(entry.cost.epsilon), decimal(entry.cost.delta)


def _report(book: Book, first: Iterable[Figure] = (), section: str = "entry") -> bytes:
    opening = ((section, figure) for figure in first)
    return figures_csv([*opening, *(("budget", figure) for figure in standing_figures(book))])
