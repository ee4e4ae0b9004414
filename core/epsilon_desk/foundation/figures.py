"""Reported numbers: where each came from, and rounding that errs on the safe side."""

from dataclasses import dataclass
from datetime import date
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal, Inexact
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

Real = float | Fraction
Value = float | Decimal | str | date | None

SCREEN_DIGITS = 4
REPORT_DIGITS = 6
_FLOAT_DIGITS = 15


class Basis(StrEnum):
    """Where a figure came from."""

    INPUT = "input"
    COMPUTED = "computed"
    MEASURED = "measured"
    PUBLISHED = "published"
    ASSUMED = "assumed"


@dataclass(frozen=True)
class Figure:
    """One line of a report. A value of None means that there is no such figure."""

    item: str
    value: Value
    unit: str = ""
    basis: Basis = Basis.COMPUTED
    # A value of the worked example, or an aside that is worked out from the example alone.
    is_example: bool = False


def cost(item: str, value: Real | None, unit: str = "") -> Figure:
    """A computed figure that must not look smaller than it is: an ε, noise, an error."""
    return Figure(item, None if value is None else round_up(value, REPORT_DIGITS), unit)


def allowance(item: str, value: Real | None, unit: str = "") -> Figure:
    """A computed figure that must not look larger than it is: time left, throughput."""
    return Figure(item, None if value is None else round_down(value, REPORT_DIGITS), unit)


def exact(value: Real) -> Fraction:
    """The decimal that was typed, not its binary neighbour: three times 0.1 is 0.3."""
    return value if isinstance(value, Fraction) else _as_typed(value)


@lru_cache(maxsize=1024, typed=True)
def _as_typed(value: float) -> Fraction:
    return Fraction(str(value))


def decimal(value: Fraction) -> Decimal:
    """Every digit of a sum of decimals. Raises if there is no end to them."""
    return Context(prec=100, traps=[Inexact]).divide(value.numerator, value.denominator)


def round_up(value: Real, digits: int = SCREEN_DIGITS) -> float:
    """Round up to `digits` significant digits, keeping every digit before the point."""
    return _rounded(exact(value), digits, ROUND_CEILING)


def round_down(value: Real, digits: int = SCREEN_DIGITS) -> float:
    """Round down to `digits` significant digits, keeping every digit before the point."""
    return _rounded(exact(value), digits, ROUND_FLOOR)


def _rounded(value: Fraction, digits: int, direction: str) -> float:
    whole_digits = min(len(str(abs(int(value)))), _FLOAT_DIGITS)
    context = Context(prec=max(digits, whole_digits), rounding=direction)
    return float(context.divide(value.numerator, value.denominator))
