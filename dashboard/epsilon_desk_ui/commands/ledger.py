"""`epsilon-desk ledger` and `backup`. Whoever can run them can reach the database itself."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from epsilon_desk.figures import Figure
from epsilon_desk.inputs import Inputs
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.ledger.workings import standing_figures
from epsilon_desk.storage import database
from epsilon_desk.storage.backup import back_up
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.writing import figures_csv
from epsilon_desk_ui.access.policy import local_account

_Model = TypeVar("_Model", bound=Inputs)


def run(options: Namespace) -> None:
    action = {"open": _open, "spend": _spend, "void": _void, "export": _export}[options.action]
    sys.stdout.buffer.write(action(Ledger(database.configured(), local_account()), options))


def write_backup(target: Path) -> None:
    back_up(database.configured(), target)


def _open(ledger: Ledger, options: Namespace) -> bytes:
    groups = options.groups.split(",") if options.groups else ()
    return _report(Book(ledger.open(_read(Terms, options, groups=groups))))


def _spend(ledger: Ledger, options: Namespace) -> bytes:
    request = _read(Request, options)
    details = _read(Details, options, day=options.day or date.today())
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


def _report(book: Book, about_entry: Iterable[Figure] = ()) -> bytes:
    entry = (("entry", figure) for figure in about_entry)
    return figures_csv([*entry, *(("budget", figure) for figure in standing_figures(book))])


def _read(model: type[_Model], options: Namespace, **others: object) -> _Model:
    """An option that is not given keeps the field's default."""
    given = {name: getattr(options, name, None) for name in model.fields()}
    return model.from_typed(
        {name: each for name, each in given.items() if each is not None} | others
    )
