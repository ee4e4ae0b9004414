"""Numbers as a lawyer would write them: "1,200 people", "2.4 hours", "$599.15"."""

import math
import re
import unicodedata
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import SCREEN_DIGITS, Real, exact, round_down, round_up
from epsilon_desk.foundation.numerals import digits_of

# Each unit's length in days, and the number of days from which it is used.
_TIME_UNITS = (
    ("year", Fraction(365), Fraction(730)),
    ("day", Fraction(1), Fraction(1)),
    ("hour", Fraction(1, 24), Fraction(1, 24)),
    ("minute", Fraction(1, 1440), Fraction(1, 1440)),
    ("second", Fraction(1, 86400), Fraction(0)),
)
_ROWS_NAMED = 5
_POWERS = {"thousand": "e3", "million": "e6", "billion": "e9", "trillion": "e12"}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻−\N{EN DASH}", "0123456789+---")
_POWER_OF_TEN = re.compile(
    r"(?:(?P<factor>[\d.,]+)[×x*·⋅])?10"
    r"(?:(?:\^|\*\*)[({]?(?P<typed>[-−\N{EN DASH}+]?\d+)[)}]?|(?P<raised>[⁺⁻]?[⁰¹²³⁴-⁹]+))"
)


def number(value: float | Decimal) -> str:
    """Every digit of `value`, with thousands separated."""
    decimal = Decimal(str(value)).normalize()
    if not decimal:
        return "0"
    return f"{decimal:,f}" if -7 <= decimal.adjusted() <= 15 else f"{decimal:e}"


def up(value: Real, limit: float | None = None, digits: int = SCREEN_DIGITS) -> str:
    """A cost, rounded up, but not past a `limit` that it really keeps."""
    rounded = round_up(value, digits)
    return number(
        limit if limit is not None and exact(value) <= exact(limit) < rounded else rounded
    )


def down(value: Real, target: float | None = None) -> str:
    """An allowance, rounded down, but not below a `target` that it really meets."""
    rounded = round_down(value)
    return number(
        target if target is not None and rounded < exact(target) <= exact(value) else rounded
    )


def read_number(typed: str) -> float:
    """Read what `number` writes, and also "1 200", "0,5", "1e-5", "2 × 10⁻⁵" and "5 million"."""
    return float(plain_digits(typed))


def plain_digits(typed: str) -> str:
    """A typed number as Python writes one, with the zeros at its end kept."""
    text = "".join(typed.split()).lower()
    if power := _POWER_OF_TEN.fullmatch(text):
        text = f"{power['factor'] or 1}e{(power['typed'] or power['raised']).translate(_RAISED)}"
    word = next((each for each in _POWERS if text.endswith(each)), "")
    text = text.removesuffix(word) + _POWERS.get(word, "")
    # No format is declared here, so a comma is a decimal mark only where nothing else reads it.
    digits = digits_of(text, "point") or (None if "." in text else digits_of(text, "comma"))
    if not digits or "%" in text or not math.isfinite(float(digits)):
        raise InputError(f"{quoted(typed)} is not a number. Type digits only, as in 1,200 or 0.5.")
    return digits


def total_text(epsilon: Real, delta: Real) -> str:
    return f"ε = {up(epsilon)} with δ = {up(delta)}"


def is_currency(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"


def amount(digits: str, unit: str) -> str:
    """A written number with its unit: "$200", "5%", "200 kg"."""
    if is_currency(unit):
        sign, size = ("-", digits[1:]) if digits.startswith("-") else ("", digits)
        last_cent = "0" if size[-2:-1] == "." else ""
        return f"{sign}{unit}{size}{last_cent}"
    return f"{digits}{unit}" if unit in ("", "%") else f"{digits} {unit}"


def amount_up(value: Real, unit: str, limit: float | None = None) -> str:
    """A cost with its unit, rounded up. Hundreds keep their cents: "$599.15"."""
    return amount(up(value, limit, SCREEN_DIGITS + (100 <= value < 1000)), unit)


def counted(count: float, one: str, many: str = "") -> str:
    """A count with its noun: "1 query", "2 queries"."""
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def people(count: int) -> str:
    return counted(count, "person", "people")


def queries(count: int) -> str:
    return counted(count, "query", "queries")


def time_unit(days: Real) -> tuple[str, Fraction]:
    """The unit that suits a span of time, and that unit's length in days."""
    return next((name, length) for name, length, start in _TIME_UNITS if exact(days) >= start)


def duration(days: Real) -> str:
    """A span of time, rounded down: "2.4 hours", not 0.1 days."""
    name, length = time_unit(days)
    return counted(round_down(exact(days) / length, 3), name)


def calendar_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def short_day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """Words in running text: "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def rows_text(numbers: Collection[int]) -> str:
    """Such as "row 7", or "rows 7, 9 and 12"."""
    named = [f"{each:,}" for each in islice(numbers, _ROWS_NAMED)]
    more = [f"{len(numbers) - _ROWS_NAMED:,} more"] if len(numbers) > _ROWS_NAMED else []
    return f"{'rows' if len(numbers) > 1 else 'row'} {listed(named + more)}"


def sentence_case(words: str) -> str:
    """With a capital first letter, and the rest as it is: "DP-SGD", not "Dp-sgd"."""
    return words[:1].upper() + words[1:]


def quoted(value: object, longest: int = 60) -> str:
    """Someone's text inside a message: in quotation marks, printable, and never endless."""
    text = str(value)
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:longest])
    return f"“{shown}{'…' if len(text) > longest else ''}”"


def plain_key(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
