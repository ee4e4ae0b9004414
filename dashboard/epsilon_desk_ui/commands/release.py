"""`epsilon-desk release`. Standard output is the release; the rest is for the operator."""

import shlex
from argparse import Namespace
from datetime import date

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Number
from epsilon_desk.foundation.lists import split_numbers
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details
from epsilon_desk.release import wording
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.explanation import verdict
from epsilon_desk.release.export import release_csv
from epsilon_desk.release.figures import Released
from epsilon_desk.release.fingerprint import fingerprint, shortened
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.preview import Preview
from epsilon_desk.services.release import refuse_early, release
from epsilon_desk.storage import database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.limits import MOST_ROWS
from epsilon_desk.tables.totals import Contents
from epsilon_desk.tables.writing import figures_csv
from epsilon_desk_ui.commands.declarations import draft_from
from epsilon_desk_ui.commands.options import actor_in, read_model, reading_file
from epsilon_desk_ui.commands.output import after_recording, tell, write
from epsilon_desk_ui.commands.release_steps import (
    check_outputs,
    completed,
    look,
    save_plan,
)

_SIZE = Number("Each size of a group", low=1, high=MOST_ROWS, whole=True)


def run(options: Namespace) -> None:
    draft, ledger = draft_from(options), Ledger(database.configured())
    if not (options.preview or options.look):
        ledger.require_intact()
    book = ledger.book(ledger.budget(options.budget))
    check_outputs(options, {"csv", "xlsx"})
    if options.preview:
        report = _preview(draft, book, options.preview)
        save_plan(draft, options)
        write(report)
        return
    if not (draft.takes_from_data or options.request_id):
        _check(ledger, Preview.of(draft.plan(book.budget), book), options)  # Before a long read.
    # A repeat prints what is stored, so there is nothing to ask.
    is_repeat = book.entry_with(options.request_id.strip()) is not None
    with reading_file(options, Contents.PEOPLE) as reading:
        plan, known = completed(draft, reading).plan(book.budget), draft.rehearsed_on
        was_rehearsed = options.rehearsed or (
            known and known == shortened(fingerprint(reading.records))
        )
        preview = Preview.of(plan.as_rehearsed() if was_rehearsed else plan, book)
        if not is_repeat:
            _check(ledger, preview, options)
        unit = book.budget.terms.unit
        inspected = None if is_repeat else Inspection.of(reading, preview.plan, unit)
    if inspected:
        look(inspected, draft, options)
    save_plan(draft, options)
    if options.look:
        tell(["Nothing was spent."])
        return
    rows = inspected.rows if inspected else PlacedRows.of(reading.records, preview.plan)
    _write(_release(ledger, preview, rows, options), options)


def _check(ledger: Ledger, preview: Preview, options: Namespace) -> None:
    """A look is no attempt to spend, so it needs no approval and leaves no trace."""
    if not options.look:
        refuse_early(ledger, actor_in(options), preview, _details(preview, options))
    elif not preview.is_affordable:
        preview.check_budget()


def _details(preview: Preview, options: Namespace) -> Details:
    purpose = options.purpose or wording.purpose(preview.plan)
    return read_model(Details, options, purpose=purpose, day=date.today())


def _release(ledger: Ledger, preview: Preview, rows: PlacedRows, options: Namespace) -> Released:
    budget, plan, details = preview.book.budget, preview.plan, _details(preview, options)
    released = release(ledger, actor_in(options), budget, plan, rows, details, options.request_id)
    if not released.release.results:
        raise InputError(f"No bounds were found. {verdict(released).sentence}")
    return released


def _write(released: Released, options: Namespace) -> None:
    entry = released.entry
    repeat = "Nothing new was spent, and the file played no part: these are the figures of"
    outcome = f"{repeat if released.is_repeat else 'Charged as'} entry {entry.number}."
    again = f"To print them again, add --request-id {shlex.quote(entry.stamp.id)}"
    with after_recording(f"{outcome} {again}"):
        write(_content(released, options), options.output)


def _content(released: Released, options: Namespace) -> bytes:
    if options.format == "xlsx":
        from epsilon_desk.release.workbook import release_xlsx  # openpyxl is slow to import.

        return release_xlsx(released, blanks_small=options.blank_small)
    return release_csv(released, blanks_small=options.blank_small)


def _preview(draft: Draft, book: Book, typed: str) -> bytes:
    if draft.takes_from_data:
        raise InputError("A preview reads no data. Give it --bounds and --groups.")
    sizes = [int(_SIZE.check(_SIZE.read(each))) for each in split_numbers(typed)]
    preview = Preview.of(draft.plan(book.budget), book, sizes)
    return figures_csv(("preview", figure) for figure in preview.figures())
