"""Months, quarters and years. A month is numbered 12 × its year + the months before it."""

import re
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.release.groups import NONE, Places, distinct
from epsilon_desk.release.plan import Grouping
from epsilon_desk.tables.arrays import each_distinct, without
from epsilon_desk.tables.dates import read_date, read_dates, read_serials
from epsilon_desk.tables.questions import DateOrder

MONTHS_IN = {"months": 1, "quarters": 3, "years": 12}
_YEAR = r"(?P<year>[12]\d{3})"
# Each with the number of months that it spans.
_NAMES = (
    (re.compile(rf"{_YEAR}(?:-|/|-?m)(?P<nth>0?[1-9]|1[0-2])"), 1),
    (re.compile(rf"(?P<nth>0?[1-9]|1[0-2])[-/]{_YEAR}"), 1),
    (re.compile(rf"{_YEAR}[-/ ]?q(?P<nth>[1-4])"), 3),
    (re.compile(rf"q(?P<nth>[1-4])[-/ ]?{_YEAR}"), 3),
    (re.compile(rf"{_YEAR}(?P<nth>)"), 12),
)
_MONTH_BY_NAME = re.compile(rf"[a-z]{{3,9}}[-., ]+{_YEAR}")


def label_of(month: int, kind: str) -> str:
    year, before = divmod(month, 12)
    ending = {"months": f"-{before + 1:02}", "quarters": f"-Q{before // 3 + 1}", "years": ""}
    return f"{year}{ending[kind]}"


def read_period(text: str, kind: str) -> int | None:
    """The first month of a name such as "2026-Q2". None if it is longer than a period of `kind`."""
    text = text.strip().lower()
    if _MONTH_BY_NAME.fullmatch(text) and (day := read_date(f"1 {text}", "day-first")):
        return 12 * day.year + day.month - 1
    for pattern, months in _NAMES:
        if (found := pattern.fullmatch(text)) and months <= MONTHS_IN[kind]:
            return 12 * int(found["year"]) + months * (int(found["nth"] or 1) - 1)
    return None


def months_of(
    texts: pa.ChunkedArray, kind: str, order: DateOrder, day_zero: datetime
) -> pa.ChunkedArray:
    """Of each cell by itself: a date, a date as Excel counts it, or the name of a period."""
    dates = read_dates(texts, order)
    if dates.null_count > texts.null_count:
        dates = pc.coalesce(dates, read_serials(without(texts, dates.is_valid()), day_zero))
    months = pc.add(pc.multiply(pc.year(dates), 12), pc.subtract(pc.month(dates), 1))
    unread = without(texts, months.is_valid())
    return pc.coalesce(
        months, each_distinct(unread, lambda cell: read_period(cell, kind), pa.int64())
    )


def periods_of(
    cells: pa.ChunkedArray, grouping: Grouping, order: DateOrder, day_zero: datetime
) -> Places:
    """The place of each in the list, or NONE."""
    spellings, at = distinct(cells)
    months = months_of(pa.chunked_array([spellings]), grouping.kind, order, day_zero)
    places = np.searchsorted(grouping.edges, np.asarray(months.fill_null(-1)), "right") - 1
    places[places == len(grouping.listed)] = NONE
    return np.append(places, NONE).take(at)
