"""`epsilon-desk release`. Standard output is the release; the rest is for the operator."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from datetime import date

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.lists import split_numbers
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details
from epsilon_desk.release import from_data, wording
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.draft import Draft, Estimates
from epsilon_desk.release.export import release_csv
from epsilon_desk.release.look.asking import ACCEPT
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.preview import Preview
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.services.release import release
from epsilon_desk.storage import database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.naming import column_key
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from epsilon_desk.tables.writing import figures_csv
from epsilon_desk_ui.access.policy import operator
from epsilon_desk_ui.commands.arguments import flag
from epsilon_desk_ui.commands.options import asked, read_model, reading_file, tell

# Each option that would be ignored without one of the others.
_NEEDS: dict[str, tuple[str, ...]] = {
    "groups": ("by",),
    "groups_from_data": ("by",),
    "by": ("groups", "groups_from_data"),
    "cap": ("person",),
    "bins": tuple(kind for kind in StatisticKind if kind.definition.has_bins),
    **{
        kind: ("bounds", "bounds_from_data")
        for kind in StatisticKind
        if kind.definition.needs_bounds
    },
}


def run(options: Namespace) -> None:
    draft, ledger = _draft(options), Ledger(database.configured())
    book = ledger.book(ledger.budget(options.budget))
    if options.preview:
        sys.stdout.buffer.write(_preview(draft, book, options.preview))
        return
    # A repeat prints what is stored, so there is nothing to ask.
    is_repeat = book.entry_with(options.request_id.strip()) is not None
    with reading_file(options, Contents.PEOPLE) as reading:
        preview = Preview.of(_completed(draft, reading).plan(book.budget), book)
        if not is_repeat:
            preview.check_budget()
        inspected = (
            None if is_repeat else Inspection.of(reading, preview.plan, book.budget.terms.unit)
        )
    if inspected:
        _look(inspected, options)
    if options.look:
        tell(["Nothing was spent."])
        return
    rows = inspected.rows if inspected else PlacedRows.of(reading.records, preview.plan)
    _release(ledger, preview, rows, options)


def _release(ledger: Ledger, preview: Preview, rows: PlacedRows, options: Namespace) -> None:
    purpose = options.purpose or wording.purpose(preview.plan)
    details = read_model(Details, options, purpose=purpose, day=date.today())
    budget, plan = preview.book.budget, preview.plan
    released = release(ledger, operator(), budget, plan, rows, details, options.request_id)
    entry = released.entry
    repeat = "Nothing new was read or spent: these are the figures of"
    outcome = f"{repeat if released.is_repeat else 'Charged as'} entry {entry.number}."
    tell([f"{outcome} To print them again, add --request-id {entry.stamp.id}"])
    sys.stdout.buffer.write(release_csv(released))


def _look(inspected: Inspection, options: Namespace) -> None:
    """Raises the first question that no option answers."""
    if inspected.plan.column:
        tell([f"Numbers are read as {MARKS[inspected.plan.decimal]}."])
    if not options.hide_rows:
        tell(["A few rows as they were understood, for you alone:", *_aligned(inspected.sample())])
    tell(filter(None, [*inspected.remarks, inspected.about_cap, inspected.about_empty_groups]))
    for question in inspected.questions:
        given = getattr(options, question.key)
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


def _draft(options: Namespace) -> Draft:
    for name, others in _NEEDS.items():
        if getattr(options, name) and not any(getattr(options, each) for each in others):
            raise InputError(f"{flag(name)} needs {flag(others[0])}.")
    if options.delta and options.noise != NoiseKind.GAUSSIAN:
        raise InputError("--delta needs --noise gaussian. Laplace noise has no δ.")
    statistics = [kind for kind in StatisticKind if getattr(options, kind)]
    columns = [getattr(options, kind) for kind in statistics if kind.definition.needs_column]
    if len(set(map(column_key, columns))) > 1:
        named = listed([quoted(each) for each in columns])
        raise InputError(f"One release is about one column, not {named}. Make one for each.")
    if not statistics:
        offered = [flag(kind) for kind in sorted(StatisticKind, key=_complexity)]
        raise InputError(f"Say what to release: {listed(offered, 'or')}.")
    low, high = options.bounds or ("", "")
    column = columns[0] if columns else ""
    return read_model(Draft, options, statistics=statistics, column=column, low=low, high=high)


def _complexity(kind: StatisticKind) -> tuple[bool, ...]:
    return kind.definition.has_bins, kind.definition.needs_column, not kind.definition.is_additive


def _completed(draft: Draft, reading: Reading) -> Draft:
    if draft.bounds_from_data and draft.column:
        tell([f"Warning: {from_data.BOUNDS_WARNING}"])
        draft = from_data.with_bounds_from_data(draft, reading)
    if draft.groups_from_data:
        tell([f"Warning: {from_data.GROUPS_WARNING}"])
        draft = from_data.with_groups_from_data(draft, reading)
    return draft


def _preview(draft: Draft, book: Book, typed: str) -> bytes:
    if draft.bounds_from_data or draft.groups_from_data:
        raise InputError("A preview reads no data. Give it --bounds and --groups.")
    sizes = [Estimates.from_typed({"smallest": each}).smallest for each in split_numbers(typed)]
    preview = Preview.of(draft.plan(book.budget), book, sizes)
    return figures_csv(("preview", figure) for figure in preview.figures())
