"""`epsilon-desk release`. Standard output is the release; the rest is for the operator."""

import sys
from argparse import Namespace
from datetime import date

from epsilon_desk.errors import InputError
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details
from epsilon_desk.phrasing import listed, quoted
from epsilon_desk.release import inspection, wording
from epsilon_desk.release.draft import Draft, Estimates, split_numbers
from epsilon_desk.release.export import release_csv
from epsilon_desk.release.preview import Preview
from epsilon_desk.release.results import measure
from epsilon_desk.storage import database, releases
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.headings import column_key
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.questions import ABOUT_ROWS_AND_COLUMNS, USUAL_ANSWERS
from epsilon_desk.tables.records import Records
from epsilon_desk.tables.writing import figures_csv
from epsilon_desk_ui.access.policy import local_account
from epsilon_desk_ui.commands.options import flag, read_model, reading_file, tell

# Each option that would be ignored without one of the others.
_NEEDS = {
    "groups": ("by",),
    "groups_from_data": ("by",),
    "by": ("groups", "groups_from_data"),
    "cap": ("person",),
    "bins": ("histogram",),
    "mean": ("bounds", "bounds_from_data"),
    "sum": ("bounds", "bounds_from_data"),
}


def run(options: Namespace) -> None:
    draft, ledger = _draft(options), Ledger(database.configured(), local_account())
    book = ledger.book(ledger.budget(options.budget))
    if options.preview:
        sys.stdout.buffer.write(_preview(draft, book, options.preview))
        return
    with reading_file(options, **USUAL_ANSWERS) as reading:
        reading.dialogue.require_answers(*ABOUT_ROWS_AND_COLUMNS)
    records = reading.records
    plan = _completed(draft, records, options).plan(book.budget)
    preview, inspected = Preview.of(plan, book), inspection.Inspection.of(records, plan)
    tell([*inspected.remarks, *inspected.about_empty_groups])
    purpose = options.purpose or wording.purpose(plan)
    details = read_model(Details, options, purpose=purpose, day=date.today())
    release = measure(inspected.rows, preview.noise)
    released = releases.charge_and_store(
        ledger, book.budget, release, preview.cost, details, options.request_id
    )
    entry = released.entry
    outcome = (
        "Charged as"
        if released.release is release
        else "Nothing new was read or spent: these are the figures of"
    )
    tell(
        [f"{outcome} entry {entry.number}. To print them again, add --request-id {entry.stamp.id}"]
    )
    sys.stdout.buffer.write(release_csv(released))


def _draft(options: Namespace) -> Draft:
    for name, others in _NEEDS.items():
        if getattr(options, name) and not any(getattr(options, each) for each in others):
            raise InputError(f"{flag(name)} needs {flag(others[0])}.")
    if options.delta and options.noise != "gaussian":
        raise InputError("--delta needs --noise gaussian. Laplace noise has no δ.")
    columns = {
        each: name for each in ("mean", "sum", "histogram") if (name := getattr(options, each))
    }
    if len(set(map(column_key, columns.values()))) > 1:
        named = listed([quoted(each) for each in columns.values()])
        raise InputError(f"One release is about one column, not {named}. Make one for each.")
    if not columns and not options.count:
        raise InputError("Say what to release: --count, --sum, --mean or --histogram.")
    low, high = options.bounds or ("", "")
    statistics = [*columns, *["count"] * options.count]
    column = next(iter(columns.values()), "")
    return read_model(Draft, options, statistics=statistics, column=column, low=low, high=high)


def _completed(draft: Draft, records: Records, options: Namespace) -> Draft:
    if draft.column:
        column = records, draft.column, draft.decimal
        is_european = records.delimiter == ";" and inspection.may_be_thousands(*column)
        if not options.decimal and (is_european or inspection.better_format(*column)):
            raise InputError(
                f"{quoted(draft.column)} seems to be written as {MARKS['comma']}, not the default "
                f"{MARKS['point']}. Add --decimal comma or --decimal point."
            )
        tell([f"Numbers are read as {MARKS[draft.decimal]}."])
    if draft.bounds_from_data and draft.column:
        tell([f"Warning: {inspection.BOUNDS_WARNING}"])
        draft = inspection.with_bounds_from_data(draft, records)
    if draft.groups_from_data:
        tell([f"Warning: {inspection.GROUPS_WARNING}"])
        draft = inspection.with_groups_from_data(draft, records)
    return draft


def _preview(draft: Draft, book: Book, typed: str) -> bytes:
    if draft.bounds_from_data or draft.groups_from_data:
        raise InputError("A preview reads no data. Give it --bounds and --groups.")
    sizes = [Estimates.from_typed({"smallest": each}).smallest for each in split_numbers(typed)]
    preview = Preview.of(draft.plan(book.budget), book, sizes)
    return figures_csv(("preview", figure) for figure in preview.figures())
