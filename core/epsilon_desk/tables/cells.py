"""A file's cells as text, before anything is made of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import has_plain_ends, holds_any, length_range, without

_ROWS_IN_A_BATCH = 2_000


@dataclass(frozen=True)
class Cells:
    """One column, trimmed, with null for an empty cell.

    Numbers are read from `digits`, which is `text` except in a workbook: a number stored there is
    spelled with no decimal mark ("15e-1"), so that no choice of format can misread it.
    """

    text: pa.ChunkedArray
    digits: pa.ChunkedArray

    @classmethod
    def of(cls, text: pa.ChunkedArray, digits: pa.ChunkedArray | None = None) -> "Cells":
        tidy = _tidied(text)
        return cls(tidy, tidy if digits is None else _tidied(digits))

    def at(self, rows: NDArray[np.intp]) -> "Cells":
        """`rows` are in order, counted from 0."""

        def taken(cells: pa.ChunkedArray) -> pa.ChunkedArray:
            is_one_run = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
            return cells.slice(rows[0], len(rows)) if is_one_run else cells.take(rows)

        text = taken(self.text)
        return Cells(text, text if self.digits is self.text else taken(self.digits))

    @property
    def is_empty(self) -> bool:
        return bool(self.text.null_count == len(self.text))


@dataclass(frozen=True)
class Grid:
    """Every row of a sheet, from the first. `delimiter` is empty for a workbook."""

    columns: Sequence[Cells]
    delimiter: str = ""
    # How many cells each row was written with, where they differ.
    lengths: Sequence[int] = ()


def as_columns(rows: Iterable[Sequence[str]], parts: int = 1) -> list[pa.ChunkedArray]:
    """Short rows are filled out. Each column of the file takes `parts` places in a row.

    It works in batches, since Python's strings are many times the size of Arrow's.
    """
    remaining, count = iter(rows), 0
    chunks: list[list[pa.Array]] = []
    while batch := list(islice(remaining, _ROWS_IN_A_BATCH)):
        width = max(len(chunks), *map(len, batch))
        limits.check_shape(count + len(batch), width // parts)
        chunks += [[pa.nulls(count, pa.string())] for _ in range(width - len(chunks))]
        for column, cells in zip_longest(chunks, zip_longest(*batch)):
            column.append(pa.array(cells or [None] * len(batch), pa.string()))
        count += len(batch)
    return [pa.chunked_array(column) for column in chunks]


def _tidied(column: pa.ChunkedArray) -> pa.ChunkedArray:
    text = pa.chunked_array(map(_trimmed, column.chunks), pa.string())
    return text if length_range(text)[0] else without(text, pc.equal(text, ""))


def _trimmed(text: pa.Array) -> pa.Array:
    if has_plain_ends(text):
        return text
    text = pc.utf8_trim_whitespace(text)
    if holds_any(text, '"'):  # ="007" is how exports keep Excel from dropping zeros.
        text = pc.replace_substring_regex(text, '^="([^"]+)"$', r"\1")
    return text
