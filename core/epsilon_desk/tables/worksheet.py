"""One sheet's cells, with all that the workbook says about them.

Only rows and columns that hold something are kept, so a stray cell far away costs nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from openpyxl.utils.cell import column_index_from_string

from epsilon_desk.foundation.wording import counted
from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import as_mask
from epsilon_desk.tables.cell_formats import Spellings, speller
from epsilon_desk.tables.cells import ROWS_IN_A_BATCH, Cells, Doubt, Grid, Indices, Layout
from epsilon_desk.tables.questions import Dialogue
from epsilon_desk.tables.xlsx import Area, Cell, Sheet

_SUM_DOWN_A_COLUMN = re.compile(
    r"(?:SUM\(|SUBTOTAL\(\d+, ?)\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)", re.IGNORECASE
)
_NOTHING = pa.nulls(ROWS_IN_A_BATCH, pa.string())


@dataclass
class _Column:
    """Each mapping is by the number of a batch of rows. One with no cell here takes no memory."""

    text: dict[int, pa.Array] = field(default_factory=dict)
    digits: dict[int, pa.Array] = field(default_factory=dict)
    # The saved value of each formula, by its row.
    formulas: dict[int, str | None] = field(default_factory=dict)

    def cells(self, rows: int) -> Cells:
        def joined(pieces: dict[int, pa.Array]) -> pa.ChunkedArray:
            batches = range(-(-rows // ROWS_IN_A_BATCH))
            return pa.chunked_array([pieces.get(each, _NOTHING) for each in batches])[:rows]

        return Cells.of(joined(self.text), joined(self.digits))


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.columns: dict[int, _Column] = defaultdict(_Column)
        self.row_numbers: list[int] = []
        self.summing_rows: list[int] = []
        self.size = 0
        day_zero = sheet.book.day_zero
        self._spellers = [speller(each, day_zero) for each in [*sheet.book.formats, ""]]
        rows = sheet.rows()
        while batch := list(islice(rows, ROWS_IN_A_BATCH)):
            self._add(batch)

    def _add(self, batch: Sequence[tuple[int, list[Cell]]]) -> None:
        place = len(self.row_numbers) // ROWS_IN_A_BATCH
        spelled: dict[int, list[Spellings | tuple[None, None]]] = {}
        for at, (number, cells) in enumerate(batch):
            self.row_numbers.append(number)
            for cell in cells:
                if cell.column not in spelled:
                    limits.check_shape(0, len(self.columns.keys() | {*spelled, cell.column}))
                    spelled[cell.column] = [(None, None)] * ROWS_IN_A_BATCH
                if cell.formula is not None:
                    self._note_formula(number, cell)
                if cell.value:
                    spelled[cell.column][at] = self._spellings(cell, cell.value)
                    self.size += len(cell.value)
        limits.check_bytes(self.size)  # Many cells can share one long text.
        for column, pairs in spelled.items():
            text, digits = (pa.array(each, pa.string()) for each in zip(*pairs, strict=True))
            self.columns[column].text[place], self.columns[column].digits[place] = text, digits
        limits.check_shape(len(self.row_numbers), len(self.columns))

    def _note_formula(self, row: int, cell: Cell) -> None:
        summed = _SUM_DOWN_A_COLUMN.fullmatch((cell.formula or "").lstrip("=+"))
        if summed and column_index_from_string(summed[1]) == cell.column:
            self.summing_rows.append(row)
        is_empty_text = cell.kind == "str" and not cell.value
        self.columns[cell.column].formulas[row] = "" if is_empty_text else cell.value

    def _spellings(self, cell: Cell, value: str) -> Spellings:
        if cell.kind == "n":
            return self._spellers[min(cell.style, len(self._spellers) - 1)](value)
        if cell.kind == "b":
            value = str(value in ("1", "true"))
        elif cell.kind == "d":
            value = re.sub(r"T00:00:00(\.0+)?Z?$", "", value)
        elif cell.kind == "e":
            value = "#N/A"  # Whichever it is, and whichever Excel adds next.
        return value, value


def grid_of(sheet: Sheet, dialogue: Dialogue) -> Grid:
    read = _Reader(sheet)
    rows, numbers = np.array(read.row_numbers, np.intp), sorted(read.columns)
    if (np.diff(rows) <= 0).any():
        raise ValueError("The rows are out of order.")
    tall: dict[int, list[Area]] = defaultdict(list)
    for area in sheet.merges:
        if area.bottom > area.top:
            tall[area.left].append(area)
    columns = []
    for number in numbers:
        column = read.columns.pop(number)
        uncalculated = _uncalculated(column.formulas, sheet.book.needs_calculating)
        cells = replace(column.cells(len(rows)), doubts={Doubt.FORMULA: uncalculated})
        if tall[number]:
            cells = _filled_down(cells, rows, tall[number], dialogue)
        columns.append(cells)
    if merged := sum(map(len, tall.values())):
        dialogue.notes.append(f"{counted(merged, 'merged cell')}: read in each of their rows.")
    grid = Grid(columns, rows, numbers)
    tables = sheet.tables
    layout = Layout(
        next(_stated_heading_rows(sheet, grid), None),
        [*read.summing_rows, *(row for each in tables for row in each.total_rows)],
        [(each.top, each.bottom) for each in sheet.merges if each.top <= limits.OPENING_ROWS],
        sheet.book.day_zero,
    )
    return replace(grid, layout=layout)


def _uncalculated(formulas: dict[int, str | None], needs_calculating: bool) -> Indices:
    """Rows whose formula has no value, or the stand-in that a program gave to nearly all."""
    saved = [value for value in formulas.values() if value is not None]
    is_stand_in = needs_calculating and (
        set(saved) <= {"0", ""} or (len(saved) > 1 and len(set(saved)) == 1)
    )
    return np.array([row for row, value in formulas.items() if is_stand_in or value is None], int)


def _filled_down(cells: Cells, rows: Indices, merges: Sequence[Area], dialogue: Dialogue) -> Cells:
    """A merged cell is stored in its first row alone."""
    own = np.arange(len(rows))
    sources = own.copy()
    for area in merges:
        first, end = np.searchsorted(rows, [area.top, area.bottom + 1])
        if first < end and rows[first] == area.top:
            sources[first:end] = first
    sources = np.where(as_mask(cells.text.is_valid()), own, sources)
    limits.check_bytes(pc.sum(pc.binary_length(cells.text).take(sources)).as_py() or 0)
    text, digits = cells.text.take(sources), cells.digits.take(sources)
    is_copy = (sources != own) & as_mask(text.is_valid())
    if dialogue.answers.get(Doubt.MERGED) == "once":
        is_number = pc.match_substring_regex(digits, r"^-?\d+(e-\d+)?%?$")
        digits = pc.if_else(pc.and_(is_number, is_copy), None, digits)
    return Cells(text, digits, {**cells.doubts, Doubt.MERGED: rows[is_copy]})


def _stated_heading_rows(sheet: Sheet, grid: Grid) -> Iterator[int]:
    """The top of the largest table or of the filter, if it heads most of the sheet."""
    areas = [each.area for each in sheet.tables if each.has_headings]
    areas += filter(None, [sheet.filtered])
    opening = grid.rows(np.arange(min(len(grid.row_numbers), limits.OPENING_ROWS)))
    fullest = max(sum(map(bool, row)) for row in opening.values())
    for area in sorted(areas, key=lambda each: each.top - each.bottom):
        covers = np.count_nonzero(grid.row_numbers >= area.top) >= len(grid.row_numbers) / 2
        is_main = covers and area.right - area.left + 1 > fullest / 2
        if is_main and sum(map(bool, opening.get(area.top, ()))) > fullest / 2:
            yield area.top
