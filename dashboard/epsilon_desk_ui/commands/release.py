"""`epsilon-desk release`. Standard output is the release; the rest is for the operator."""

import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from datetime import date

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.lists import split_numbers
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details
from epsilon_desk.release import wording
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts import files, from_data
from epsilon_desk.release.drafts.draft import Draft, Estimates
from epsilon_desk.release.explanation import verdict
from epsilon_desk.release.export import release_csv
from epsilon_desk.release.figures import Released
from epsilon_desk.release.look.asking import ACCEPT
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.preview import Preview
from epsilon_desk.services.release import release
from epsilon_desk.storage import database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from epsilon_desk.tables.writing import figures_csv
from epsilon_desk_ui.access.policy import operator
from epsilon_desk_ui.commands.declarations import OVERRIDES, draft_from
from epsilon_desk_ui.commands.options import asked, read_model, reading_file, tell, write_file


def run(options: Namespace) -> None:
    draft, ledger = draft_from(options), Ledger(database.configured())
    book = ledger.book(ledger.budget(options.budget))
    _check_outputs(options)
    if options.preview:
        report = _preview(draft, book, options.preview)
        _save_plan(draft, options)
        sys.stdout.buffer.write(report)
        return
    if not (draft.takes_from_data or options.request_id):
        Preview.of(draft.plan(book.budget), book).check_budget()  # Before a long read.
    # A repeat prints what is stored, so there is nothing to ask.
    is_repeat = book.entry_with(options.request_id.strip()) is not None
    with reading_file(options, Contents.PEOPLE) as reading:
        preview = Preview.of(_completed(draft, reading).plan(book.budget), book)
        if not is_repeat:
            preview.check_budget()
        unit = book.budget.terms.unit
        inspected = None if is_repeat else Inspection.of(reading, preview.plan, unit)
    if inspected:
        _look(inspected, draft, options)
    _save_plan(draft, options)
    if options.look:
        tell(["Nothing was spent."])
        return
    rows = inspected.rows if inspected else PlacedRows.of(reading.records, preview.plan)
    _write(_release(ledger, preview, rows, options), options)


def _check_outputs(options: Namespace) -> None:
    """Before anything is spent."""
    if options.format == "xlsx" and not options.output and sys.stdout.isatty():
        raise InputError("A workbook cannot be shown here. Give --output a file name.")
    ending = options.output.suffix.lower()[1:] if options.output else ""
    if ending in {"csv", "xlsx"} - {options.format}:
        raise InputError(
            f"{options.output} would be written as {options.format}. Add --format {ending}."
        )
    taken = [each.resolve() for each in (options.file, options.plan) if each]
    for path in filter(None, (options.output, options.save_plan)):
        if path.resolve() in taken:
            raise InputError(f"{path} is in use by this command, and would be overwritten.")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(
                f"Cannot write {path}: it is not a file in a folder that you can write to."
            )
        taken.append(path.resolve())


def _save_plan(draft: Draft, options: Namespace) -> None:
    if options.save_plan:
        write_file(options.save_plan, files.to_file(draft))


def _release(ledger: Ledger, preview: Preview, rows: PlacedRows, options: Namespace) -> Released:
    purpose = options.purpose or wording.purpose(preview.plan)
    details = read_model(Details, options, purpose=purpose, day=date.today())
    budget, plan = preview.book.budget, preview.plan
    released = release(ledger, operator(), budget, plan, rows, details, options.request_id)
    entry = released.entry
    if not released.release.results:
        raise InputError(f"No bounds were found. {verdict(released).sentence}")
    repeat = "Nothing new was spent, and the file played no part: these are the figures of"
    outcome = f"{repeat if released.is_repeat else 'Charged as'} entry {entry.number}."
    tell([f"{outcome} To print them again, add --request-id {entry.stamp.id}"])
    return released


def _write(released: Released, options: Namespace) -> None:
    if options.format == "xlsx":
        from epsilon_desk.release.workbook import release_xlsx  # openpyxl is slow to import.

        content = release_xlsx(released, blanks_small=options.blank_small)
    else:
        content = release_csv(released, blanks_small=options.blank_small)
    if options.output:
        write_file(options.output, content)
    else:
        sys.stdout.buffer.write(content)


def _look(inspected: Inspection, draft: Draft, options: Namespace) -> None:
    """Raises the first question that no option answers."""
    if draft.reads_numbers:
        tell([f"Numbers are read as {MARKS[inspected.plan.decimal]}."])
    if not options.hide_rows:
        tell(["A few rows as they were understood, for you alone:", *_aligned(inspected.sample())])
    tell(filter(None, [*inspected.remarks, inspected.about_cap, inspected.about_empty_groups]))
    for question in inspected.questions:
        given = getattr(options, question.key, None)
        if options.plan and question.key in OVERRIDES:  # It was answered when the plan was made.
            given = given or getattr(draft, question.key) != getattr(Draft(), question.key)
        if question.assumed is not None:
            column = next(iter(question.options))
            advice = f"To protect them, add --person {shlex.quote(column)}."
            tell([f"Warning: {question.text} {advice if column else 'Then name it in --person.'}"])
        elif not (given and (question.key != ACCEPT or question.options.keys() & given)):
            raise InputError(asked(question))


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [[quoted(each, 30)[1:-1] for each in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _completed(draft: Draft, reading: Reading) -> Draft:
    for index, measure in enumerate(draft.measures):
        if measure.bounds_from == "data" and measure.column:
            tell([f"Warning: {from_data.BOUNDS_WARNING}"])
            draft = from_data.with_bounds_from_data(draft, index, reading)
    for index, grouping in enumerate(draft.groupings):
        if grouping.is_from_data and grouping.column:
            tell([f"Warning: {from_data.GROUPS_WARNING}"])
            draft = from_data.with_groups_from_data(draft, index, reading)
    return draft


def _preview(draft: Draft, book: Book, typed: str) -> bytes:
    if draft.takes_from_data:
        raise InputError("A preview reads no data. Give it --bounds and --groups.")
    sizes = [Estimates.from_typed({"smallest": each}).smallest for each in split_numbers(typed)]
    preview = Preview.of(draft.plan(book.budget), book, sizes)
    return figures_csv(("preview", figure) for figure in preview.figures())
