"""A file's cells as text, before anything is made of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import (
    as_mask,
    count_true,
    has_plain_ends,
    holds_any,
    length_range,
    without,
)
from epsilon_desk.tables.dates import EXCEL_DAY_ZERO

Indices = NDArray[np.signedinteger[Any]]
Row = Sequence[str | None]
ROWS_IN_A_BATCH = 2_000
# Excel's Accounting format, with no currency sign, writes zero as a dash and then spaces.
_PADDED_DASH = r"^ *- +$"


class Doubt(StrEnum):
    """Why a cell may not hold what it seems to. Each is the key of the answer that settles it."""

    FORMULA = "formulas"
    MERGED = "merged_numbers"
    DASH = "dashes"


@dataclass(frozen=True)
class Cells:
    """One column, trimmed, with null for an empty cell.

    Numbers are read from `digits`, which is `text` except where a file stores numbers as such:
    those are spelled with no decimal mark ("15e-1"), so that no choice of format can misread them.
    """

    text: pa.ChunkedArray
    digits: pa.ChunkedArray
    # By their rows' numbers in the file.
    doubts: Mapping[Doubt, Indices] = field(default_factory=dict)

    @classmethod
    def of(cls, text: pa.ChunkedArray, digits: pa.ChunkedArray | None = None) -> "Cells":
        tidy = _tidied(text)
        return cls(tidy, tidy if digits is None else _tidied(digits))

    @classmethod
    def of_csv(cls, raw: pa.ChunkedArray) -> "Cells":
        if all(map(has_plain_ends, raw.chunks)):
            text = pa.chunked_array(map(_with_empty_as_null, raw.chunks), pa.string())
            return cls(text, text)
        cells = cls.of(raw)
        if not count_true(pc.equal(cells.text, "-")):
            return cells
        padded = np.flatnonzero(as_mask(pc.match_substring_regex(raw, _PADDED_DASH)))
        return replace(cells, doubts={Doubt.DASH: padded + 1})

    def at(self, rows: Indices) -> "Cells":
        """`rows` are in order, counted from 0."""

        text = _taken(self.text, rows)
        return Cells(
            text, text if self.digits is self.text else _taken(self.digits, rows), self.doubts
        )

    def with_dashes_as_zero(self) -> "Cells":
        is_dash = pc.is_in(self.digits, pa.array(["-", "\N{EN DASH}", "\N{EM DASH}"]))
        if not count_true(is_dash):
            return self
        return replace(self, digits=pc.if_else(is_dash, "0", self.digits))

    @property
    def is_empty(self) -> bool:
        return bool(self.text.null_count == len(self.text))


@dataclass(frozen=True)
class Layout:
    """What a file says of its own shape. Rows are numbered as in the file."""

    heading_row: int | None = None
    total_rows: Sequence[int] = ()
    # The first and last row of each merged cell among the opening rows.
    merges: Sequence[tuple[int, int]] = ()
    day_zero: datetime = EXCEL_DAY_ZERO


@dataclass(frozen=True)
class Grid:
    """The rows of a sheet, from the first. A workbook's empty rows and columns are not in it."""

    columns: Sequence[Cells]
    # In the file, counted from 1.
    row_numbers: Indices
    column_numbers: Sequence[int]
    layout: Layout = Layout()
    # The rest are for text files. Only where rows differ is each one's number of cells given.
    delimiter: str = ""
    guessed_encoding: str = ""
    lengths: Sequence[int] = ()

    @classmethod
    def whole(cls, columns: Sequence[Cells]) -> "Grid":
        rows = len(columns[0].text) if columns else 0
        return cls(columns, np.arange(1, rows + 1, dtype=np.int32), range(1, len(columns) + 1))

    def rows(self, places: Indices) -> dict[int, Row]:
        """A few of them, by their numbers."""
        texts = (_taken(each.text, places).to_pylist() for each in self.columns)
        return dict(zip(self.row_numbers[places].tolist(), zip(*texts, strict=True), strict=True))


def as_columns(rows: Iterable[Sequence[str]]) -> list[pa.ChunkedArray]:
    """Short rows are filled out.

    It works in batches, since Python's strings are many times the size of Arrow's.
    """
    remaining, count = iter(rows), 0
    chunks: list[list[pa.Array]] = []
    while batch := list(islice(remaining, ROWS_IN_A_BATCH)):
        width = max(len(chunks), *map(len, batch))
        limits.check_shape(count + len(batch), width)
        chunks += [[pa.nulls(count, pa.string())] for _ in range(width - len(chunks))]
        for column, cells in zip_longest(chunks, zip_longest(*batch)):
            column.append(pa.array(cells or [None] * len(batch), pa.string()))
        count += len(batch)
    return [pa.chunked_array(column) for column in chunks]


def _taken(cells: pa.ChunkedArray, rows: Indices) -> pa.ChunkedArray:
    first, last = rows[[0, -1]] if len(rows) else (0, -1)
    span = cells[first : last + 1]  # Taking from the whole column would join all of its pieces.
    return span if len(span) == len(rows) else span.take(rows - first)


def _tidied(column: pa.ChunkedArray) -> pa.ChunkedArray:
    pieces = (_with_empty_as_null(_trimmed(each)) for each in column.chunks)
    return pa.chunked_array(pieces, pa.string())


def _with_empty_as_null(text: pa.Array) -> pa.Array:
    return text if length_range(text)[0] else without(text, pc.equal(text, ""))


def _trimmed(text: pa.Array) -> pa.Array:
    if has_plain_ends(text):
        return text
    text = pc.utf8_trim_whitespace(text)
    if holds_any(text, '"'):  # ="007" is how exports keep Excel from dropping zeros.
        text = pc.replace_substring_regex(text, '^="([^"]+)"$', r"\1")
    return text
