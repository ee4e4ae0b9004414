"""Numbers as spreadsheets show them. A cell's value depends on that cell and the mark alone."""

import math
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.numerals import CURRENCY, DecimalMark, digits_of
from epsilon_desk.tables.arrays import (
    count_true,
    each_distinct,
    holds_any,
    holds_only,
    length_range,
    matching,
    may_be_zero_padded,
    without,
)

MARKS: Mapping[DecimalMark, str] = {"point": "1,234.56", "comma": "1.234,56"}
_LONGEST = 60
_EXACT_DIGITS = 15
# What Arrow reads as `read_number` does, and far faster.
_PLAIN = {
    mark: rf"-?\d{{1,18}}([{sign}]\d{{1,20}})?([eE][+-]?\d{{1,2}})?"
    for mark, sign in (("point", "."), ("comma", ","))
}


def read_number(cell: str, mark: DecimalMark) -> float | None:
    """None unless the whole cell is one finite number. "12%" is 0.12, and "(5)" is -5."""
    digits = digits_of(cell, mark) if len(cell) <= _LONGEST else None
    return None if digits is None or math.isinf(value := float(digits)) else value


def is_number(cell: str) -> bool:
    return any(read_number(cell, mark) is not None for mark in MARKS)


def has_currency(cell: str) -> bool:
    return bool(CURRENCY.search(cell))


def read_numbers(texts: pa.ChunkedArray, mark: DecimalMark) -> pa.ChunkedArray:
    """`read_number` of each cell, as floats or, if all are bare digits, as integers."""
    is_bare = holds_only(texts, ",", "9") and not holds_any(texts, "," if mark == "point" else ".")
    _, longest = length_range(texts)
    if holds_only(texts, "0", "9") and longest <= _EXACT_DIGITS:
        return texts.cast("int64")
    if is_bare and longest <= _LONGEST:
        with suppress(pa.ArrowInvalid):
            return _cast(texts, mark)
    is_plain = matching(texts, _PLAIN[mark])
    values = _cast(without(texts, pc.invert(is_plain)), mark)
    others = each_distinct(without(texts, is_plain), partial(read_number, mark=mark), pa.float64())
    return pc.coalesce(values, others)


def has_mark(texts: pa.ChunkedArray) -> bool:
    return holds_any(texts, ".,")


def has_identifier(texts: pa.ChunkedArray) -> bool:
    """Whether any has a leading zero, more digits than a float holds, or a dialling code."""
    if length_range(texts)[1] > _EXACT_DIGITS or may_be_zero_padded(texts):
        lengths = pc.binary_length(texts)
        is_padded = pc.and_(pc.starts_with(texts, "0"), pc.greater(lengths, 1))
        is_code = pc.or_(is_padded, pc.greater(lengths, _EXACT_DIGITS))
        if count_true(pc.and_(is_code, pc.ascii_is_decimal(texts))):
            return True
    return holds_any(texts, "+") and bool(count_true(matching(texts, r"\+\d{9,}")))


def _cast(plain: pa.ChunkedArray, mark: DecimalMark) -> pa.ChunkedArray:
    return (pc.replace_substring(plain, ",", ".") if mark == "comma" else plain).cast("float64")
