"""Quick looks at a column of Arrow strings, which stays in the pieces that it was read in."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

_MOST_THREADS = 4
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def each_distinct(
    texts: pa.ChunkedArray, read: Callable[[str], object], kind: pa.DataType
) -> pa.ChunkedArray:
    """`read` of every cell that is not null. It sees each spelling once."""
    coded = pa.chunked_array(_pieces(texts), pa.string()).combine_chunks().dictionary_encode()
    values = pa.array(map(read, coded.dictionary.to_pylist()), kind)
    return pa.chunked_array([values.take(coded.indices)])


def matching(texts: pa.ChunkedArray, pattern: str, hint: str = "") -> pa.ChunkedArray:
    """Whether each whole cell matches. `pattern` must not look beyond what it matches.

    A `hint` is a simpler pattern that every match contains.
    """

    def in_piece(piece: pa.Array) -> pa.Array:
        if not may_contain(piece, hint or pattern):
            return pa.repeat(False, len(piece))
        return pc.match_substring_regex(piece, f"^(?:{pattern})$").fill_null(False)

    return pa.chunked_array(map(in_piece, _pieces(texts)), pa.bool_())


def may_contain(texts: pa.ChunkedArray, pattern: str) -> bool:
    """One search of all the cells run together is many times faster than one of each."""

    def together(letters: NDArray[np.uint8]) -> pa.Array:
        ends = np.array([0, len(letters)], np.int32)
        return pa.StringArray.from_buffers(1, pa.py_buffer(ends), pa.py_buffer(letters))

    runs = pa.chunked_array(map(together, map(_letters, _pieces(texts))), pa.string())
    return bool(count_true(pc.match_substring_regex(runs, pattern)))


def first_true(mask: Mask, count: int) -> NDArray[np.intp]:
    """The places of the first few. Listing all of a million would take longer than using them."""
    few = np.flatnonzero(mask[: 4 * count])
    return (few if len(few) >= count else np.flatnonzero(mask))[:count]


def last_true(mask: Mask, count: int) -> NDArray[np.intp]:
    return len(mask) - 1 - first_true(mask[::-1], count)[::-1]


def letter_range(texts: pa.ChunkedArray) -> tuple[int, int]:
    """The lowest and highest byte in any cell. A look here spares most columns most of the work."""
    found = [(each.min(), each.max()) for each in map(_letters, _pieces(texts)) if len(each)]
    return (int(np.min(found)), int(np.max(found))) if found else (255, 0)


def holds_only(texts: pa.ChunkedArray, first: str, last: str) -> bool:
    """Whether every letter lies from `first` to `last`, in the order of ASCII."""
    low, high = letter_range(texts)
    return low >= ord(first) and high <= ord(last)


def holds_any(texts: pa.ChunkedArray, signs: str) -> bool:
    pieces = (_letters(each).tobytes() for each in _pieces(texts))
    return any(sign in letters for letters in pieces for sign in signs.encode())


def length_range(texts: pa.ChunkedArray) -> tuple[int, int]:
    """Of the shortest and longest cell, in bytes. A null may count as 0."""
    lengths = (np.diff(_offsets(each)) for each in _pieces(texts) if len(each))
    found = [(each.min(), each.max()) for each in lengths] or [(0, 0)]
    return int(np.min(found)), int(np.max(found))


def may_be_zero_padded(texts: pa.ChunkedArray) -> bool:
    """False only if no cell starts with a 0 and then another digit."""

    def in_piece(piece: pa.Array) -> bool:
        letters, offsets = _letters(piece), _offsets(piece)
        at = np.flatnonzero(letters.take(offsets[:-1] - offsets[0], mode="clip") == ord("0"))
        seconds = offsets[at[offsets[at + 1] - offsets[at] > 1]] - offsets[0] + 1
        return bool((letters[seconds] >= ord("0")).any())

    return any(in_piece(each) for each in _pieces(texts) if len(_letters(each)))


def has_plain_ends(piece: pa.Array) -> bool:
    """True only if no cell starts or ends with a space or a quotation mark."""
    if not len(letters := _letters(piece)):
        return True
    edges = _offsets(piece) - _offsets(piece)[0]
    ends = letters.take(edges, mode="clip"), letters.take(edges - 1, mode="clip")
    return all(each.min() > ord('"') and each.max() < 128 for each in ends)


def count_true(flags: pa.ChunkedArray) -> int:
    return sum(each.true_count for each in _pieces(flags))


def _pieces(column: pa.ChunkedArray | pa.Array) -> list[pa.Array]:
    return list(column.chunks) if isinstance(column, pa.ChunkedArray) else [column]


def _letters(piece: pa.Array) -> NDArray[np.uint8]:
    if not len(piece) or (letters := piece.buffers()[2]) is None:
        return np.empty(0, np.uint8)
    first, last = _offsets(piece)[[0, -1]]
    return np.frombuffer(letters, np.uint8)[first:last]


def _offsets(piece: pa.Array) -> NDArray[np.int32]:
    return np.frombuffer(piece.buffers()[1], np.int32)[piece.offset : piece.offset + len(piece) + 1]


def side_by_side(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Arrow releases the interpreter's lock, so columns can be worked on at once."""
    with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:
        return list(pool.map(work, items))


def as_mask(flags: pa.ChunkedArray) -> Mask:
    mask: Mask = np.array(flags.fill_null(False), np.bool_)
    return mask


def without(texts: pa.ChunkedArray, is_dropped: pa.ChunkedArray) -> pa.ChunkedArray:
    """With null in the places that are dropped."""
    return pc.if_else(is_dropped, None, texts) if count_true(is_dropped) else texts
