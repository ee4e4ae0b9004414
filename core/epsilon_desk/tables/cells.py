"""A file's cells as text, before anything is made of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import islice, zip_longest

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

Indices = NDArray[np.intp]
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
        cells = cls.of(raw)
        if not holds_any(raw, " ") or not count_true(pc.equal(cells.text, "-")):
            return cells
        padded = np.flatnonzero(as_mask(pc.match_substring_regex(raw, _PADDED_DASH)))
        return replace(cells, doubts={Doubt.DASH: padded + 1})

    def at(self, rows: Indices) -> "Cells":
        """`rows` are in order, counted from 0."""

        def taken(cells: pa.ChunkedArray) -> pa.ChunkedArray:
            is_one_run = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
            return cells.slice(rows[0], len(rows)) if is_one_run else cells.take(rows)

        text = taken(self.text)
        return Cells(text, text if self.digits is self.text else taken(self.digits), self.doubts)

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
        return cls(columns, np.arange(1, rows + 1), range(1, len(columns) + 1))

    def rows(self, places: Indices) -> dict[int, Row]:
        """A few of them, by their numbers."""
        texts = (_few(each.text, places) for each in self.columns)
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


def _few(texts: pa.ChunkedArray, places: Indices) -> list[str | None]:
    # Taking from the whole column would first join all of its pieces.
    first, last = places[[0, -1]] if len(places) else (0, -1)
    return list(texts[first : last + 1].take(places - first).to_pylist())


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
