"""A file's cells as text, before anything is made of them."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.tables import limits

Mask = NDArray[np.bool_]

_ROWS_IN_A_BATCH = 2_000
_MOST_THREADS = 4
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Cells:
    """One column, trimmed, with null for an empty cell.

    Numbers are read from `digits`, which is `text` except in a workbook: a number stored there is
    spelled with no decimal mark ("15e-1"), so that no choice of format can misread it.
    """

    text: pa.Array
    digits: pa.Array

    @classmethod
    def of(cls, text: pa.ChunkedArray, digits: pa.ChunkedArray | None = None) -> "Cells":
        tidy = _tidied(text)
        return cls(tidy, tidy if digits is None else _tidied(digits))

    def at(self, rows: NDArray[np.intp]) -> "Cells":
        """`rows` are in order, counted from 0."""

        def taken(cells: pa.Array) -> pa.Array:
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


def each_distinct(texts: pa.Array, read: Callable[[str], object], kind: pa.DataType) -> pa.Array:
    """`read` of every cell that is not null. It sees each spelling once."""
    coded = texts.dictionary_encode()
    return pa.array(map(read, coded.dictionary.to_pylist()), kind).take(coded.indices)


def matching(texts: pa.Array, pattern: str, hint: str = "") -> pa.Array:
    """Whether each whole cell matches. `pattern` must not look beyond what it matches.

    A `hint` is a simpler pattern that every match contains.
    """
    # One search of all the cells run together is many times faster than one of each.
    letters = letters_of(texts)
    ends = np.array([0, len(letters)], np.int32)
    together = pa.StringArray.from_buffers(1, pa.py_buffer(ends), pa.py_buffer(letters))
    if not pc.match_substring_regex(together, hint or pattern).true_count:
        return pa.repeat(False, len(texts))
    return pc.match_substring_regex(texts, f"^(?:{pattern})$").fill_null(False)


def letters_of(texts: pa.Array) -> NDArray[np.uint8]:
    """The bytes of every cell, run together. A look here spares most columns most of the work."""
    if not len(texts) or (letters := texts.buffers()[2]) is None:
        return np.empty(0, np.uint8)
    first, last = _offsets(texts)[[0, -1]]
    return np.frombuffer(letters, np.uint8)[first:last]


def lengths_of(texts: pa.Array) -> NDArray[np.int32]:
    """In bytes."""
    return np.diff(_offsets(texts))


def _offsets(texts: pa.Array) -> NDArray[np.int32]:
    return np.frombuffer(texts.buffers()[1], np.int32)[texts.offset : texts.offset + len(texts) + 1]


def holds_only(texts: pa.Array, first: str, last: str) -> bool:
    """Whether every letter lies from `first` to `last`, in the order of ASCII."""
    letters = letters_of(texts)
    return bool(letters.min(initial=255) >= ord(first) and letters.max(initial=0) <= ord(last))


def holds_any(texts: pa.Array, signs: str) -> bool:
    letters = letters_of(texts)
    return any(ord(each) in letters for each in signs if ord(each) >= letters.min(initial=255))


def side_by_side(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Arrow releases the interpreter's lock, so columns can be worked on at once."""
    with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:
        return list(pool.map(work, items))


def as_mask(flags: pa.Array) -> Mask:
    mask: Mask = flags.fill_null(False).to_numpy(zero_copy_only=False, writable=True)
    return mask


def without(texts: pa.Array, is_dropped: pa.Array) -> pa.Array:
    """With null in the places that are dropped."""
    return pc.if_else(is_dropped, None, texts) if is_dropped.true_count else texts


def _tidied(column: pa.ChunkedArray) -> pa.Array:
    text = pa.chunked_array(map(_trimmed, column.chunks), pa.string()).combine_chunks()
    return without(text, pc.equal(text, ""))


def _trimmed(text: pa.Array) -> pa.Array:
    if holds_only(text, "#", "~"):
        return text
    text = pc.utf8_trim_whitespace(text)
    if holds_any(text, '"'):  # ="007" is how exports keep Excel from dropping zeros.
        text = pc.replace_substring_regex(text, '^="([^"]+)"$', r"\1")
    return text
