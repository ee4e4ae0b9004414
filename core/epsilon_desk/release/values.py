"""The value of each cell in the column that is measured, from that cell and the plan alone."""

import re
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.tables.arrays import each_distinct, without
from epsilon_desk.tables.cells import Cells
from epsilon_desk.tables.numbers import read_numbers

Percent = Literal["shares", "points"]

# Under higher bounds, a stray FALSE or "No" among the amounts is missing, not 0.
HIGHEST_FOR_YES_OR_NO = 2
_YES_OR_NO = {
    **dict.fromkeys(("true", "t", "yes", "y", "wahr", "ja", "vrai", "oui", "verdadero", "sí"), 1),
    **dict.fromkeys(("false", "f", "no", "n", "falsch", "nein", "faux", "non", "falso"), 0),
}
_DURATIONS = (
    re.compile(
        r"(?:(?P<days>\d{1,6}) days?,? )?(?P<hours>\d{1,9}):(?P<minutes>[0-5]\d)"
        r"(?::(?P<seconds>[0-5]\d(?:\.\d{1,9})?))?"
    ),
    re.compile(
        r"(?:pt)?(?P<hours>\d{1,9}(?:\.\d{1,2})?) ?h(?:rs?|ours?)?"
        r"(?: ?(?P<minutes>[0-5]?\d) ?(?:m|mins?|minutes?)?)?(?: ?(?P<seconds>[0-5]?\d) ?s)?"
    ),
)
_SECONDS = {"days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}


def values_in(
    cells: Cells, mark: DecimalMark, percent: Percent = "shares", highest: float = 1
) -> Values:
    """NaN where there is none. "37:30" is 37.5 hours, and TRUE is 1."""

    def read_other(cell: str) -> float | None:
        is_allowed = highest <= HIGHEST_FOR_YES_OR_NO
        answer = _YES_OR_NO.get(cell.lower()) if is_allowed else None
        return read_hours(cell) if answer is None else answer

    texts = pc.replace_substring(cells.digits, "%", "") if percent == "points" else cells.digits
    values = read_numbers(texts, mark)
    if values.null_count > texts.null_count:
        others = each_distinct(without(texts, values.is_valid()), read_other, pa.float64())
        values = pc.coalesce(values, others)
    return np.asarray(values, np.float64)


def read_hours(cell: str) -> float | None:
    text = cell.lower().removeprefix("-")
    if not (found := next(filter(None, (each.fullmatch(text) for each in _DURATIONS)), None)):
        return None
    seconds = sum(float(amount or 0) * _SECONDS[unit] for unit, amount in found.groupdict().items())
    return seconds / (-3600 if cell.startswith("-") else 3600)
