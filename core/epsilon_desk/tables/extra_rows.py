"""Rows that may not be records: totals, remarks, and the headings again."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.phrasing import rows_text
from epsilon_desk.tables.arrays import Mask, as_mask, holds_only, matching, side_by_side
from epsilon_desk.tables.cells import Cells, Grid
from epsilon_desk.tables.numbers import MARKS, is_number, read_number, read_numbers
from epsilon_desk.tables.questions import Question

_KEEPING = {"leave-out": "Leave out", "keep": "Keep as data"}
_IN_ANY_CELL = r"(?i:(grand |overall |sub-? ?)?totals?:?)"
_IN_FIRST_CELL = (
    r"(?i:totals? (\(.*\)|all.*|général)|sum|summe|gesamt(summe|ergebnis)?|totaal|totale|totalt"
    r"|razem|.* (sub)?total) ?:?"
)
# "Total Rewards" is a department and "Average" a rating, so these count only in a row with gaps.
_BESIDE_GAPS = r"(?i:(grand |sub-? ?)?totals?\W.*|(average|mean|overall):?)"
_ALONE = r"(?i:[*#`].*|(sources?|notes?|generated|exported|printed|confidential|end of|page)\W.*)"
# Among fewer, a full row is too often a sum by chance: 1, 2, 3.
_FEWEST_FULL_ROWS = 5
_NEAREST = 200


def labelled_rows(
    grid: Grid, headings: Sequence[str | None], first: pa.ChunkedArray, is_kept: Mask
) -> Iterator[tuple[Question, Mask]]:
    """Each row is judged by its own cells, so that nobody's row decides another's fate.

    `first` is the first cell of each row that is not empty.
    """
    headed = [(each.text, text) for each, text in zip(grid.columns, headings, strict=True) if text]
    is_repeat = _repeating(headed, is_kept)
    is_total = _totals(grid, [cells for cells, _ in headed], first, is_kept) & ~is_repeat
    for key, rows, what in (
        ("totals", is_total, "Totals or a remark"),
        ("repeated_headings", is_repeat, "The headings again"),
    ):
        if len(at := np.flatnonzero(rows)):
            yield Question(key, f"{what} in {rows_text(at + 1)}.", _KEEPING), rows


def last_row_question(grid: Grid, is_kept: Mask, *, is_asked_for: bool) -> Question | None:
    """If it has no label, yet sums the rows above it."""
    at = np.flatnonzero(is_kept)
    if not len(at) or not (is_asked_for or _is_sum(grid, at)):
        return None
    return Question("last_row", f"The last row, {at[-1] + 1:,}, may be a total.", _KEEPING)


def _totals(
    grid: Grid, headed: Sequence[pa.ChunkedArray], first: pa.ChunkedArray, is_kept: Mask
) -> Mask:
    body = int(is_kept.argmax())

    def found(cells: pa.ChunkedArray, pattern: str, hint: str = "") -> Mask:
        has_words = not holds_only(cells[body:], "-", "9")
        return as_mask(matching(cells, pattern, hint)) if has_words else np.zeros_like(is_kept)

    is_total = found(first, _IN_FIRST_CELL)
    for rows in side_by_side(
        lambda each: found(each.text, _IN_ANY_CELL, "(?i)total"), grid.columns
    ):
        is_total |= rows
    if gappy := [as_mask(cells.is_null()) for cells in headed if cells.null_count]:
        gaps = np.sum(gappy, axis=0, dtype=np.int16)
        is_total |= found(first, _BESIDE_GAPS) & (gaps > 0)
        is_total |= found(first, _ALONE) & (gaps >= max(len(headed) - 1, 1))
    return is_total & is_kept


def _repeating(headed: Sequence[tuple[pa.ChunkedArray, str]], is_kept: Mask) -> Mask:
    is_repeat = is_kept & bool(headed)
    for cells, text in headed:
        if not is_repeat.any():
            break
        is_repeat &= as_mask(pc.equal(pc.binary_length(cells), len(text.encode())))
        alike = pc.equal(pc.utf8_lower(cells.filter(is_repeat)), pc.utf8_lower(text))
        is_repeat[is_repeat.copy()] = as_mask(alike)
    return is_repeat


def _is_sum(grid: Grid, rows: NDArray[np.intp]) -> bool:
    last, above = rows[-1], rows[:-1]

    def sums_its_column(column: Cells) -> bool:
        for mark in MARKS:
            total = read_number(column.digits[last].as_py() or "", mark)
            # The nearest rows usually pass it already, which spares adding up the rest.
            nearest = (
                read_numbers(column.at(above[-_NEAREST:]).digits, mark).drop_null().to_pylist()
            )
            if total and abs(sum(nearest)) <= 2 * abs(total):
                values = read_numbers(column.at(above).digits, mark).drop_null()
                if (
                    math.isclose(pc.sum(values).as_py() or 0, total, rel_tol=1e-6)
                    and np.count_nonzero(values) > 1
                ):
                    return True
        return False

    columns = [each for each in grid.columns if not each.is_empty]
    texts = [each.digits[last].as_py() for each in columns]
    if not all(map(is_number, filter(None, texts))):
        return False
    if all(texts):
        return len(rows) >= _FEWEST_FULL_ROWS and all(map(sums_its_column, columns))
    return any(map(sums_its_column, columns))
