"""A number stored in a workbook, spelled as its cell's format shows it.

Each spelling is a pair: the text, and the digits that numbers are read from. See `Cells`.
"""

import re
from collections.abc import Callable
from datetime import datetime, time, timedelta
from decimal import Decimal
from functools import partial

from epsilon_desk.tables.dates import EXCEL_DAY_ZERO

Spellings = tuple[str, str]

# Quoted or escaped text, padding, and a colour, condition or locale in brackets.
_NOT_CODES = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]]*\]|general')
_PADDED = re.compile(r"00+(\\?-0+)*")
_SECONDS_IN_A_DAY = 86_400
# Under a format that shows only the time, a larger number is a moment and not a span.
_LONGEST_SPAN_IN_DAYS = 1000


def speller(style: str, day_zero: datetime) -> Callable[[str], Spellings]:
    """What spells a stored number under this format."""
    codes = _NOT_CODES.sub("", style.lower()).partition(";")[0]
    if "%" in codes:
        return _percentage
    if re.search(r"\[[hms]", codes) or (re.search("[hs]", codes) and not re.search("[dy]", codes)):
        return partial(_time, codes, day_zero)
    if re.search("[dmy]", codes):
        return partial(_date, day_zero)
    return partial(_padded, style.count("0")) if _PADDED.fullmatch(style) else _plain


def duration_spellings(seconds: float, unit: int = 3600) -> Spellings:
    """As on a clock, such as 37:30:00. Its digits count the `unit`, which is given in seconds."""
    minutes, rest = divmod(round(abs(seconds)), 60)
    clock = f"{minutes // 60:02}:{minutes % 60:02}" if unit == 3600 else f"{minutes:02}"
    return f"{'-' if seconds < 0 else ''}{clock}:{rest:02}", _plain(repr(seconds / unit))[1]


def without_mark(digits: str) -> str:
    """A number that reads the same in either format: 1.5 is "15e-1"."""
    whole, _, part = f"{Decimal(digits):f}".partition(".")
    return f"{int(whole + part)}e-{len(part)}" if part else whole


def _plain(stored: str, power: int = 0) -> Spellings:
    if stored.isdecimal() and not power:
        return (text := str(int(stored))), text
    # Excel shows 15 digits. The rest are round-off: 0.30000000000000004.
    text = f"{Decimal(f'{float(stored):.15g}').scaleb(power).normalize():f}"
    return text, without_mark(text)


def _percentage(stored: str) -> Spellings:
    text, digits = _plain(stored, 2)
    return f"{text}%", f"{digits}%"


def _padded(width: int, stored: str) -> Spellings:
    text, digits = _plain(stored)
    return (text.zfill(width),) * 2 if text.isdecimal() else (text, digits)


def _date(day_zero: datetime, stored: str) -> Spellings:
    days = float(stored)
    is_before_false_leap_day = day_zero == EXCEL_DAY_ZERO and days < 60
    try:
        moment = day_zero + timedelta(
            days=is_before_false_leap_day, milliseconds=round(days * _SECONDS_IN_A_DAY * 1000)
        )
    except OverflowError:
        return _plain(stored)
    text = str(moment.date() if moment.time() == time() else moment)
    # Less than a day is no date: Excel shows it as 0 January 1900.
    return (text, text) if days >= 1 else _plain(stored)


def _time(codes: str, day_zero: datetime, stored: str) -> Spellings:
    """A span counts in the first unit that its format shows: hours in h:mm, minutes in mm:ss."""
    days, is_span = float(stored), "[" in codes
    if not is_span and days > _LONGEST_SPAN_IN_DAYS:
        return _date(day_zero, stored)
    unit = 3600 if "h" in codes else 60 if "m" in codes else 1
    text, digits = duration_spellings(round(days * _SECONDS_IN_A_DAY, 3), unit)
    return text, digits if is_span else text
