"""Field descriptions: a label, a line of help, a unit and a range, stated once.

A description sits in a field's `Annotated` type. Pydantic runs its check, the dashboard builds
the field's control from it, and reports take the unit and basis from it.
"""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import REPORT_DIGITS, Basis, exact, round_up
from epsilon_desk.foundation.wording import listed, number, plain_digits, quoted, read_number

_FRACTION_OR_THOUSANDS = re.compile(r"([+-]?[1-9]\d{0,2})([.,])(\d{3})")
# δ is often given as 1/48,000, or as one in a million.
_ODDS = re.compile(r"([^/]+?)(?:/|\s+(?:in|out of)\s+)([^/]+)", re.IGNORECASE)
_ONE = re.compile(r"^(?:one|a)\b", re.IGNORECASE)
_STOPS_IN_A_DECADE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)
# Or a wide range's stops would lie closer together than a finger can aim.
_FEW_STOPS, _WIDE_RANGE = (1, 1.5, 2, 3, 5, 7), 10_000
_WRITTEN = re.compile(r"[0-9]{1,20}(\.[0-9]{1,30})?")


@dataclass(frozen=True, eq=False)
class Field(ABC):
    label: str
    help: str = ""
    _: KW_ONLY
    unit: str = ""
    basis: Basis = Basis.INPUT
    optional: bool = False

    @abstractmethod
    def check(self, value: object) -> object:
        """The value to keep, or an InputError that names this field."""

    def _refusal(self, expected: str, value: object) -> InputError:
        found = "empty" if value is None else quoted(value)
        return InputError(f"“{self.label}” must be {expected}, not {found}.")

    def __get_pydantic_core_schema__(self, kind: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        def check(value: object) -> object:
            return None if value is None and self.optional else self.check(value)

        return core_schema.no_info_before_validator_function(check, handler(kind))


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Field):
    """`slider` is the part of the range that a slider covers; the rest can be typed.

    We write 1.154 and 1,154. Each means the other abroad, so the unlikely one is asked about:
    the dot, unless the value is `usually_small`. `when_empty` says what no value means, and
    `when_too_high` adds to the refusal of one above the range.
    """

    low: float
    high: float
    whole: bool = False
    or_zero: bool = False
    usually_small: bool = False
    slider: tuple[float, float] | None = None
    linear_step: float | None = None
    when_empty: str = ""
    when_too_high: str = ""

    @property
    def _expected(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        zero = "0 or " if self.or_zero else ""
        return f"{zero}{kind} from {number(self.low)} to {number(self.high)}"

    @cached_property
    def stops(self) -> tuple[float, ...]:
        """Round numbers across the slider's range, about evenly spaced on its scale."""
        low, high = self.slider or (self.low, self.high)
        if step := self.linear_step:
            return tuple(low + step * index for index in range(int((high - low) / step) + 1))
        decades = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
        firsts = _FEW_STOPS if high / low > _WIDE_RANGE else _STOPS_IN_A_DECADE
        stops = (float(f"{first}e{decade}") for decade in decades for first in firsts)
        return tuple(
            stop for stop in stops if low <= stop <= high and (stop.is_integer() or not self.whole)
        )

    def stops_with(self, value: float | None) -> list[float]:
        """A typed value is a stop too, for as long as the slider rests on it."""
        return sorted({*self.stops, *([] if value is None else [value])})

    def check(self, value: object) -> float | str:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self._refusal(self._expected, value)
        in_range = self.low <= value <= self.high or (self.or_zero and value == 0)
        if not in_range or (self.whole and value != int(value)):
            refusal = self._refusal(self._expected, number(value))
            advice = self.when_too_high if value > self.high else ""
            raise InputError(f"{refusal} {advice}".strip())
        return value

    def read(self, typed: str) -> float | str | None:
        """The number in a text box, which may carry the unit or a currency sign."""
        letters = (each for each in typed if unicodedata.category(each) != "Sc")
        text = "".join(letters).strip().removesuffix(self.unit).strip()
        if typed.strip().lower() in ("", self.when_empty):
            return None
        if self.high < 1 and (odds := _ODDS.fullmatch(text)):
            above, below = (read_number(_ONE.sub("1 ", each)) for each in odds.groups())
            if 0 <= above <= below != 0:
                return round_up(exact(above) / exact(below), REPORT_DIGITS)
        value = read_number(text)
        if parts := _FRACTION_OR_THOUSANDS.fullmatch(text):
            before, mark, after = parts.groups()
            thousands, fraction = float(before + after), float(f"{before}.{after}")
            if mark == ("," if self.usually_small else ".") and self.low <= thousands <= self.high:
                raise InputError(
                    f"{quoted(text)} could mean {number(thousands)} or {number(fraction)}. "
                    f"Type {before}{after} for the first, or {before}.{after}0 for the second."
                )
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Written(Number):
    """Someone else's number, kept as text: "2" may be 2.4 rounded, but "2.0" cannot be."""

    def check(self, value: object) -> str:
        if isinstance(value, str) and _WRITTEN.fullmatch(value):
            super().check(float(value))
            return value
        return f"{Decimal(str(super().check(value))).normalize():f}"

    def read(self, typed: str) -> str | None:
        if (value := super().read(typed)) is None:
            return None
        super().check(value)  # First, since 1e-999999 would take a million digits to write out.
        return f"{Decimal(plain_digits(typed)):f}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Exact(Number):
    """A number that will be added up exactly, so none of its digits may be dropped."""

    def read(self, typed: str) -> float | str | None:
        value = super().read(typed)
        if value is not None and not _ODDS.fullmatch(typed):
            plain = plain_digits(typed)
            if len(plain.partition("e")[2]) > 5 or Decimal(plain) != Decimal(str(value)):
                raise InputError(f"{quoted(typed)} has too many digits. Up to 15 are kept exactly.")
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Field):
    longest: int
    may_be_blank: bool = False
    multiline: bool = False

    def check(self, value: object) -> str:
        if not isinstance(value, str):
            raise self._refusal("text", value)
        text = value.replace("\r\n", "\n").strip()
        if not text and not self.may_be_blank:
            raise InputError(f"“{self.label}” cannot be empty.")
        if len(text) > self.longest:
            raise InputError(
                f"“{self.label}” has {len(text):,} characters; the limit is {self.longest:,}."
            )
        allowed = "\t\n" if self.multiline else "\t"
        if any(unicodedata.category(c) in ("Cc", "Cs") and c not in allowed for c in text):
            raise InputError(f"“{self.label}” holds a line break or a character that is not text.")
        return text


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Field):
    """`options` maps each stored value to the words shown for it."""

    options: Mapping[str, str]

    def check(self, value: object) -> object:
        if not isinstance(value, str) or value not in self.options:
            few = len(self.options) <= 6
            raise self._refusal(listed(list(self.options), "or") if few else "on the list", value)
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Choices(Choice):
    most: int

    def check(self, value: object) -> object:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise self._refusal(f"a list of at most {self.most} choices", value)
        return tuple(dict.fromkeys(Choice.check(self, each) for each in value))


@dataclass(frozen=True, eq=False)
class Switch(Field):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self._refusal("true or false", value)
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Day(Field):
    first: date
    last: date

    def check(self, value: object) -> date:
        refusal = self._refusal(f"a date, year first, from {self.first} to {self.last}", value)
        try:
            day = date.fromisoformat(str(value))
        except ValueError:
            raise refusal from None
        if not self.first <= day <= self.last:
            raise refusal
        return day


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows(Field):
    """A short table. `noun` is what one row is called; no two rows share a `key`."""

    noun: str
    most: int
    key: str = "name"

    @property
    def limit_text(self) -> str:
        return f"A scenario holds at most {self.most} {self.noun}s."

    def check(self, value: object) -> object:
        if not isinstance(value, list | tuple):
            raise self._refusal("a list", value)
        if len(value) > self.most:
            raise InputError(self.limit_text)
        return value
