"""Dates as people write them. A cell's value depends on that cell and the order alone."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.tables.arrays import count_true, each_distinct, matching
from epsilon_desk.tables.questions import DateOrder

ORDERS: Mapping[DateOrder, str] = {
    "day-first": "Day first: 31/12/2026",
    "month-first": "Month first: 12/31/2026",
}
# As in Excel: 29 is 2029, and 30 is 1930.
CENTURY_TURNS_AT = 30
# Excel counts days from here, once past the 29 February 1900 that it believes in.
EXCEL_DAY_ZERO = datetime(1899, 12, 30)
# From 1927 to 2173. A shorter number is more likely a year or a code.
_SERIAL = re.compile(r"[1-9]\d{4}([.,]\d*)?|\d{6,20}e-\d\d?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_SHORT_YEAR = r"\d\d?[-/. ]+\w+[-/. ]+\d\d( .*)?"
_LONGEST = 50
_TO_THE_HOUR = len("2026-12-31T09")
_MOMENT = pa.timestamp("us")
# Not from `calendar`, whose names follow the server's language.
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in (3, 4, None)
}
_DAY, _YEAR, _NAME = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<y>\d{4}|\d\d)", r"(?P<m>[a-z]{3,9})"
_GAP = r"[-/., ]+"
_SHAPES = tuple(
    re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{shape}(?:(?:t|,? +)(?P<time>.+))?")
    for shape in (
        r"(?P<y>\d{4})(?P<gap>[-/.])(?P<m>\d\d?)(?P=gap)(?P<d>\d\d?)",
        # A short year after points needs two digits throughout: 1.2.10 is a version.
        rf"(?!\d\.\d+\.\d\d$|\d+\.\d\.\d\d$)"
        rf"(?P<a>\d\d?)(?P<gap>[-/.]) ?(?P<b>\d\d?)(?P=gap) ?{_YEAR}",
        rf"{_DAY}(?:{_GAP}(?:of )?)?{_NAME}(?:{_GAP})?{_YEAR}",
        rf"{_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}",
        rf"(?P<y>\d{{4}}){_GAP}{_NAME}{_GAP}{_DAY}",
    )
)
_TIME = re.compile(r"(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?([ap]m)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?")


def read_date(cell: str, order: DateOrder) -> datetime | None:
    """None unless the whole cell is a real date. One with a time zone is given in UTC."""
    text = " ".join(cell[: _LONGEST + 1].lower().split())
    found = next(filter(None, (shape.fullmatch(text) for shape in _SHAPES)), None)
    if not found or len(cell) > _LONGEST:
        return None
    parts = found.groupdict()
    if "a" in parts:
        parts |= dict(
            zip("dm" if order == "day-first" else "md", found.group("a", "b"), strict=True)
        )
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 2000 if year < CENTURY_TURNS_AT else 1900
    try:
        month = int(_MONTH_NUMBERS.get(parts["m"], parts["m"]))
        day = datetime(year, month, int(parts["d"]))
        return _at_time(day, parts["time"]) if parts["time"] else day
    except (ValueError, OverflowError):
        return None


def is_date(cell: str) -> bool:
    return any(read_date(cell, order) for order in ORDERS)


def read_dates(texts: pa.ChunkedArray, order: DateOrder) -> pa.ChunkedArray:
    """`read_date` of each cell."""
    # Arrow is far faster, but would also take a year 0 and an hour without minutes.
    is_odd = pc.or_(pc.starts_with(texts, "0"), pc.equal(pc.binary_length(texts), _TO_THE_HOUR))
    if _all_start_with_year(texts[:100]) and not count_true(is_odd):
        with suppress(pa.ArrowInvalid):
            return texts.cast(_MOMENT)
    return each_distinct(texts, partial(read_date, order=order), _MOMENT)


def read_serials(texts: pa.ChunkedArray, day_zero: datetime) -> pa.ChunkedArray:
    """The cells that are dates as Excel counts them (46095), or with no signs (20260314)."""

    def read(cell: str) -> datetime | None:
        if compact := _COMPACT.fullmatch(cell):
            return read_date("-".join(compact.groups()), "day-first")
        days = float(cell.replace(",", ".")) if _SERIAL.fullmatch(cell) else 0
        return day_zero + timedelta(seconds=round(days * 86_400)) if 1e4 <= days < 1e5 else None

    return each_distinct(texts, read, _MOMENT)


def may_depend_on_order(texts: pa.ChunkedArray) -> bool:
    return not _all_start_with_year(texts)


def has_short_year(texts: pa.ChunkedArray) -> bool:
    return bool(count_true(matching(texts, _SHORT_YEAR)))


def _all_start_with_year(texts: pa.ChunkedArray) -> bool:
    return bool(pc.min_max(pc.find_substring(texts, "-")).as_py() == {"min": 4, "max": 4})


def _at_time(day: datetime, time: str) -> datetime | None:
    if not (parts := _TIME.fullmatch(time)):
        return None
    hour, rest, half, zone = parts.groups("")
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour)
    offset = "Z" if zone in ("z", "utc") else zone
    moment = datetime.fromisoformat(f"{day.date()}T{hours:02}{rest}{offset}")
    return moment.astimezone(UTC).replace(tzinfo=None) if zone else moment
