"""Whether a row's numbers are the sum, mean or count of the rows beside it."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.tables.arrays import Mask, first_true, last_true
from epsilon_desk.tables.cells import Cells, Grid, Indices
from epsilon_desk.tables.likeness import ColumnProfile, Kind, kind_of
from epsilon_desk.tables.numbers import MARKS, has_mark, is_number, read_number, read_numbers

Summary = Literal["sum", "mean", "count"]
Amounts = NDArray[np.float64]

# A total is often of the stored values, while the file shows them rounded.
_TOLERANCE: dict[Summary, float] = {"sum": 1e-4, "mean": 5e-3, "count": 0}
_SAMPLE = 50
_NEAREST = 50
# Among fewer, a full row is too often a sum by chance: 1, 2, 3.
_FEWEST_FULL_ROWS = 5
# In cents. Smaller whole numbers add up by chance.
_SMALLEST_SUBTOTAL = 5000
# Of a first block that no label closes, so that a clean file is not read twice.
_LONGEST_BLOCK = 2000


def aggregating(
    grid: Grid, is_candidate: Mask, is_record: Mask, how: Summary = "sum", *, fewest: int = 1
) -> Mask:
    """The candidates that aggregate at least `fewest` records: their own block's, or all of them.

    Totals stand either all below their blocks or all above them, whichever explains more.
    """
    at, found = np.flatnonzero(is_candidate), np.zeros_like(is_candidate)
    if not len(at):
        return found
    below, above = np.zeros(len(at), np.bool_), np.zeros(len(at), np.bool_)
    for values in _amounts(grid, at, is_record):
        is_counted = is_record & ~is_candidate & (how == "count" or ~np.isnan(values))
        amounts = np.where(is_counted, 1 if how == "count" else values, 0)
        for sums, counts, matched in zip(
            _blocks(amounts, at),
            _blocks(is_counted.astype(np.float64), at),
            (below, above),
            strict=True,
        ):
            expected = sums / np.maximum(counts, 1) if how == "mean" else sums
            is_close = np.isclose(expected, values[at], rtol=_TOLERANCE[how], atol=0)
            matched |= (is_close & (counts >= fewest) & (values[at] != 0)).any(axis=0)
    found[at] = below if below.sum() >= above.sum() else above
    return found


def chained_sums(grid: Grid, is_record: Mask) -> Mask:
    """Subtotals known by arithmetic alone: from top to bottom, each sums the rows before it."""
    opening, found = first_true(is_record, _LONGEST_BLOCK), np.zeros_like(is_record)
    for column in grid.columns if len(opening) else ():
        first = column.at(opening[:1]).digits[0].as_py() or "0"
        marks = [mark for mark in MARKS if read_number(first, mark) is not None]
        for mark in marks if has_mark(texts := column.at(opening).digits) else marks[:1]:
            cents = _cents(texts, mark)
            # Most files end here, with no row that closes even a first block.
            if (np.cumsum(cents)[:-1] == cents[1:])[cents[1:] >= _SMALLEST_SUBTOTAL].any():
                places = np.flatnonzero(is_record)
                found[places[_chain(_cents(column.at(places).digits, mark).tolist())]] = True
    return found


def last_row_is_sum(grid: Grid, is_record: Mask) -> bool:
    """For a row with no label, or with one that we do not know, such as "Ergebnis"."""
    places = last_true(is_record, _NEAREST)
    columns = [each for each in grid.columns if not each.is_empty]
    near = [each.at(places).digits.to_pylist() for each in columns]
    is_full = all(each[-1] for each in near)
    labels = [each for each in near if each[-1] and not is_number(each[-1])]
    if len(labels) > 1 or not all(_is_label(each[-1], each[:-1]) for each in labels):
        return False
    if (labels or is_full) and len(places) < _FEWEST_FULL_ROWS - (not is_full):
        return False
    matches = [
        _sums_its_column(column, cells, is_record)
        for column, cells in zip(columns, near, strict=True)
        if cells[-1] and is_number(cells[-1])
    ]
    needed = len(matches) / 2 if labels else len(matches) if is_full else 1
    return sum(matches) >= max(needed, 1)


def _cents(texts: pa.ChunkedArray, mark: DecimalMark) -> Amounts:
    values = np.nan_to_num(np.asarray(read_numbers(texts, mark), np.float64))
    return np.rint(100 * np.clip(values, -1e13, 1e13))


def _chain(amounts: Sequence[float]) -> list[int]:
    """The places of the subtotals, and of any grand total, if they account for every amount."""
    # By the running sum just after it. A row that equals the one above may only seem to be one.
    subtotals: dict[float, tuple[int, float]] = {0: (-1, 0)}
    running = 0.0
    for at, amount in enumerate(amounts):
        if amount > 0 and running - amount in subtotals:
            subtotals[running + amount] = at, running - amount
        running += amount
    has_grand_total = running == 3 * amounts[-1] and running not in subtotals
    end, blocks = running - (amounts[-1] if has_grand_total else 0.0), 0
    places: list[int] = []
    while end and end in subtotals and len(places) < len(amounts):
        at, end = subtotals[end]
        is_block = at - subtotals[end][0] > 2
        blocks += is_block and amounts[at] >= _SMALLEST_SUBTOTAL
        places.append(at)
    return places + ([len(amounts) - 1] if has_grand_total else []) if blocks > 1 else []


def _is_label(text: str, above: Sequence[str | None]) -> bool:
    return kind_of(text) is not Kind.DATE and ColumnProfile([*filter(None, above)]).vote(text) <= 0


def _sums_its_column(column: Cells, near: Sequence[str | None], is_record: Mask) -> bool:
    """`near` are the last cells. They usually pass the total already, which spares the rest."""
    for mark in MARKS:
        *nearest, total = (read_number(each or "", mark) or 0 for each in near)
        if total and abs(sum(nearest)) <= 2 * abs(total):
            above = column.at(np.flatnonzero(is_record)[:-1]).digits
            values = np.asarray(read_numbers(above, mark).drop_null(), np.float64)
            with np.errstate(all="ignore"):
                is_sum = np.isclose(values.sum(), total, rtol=_TOLERANCE["sum"], atol=0)
            if is_sum and np.count_nonzero(values) > 1:
                return True
    return False


def _amounts(grid: Grid, candidates: Indices, is_record: Mask) -> Iterator[Amounts]:
    """Each column in which a candidate has a number, in each format that reads it best."""
    sample = np.union1d(candidates[:_SAMPLE], first_true(is_record, _SAMPLE))
    for column in grid.columns:
        if any(map(is_number, column.at(candidates[:_SAMPLE]).digits.drop_null().to_pylist())):
            texts = column.at(sample).digits
            unread = {mark: read_numbers(texts, mark).null_count for mark in MARKS}
            marks = [mark for mark in MARKS if unread[mark] == min(unread.values())]
            for mark in marks if has_mark(texts) else marks[:1]:
                values = np.asarray(read_numbers(column.digits, mark), np.float64)
                yield np.clip(values, -1e300 / len(values), 1e300 / len(values))


def _blocks(amounts: Amounts, at: Indices) -> tuple[Amounts, Amounts]:
    """What a total at each place could cover, if totals stand below and if they stand above."""
    running = np.cumsum(amounts)
    before, whole = running[at], running[-1]
    own_above, own_below = np.diff(before, prepend=0), np.diff(before, append=whole)
    return (
        np.array([own_above, np.where(before == whole, before, own_above)]),
        np.array([own_below, np.where(before == 0, whole, own_below)]),
    )
