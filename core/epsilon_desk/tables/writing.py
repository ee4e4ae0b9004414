"""CSV that Excel opens correctly, in which text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache

from epsilon_desk.foundation.direction import without_controls
from epsilon_desk.foundation.figures import Figure, Value

# Where Excel splits on semicolons it ignores our quotes, so a cell can also start after one.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[ \"]*[=+\-@])")
_GUARD = re.compile(r"(^|[;\t\r\n])'(?=[ \"]*[=+\-@])")
_NUMBER_OR_DATE = re.compile(r"[\d\s.,:/%$€£()+eE-]*\d[\s.,%$€£)]*|true|false", re.IGNORECASE)


class Verbatim(str):
    """Text that needs no guard."""

    __slots__ = ()


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Value]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles ε."""
    text, guard = io.StringIO(), cache(_guarded)  # A long table repeats its texts.
    csv.writer(text).writerows([_cell(value, guard) for value in row] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")


def figures_csv(lines: Iterable[tuple[str, Figure]]) -> bytes:
    """A report: each figure with its section."""
    rows = (
        [*map(_in_order, (section, each.item, each.value, each.unit)), each.basis]
        for section, each in lines
    )
    return csv_bytes(("section", "item", "value", "unit", "basis"), rows)


def unguarded(text: str) -> str:
    """A cell of ours as it was before `csv_bytes` guarded it."""
    bare = _GUARD.sub(r"\1", text)
    return bare[1:] if bare[:1] == "'" and _NUMBER_OR_DATE.fullmatch(bare[1:]) else bare


def _in_order(value: Value) -> Value:
    """A report's cell may be a sentence of ours with someone's name in it."""
    return without_controls(value) if type(value) is str else value


def _guarded(text: str) -> str:
    text = _FORMULA_START.sub(r"\1'", text)
    return f"'{text}" if _NUMBER_OR_DATE.fullmatch(text) else text


def _cell(value: Value, guard: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return value if isinstance(value, Verbatim) else guard(value)
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, int | float):
        return f"{Decimal(str(value)).normalize():f}" if value else "0"
    return "" if value is None else value.isoformat()
