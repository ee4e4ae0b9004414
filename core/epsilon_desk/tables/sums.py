"""Whether a row's numbers are the sum, mean or count of the rows beside it."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.tables.arrays import Mask
from epsilon_desk.tables.cells import Cells, Grid, Indices
from epsilon_desk.tables.likeness import Kind, Profile, kind_of
from epsilon_desk.tables.numbers import MARKS, has_mark, is_number, read_number, read_numbers

Aggregate = Literal["sum", "mean", "count"]
Amounts = NDArray[np.float64]

# A total is often of the stored values, while the file shows them rounded.
_TOLERANCE: dict[Aggregate, float] = {"sum": 1e-4, "mean": 5e-3, "count": 0}
_SAMPLE = 50
_NEAREST = 200
# Among fewer, a full row is too often a sum by chance: 1, 2, 3.
_FEWEST_FULL_ROWS = 5


def aggregating(
    grid: Grid, is_candidate: Mask, is_record: Mask, how: Aggregate = "sum", *, fewest: int = 1
) -> Mask:
    """The candidates that aggregate at least `fewest` records: their own block's, or all of them.

    Totals stand either all below their blocks or all above them, whichever explains more.
    """
    at, found = np.flatnonzero(is_candidate), np.zeros_like(is_candidate)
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


def last_row_is_sum(grid: Grid, rows: Indices) -> bool:
    """For a row with no label, or with one that we do not know, such as "Ergebnis"."""
    last, above = rows[-1], rows[:-1]
    columns = [each for each in grid.columns if not each.is_empty]
    texts = [each.digits[last].as_py() for each in columns]
    amounts = [each for each, text in zip(columns, texts, strict=True) if text and is_number(text)]
    words = [(each, text) for each, text in zip(columns, texts, strict=True) if text]
    labels = [(each, text) for each, text in words if not is_number(text)]
    if len(labels) > 1 or not all(_is_label(each, text, above) for each, text in labels):
        return False
    if (labels or all(texts)) and len(rows) < _FEWEST_FULL_ROWS - (not all(texts)):
        return False
    matches = sum(_sums_its_column(each, last, above) for each in amounts)
    needed = len(amounts) / 2 if labels else len(amounts) if all(texts) else 1
    return matches >= max(needed, 1)


def _is_label(column: Cells, text: str, above: Indices) -> bool:
    others = column.at(above[-_NEAREST:]).text.drop_null().to_pylist()
    return kind_of(text) is not Kind.DATE and Profile(others).vote(text) <= 0


def _sums_its_column(column: Cells, last: int, above: Indices) -> bool:
    for mark in MARKS:
        total = read_number(column.digits[last].as_py(), mark)
        # The nearest rows usually pass it already, which spares adding up the rest.
        nearest = read_numbers(column.at(above[-_NEAREST:]).digits, mark).drop_null().to_pylist()
        if total and abs(sum(nearest)) <= 2 * abs(total):
            values = np.asarray(read_numbers(column.at(above).digits, mark).drop_null(), np.float64)
            with np.errstate(all="ignore"):
                is_sum = np.isclose(values.sum(), total, rtol=_TOLERANCE["sum"], atol=0)
            if is_sum and np.count_nonzero(values) > 1:
                return True
    return False


def _amounts(grid: Grid, candidates: Indices, is_record: Mask) -> Iterator[Amounts]:
    """Each column in which a candidate has a number, in each format that reads it best."""
    sample = np.union1d(candidates[:_SAMPLE], np.flatnonzero(is_record)[:_SAMPLE])
    for column in grid.columns if len(candidates) else ():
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
