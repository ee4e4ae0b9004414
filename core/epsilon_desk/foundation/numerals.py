"""The one grammar of numbers, for a typed value and for a spreadsheet's cell."""

import re
import unicodedata
from typing import Literal

DecimalMark = Literal["point", "comma"]

CURRENCY = re.compile(
    r"(?:US|CA?|AU?|NZ|HK|S|R|MX)?[$€£¥₹₩₽₺₪]"
    r"|USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|INR|CNY|BRL|MXN|ZAR|kr\.?|zł|Kč"
)
_SAME_SIGNS = str.maketrans("−\N{EN DASH}\N{EM DASH}’", "---'")
_SIGNED = re.compile(r"\((?P<a>.+)\)|-(?P<b>.+)|(?P<c>.+)-|\+?(?P<positive>.+)")
# Excel's Accounting format writes zero as "$ -", and its German one as "-,-- €".
_ACCOUNTING_ZERO = re.compile(r"-+([.,]-+)?\?*")


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{thousands} '])(?:\d{{2,3}}(?P=gap))*\d{{3}}"
    return re.compile(
        rf"(?=[{decimal}]?\d)(?P<whole>{grouped}|\d*)(?:[{decimal}](?P<part>\d*))?"
        r"(?:[eE](?P<power>[+-]?\d{1,40}))? ?(?P<percent>%?)"
    )


_GRAMMARS = {"point": _grammar(".", ","), "comma": _grammar(",", ".")}


def digits_of(written: str, mark: DecimalMark) -> str | None:
    """The number as Python writes one, with every digit kept. None unless all of it is one.

    "$1,200.50" is "1200.50", "(5)" is "-5", and "12%" is "12e-2".
    """
    # Normalising would turn a superscript or a fraction into ordinary digits.
    if not written.isascii() and any(unicodedata.category(each) == "No" for each in written):
        return None
    plain = unicodedata.normalize("NFKC", written).translate(_SAME_SIGNS)
    text, is_money = CURRENCY.subn("", plain, count=1)
    if is_money and _ACCOUNTING_ZERO.fullmatch(text.strip()):
        return "0"
    signed = _SIGNED.fullmatch(text.strip())
    parts = signed and _GRAMMARS[mark].fullmatch(signed[signed.lastindex or 0].strip())
    if not signed or not parts:
        return None
    sign = "" if signed["positive"] else "-"
    whole = parts["whole"].replace(parts["gap"] or " ", "") or "0"
    fraction = f".{parts['part']}" if parts["part"] else ""
    power = int(parts["power"] or 0) - (2 if parts["percent"] else 0)
    return f"{sign}{whole}{fraction}e{power}" if power else f"{sign}{whole}{fraction}"
