"""Separates a sheet's records from its title, headings, totals and empty space."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.errors import FormatError, InputError
from epsilon_desk.phrasing import counted, listed, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.cells import Cells, Grid, Mask, as_mask, holds_only, lengths_of, matching
from epsilon_desk.tables.headings import column_key, find_headings, named_columns
from epsilon_desk.tables.numbers import MARKS, is_number, read_number, read_numbers
from epsilon_desk.tables.questions import Dialogue, Question

_KEEPING = {"leave-out": "Leave out", "keep": "Keep as data"}
_TOTAL = (
    r"(?i:(grand |overall |sub-? ?)?totals?( \(.*\)| all.*| général)?|sum|average|summe"
    r"|gesamt(summe|ergebnis)?|totaal|totale|totalt|razem|.* (sub)?total) ?:?"
)
# "Total Rewards" is a department, so these count only in a row with gaps.
_TOTAL_OF = r"(?i:(grand |sub-? ?)?totals?(\W.*)?)"
_REMARK = r"(?i:[*#`].*|(sources?|notes?|generated|exported|printed|confidential|end of|page)\W.*)"
_ROWS_NAMED = 5


@dataclass(frozen=True)
class Records:
    """The rows that are data, still as text. `numbers` are theirs in the file, counted from 1."""

    columns: Mapping[str, Cells]
    numbers: NDArray[np.intp]
    delimiter: str

    def __len__(self) -> int:
        return len(self.numbers)

    def column(self, name: str) -> Cells:
        if (found := self.columns.get(column_key(name))) is None:
            names = [quoted(each, 30) for each in self.columns]
            known = listed(names if len(names) <= 20 else [*names[:20], "more"])
            raise InputError(f"The file has no column {quoted(name)}. It has {known}.")
        return found

    def named(self, *spellings: str) -> str | None:
        """The first of these that is a column."""
        return next((each for each in spellings if each in self.columns), None)


def find_records(grid: Grid, dialogue: Dialogue) -> Records:
    header_row, headings = find_headings(grid, dialogue)
    first = pc.coalesce(*(each.text for each in grid.columns))
    is_kept = as_mask(first.is_valid())
    is_kept[:header_row] = False
    end = len(is_kept) - int(is_kept[::-1].argmax())
    if is_kept.any() and (gaps := int(np.count_nonzero(~is_kept[header_row:end]))):
        dialogue.notes.append(f"Skipped {counted(gaps, 'empty row')}.")
    for question, rows in _doubtful_rows(grid, headings, first, is_kept):
        if dialogue.ask(question) == "leave-out":
            is_kept &= ~rows
            dialogue.notes.append(f"{question.text.removesuffix('.')}: left out.")
    if header_row and grid.lengths:
        _check_lengths(grid, header_row, is_kept, dialogue)
    if (sums := _unlabelled_total(grid, is_kept)) and dialogue.ask(sums) == "leave-out":
        is_kept[np.flatnonzero(is_kept)[-1]] = False
        dialogue.notes.append(f"{sums.text} It is left out.")
    places = np.flatnonzero(is_kept)
    limits.check_shape(len(places), 0, spare_rows=0)
    kept = [each.at(places) for each in grid.columns]
    used = {at: text for at, text in enumerate(headings) if text or not kept[at].is_empty}
    if not used:
        raise FormatError("The file has no headings and no data.")
    columns = {name: kept[at] for name, at in named_columns(used, dialogue).items()}
    return Records(columns, places + 1, grid.delimiter)


def rows_text(numbers: Sequence[int] | NDArray[Any]) -> str:
    """Such as "row 7", or "rows 7, 9 and 12"."""
    named = [f"{each:,}" for each in numbers[:_ROWS_NAMED]]
    more = [f"{len(numbers) - _ROWS_NAMED:,} more"] * (len(numbers) > _ROWS_NAMED)
    return f"row{'s' * (len(numbers) > 1)} {listed(named + more)}"


def _doubtful_rows(
    grid: Grid, headings: Sequence[str | None], first: pa.Array, is_kept: Mask
) -> list[tuple[Question, Mask]]:
    """Each row is judged by its own cells, so that nobody's row decides another's fate."""
    headed = [(each.text, text) for each, text in zip(grid.columns, headings, strict=True) if text]
    is_total = np.zeros_like(is_kept)
    body = int(is_kept.argmax())
    if not holds_only(first[body:], "-", "9"):
        is_total = as_mask(matching(first, _TOTAL))
    if gappy := [as_mask(cells.is_null()) for cells, _ in headed if cells.null_count]:
        gaps = np.sum(gappy, axis=0, dtype=np.int16)
        is_total |= as_mask(matching(first, _TOTAL_OF)) & (gaps > 0)
        is_total |= as_mask(matching(first, _REMARK)) & (gaps >= max(len(headed) - 1, 1))
    is_repeat = _repeating(headed, is_kept)
    found = []
    for key, rows, what in (
        ("totals", is_total & is_kept & ~is_repeat, "Totals or a remark"),
        ("repeated_headings", is_repeat, "The headings again"),
    ):
        if len(at := np.flatnonzero(rows)):
            text = f"{what} in {rows_text(at + 1)} ({quoted(first[at[0]].as_py(), 40)})."
            found.append((Question(key, text, _KEEPING), rows))
    return found


def _repeating(headed: Sequence[tuple[pa.Array, str]], is_kept: Mask) -> Mask:
    is_repeat = is_kept & bool(headed)
    for cells, text in headed:
        if not is_repeat.any():
            break
        is_repeat &= lengths_of(cells) == len(text.encode())
        alike = pc.equal(pc.utf8_lower(cells.filter(is_repeat)), pc.utf8_lower(text))
        is_repeat[is_repeat.copy()] = as_mask(alike)
    return is_repeat


def _unlabelled_total(grid: Grid, is_kept: Mask) -> Question | None:
    """A last row of numbers alone, with a gap, in which one is the sum of its column."""
    *_, last = at = np.flatnonzero(is_kept)[-3:].tolist() or [0]
    cells = [(each, each.digits[last].as_py()) for each in grid.columns if not each.is_empty]
    texts = [text for _, text in cells]
    if len(at) < 3 or all(texts) or not all(map(is_number, filter(None, texts))):
        return None
    for column, text in cells:
        for mark in MARKS:
            if total := text and read_number(text, mark):
                values = read_numbers(column.digits.filter(is_kept), mark)[:-1].drop_null()
                is_sum = math.isclose(pc.sum(values).as_py() or 0, total, rel_tol=1e-6)
                if is_sum and np.count_nonzero(values) > 1:
                    words = f"The last row, {last + 1:,}, is the sum of those above it."
                    return Question("last_row", words, _KEEPING)
    return None


def _check_lengths(grid: Grid, header_row: int, is_kept: Mask, dialogue: Dialogue) -> None:
    lengths = np.array(grid.lengths)
    width = lengths[header_row - 1]
    beyond = [as_mask(each.text.is_valid()) & is_kept for each in grid.columns[width:]]
    if len(long := np.flatnonzero(np.any(beyond, axis=0))):
        raise FormatError(
            f"There are more cells than the {width} headings in {rows_text(long + 1)}. A value "
            "that holds the sign between cells, such as 95,000, needs quotation marks."
        )
    needed = max(at for at, each in enumerate(grid.columns) if each.text[header_row - 1].is_valid)
    if len(short := np.flatnonzero(is_kept & (lengths <= needed))):
        dialogue.notes.append(
            f"There are fewer cells than headings in {rows_text(short + 1)}. Those at the end "
            "are taken as missing."
        )
