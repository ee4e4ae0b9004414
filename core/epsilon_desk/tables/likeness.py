"""How much a row is like the records around it. This only ever leads to a question."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from epsilon_desk.tables.cells import Row
from epsilon_desk.tables.dates import is_date
from epsilon_desk.tables.missing import is_missing
from epsilon_desk.tables.numbers import is_number

_SAMPLE = 25
_DIGITS = re.compile(r"\d+")
# "£000" would otherwise be a number.
_THOUSANDS = re.compile(r"\(?\D{1,4}000s?\)?")
_YEAR = re.compile(r"(19|20)\d\d")
_WORDS_IN_A_CODE = 3
_WORDS_IN_PROSE = 4


class Kind(Enum):
    NUMBER = auto()
    DATE = auto()
    CODE = auto()
    WORD = auto()


def kind_of(cell: str) -> Kind:
    if _THOUSANDS.fullmatch(cell) and not cell[0].isalpha():
        return Kind.WORD
    if is_number(cell):
        return Kind.NUMBER
    if is_date(cell):
        return Kind.DATE
    is_code = "@" in cell or _DIGITS.search(cell)
    return Kind.CODE if is_code and len(cell.split()) <= _WORDS_IN_A_CODE else Kind.WORD


def is_word(cell: str) -> bool:
    """As a heading is."""
    return kind_of(cell) in (Kind.CODE, Kind.WORD)


def is_year(cell: str | None) -> bool:
    return bool(_YEAR.fullmatch(cell or ""))


def is_all_words(row: Row) -> bool:
    return all(is_word(cell) for cell in row if cell)


def filled(row: Row) -> int:
    return sum(map(bool, row))


@dataclass(frozen=True)
class ColumnProfile:
    """What one column holds in the sampled records."""

    cells: Sequence[str]

    @cached_property
    def kind(self) -> Kind | None:
        sample = self.cells[:_SAMPLE]
        counts = Counter(map(kind_of, sample))
        return next((kind for kind, count in counts.items() if 2 * count > len(sample)), None)

    def vote(self, cell: str | None) -> int:
        """Above 0 if the cell belongs in this column, and below if it does not."""
        if not cell or is_missing(cell):
            return 0
        if cell in self.cells:
            return 1
        if self._is_prose(cell):
            return -2
        if self.kind in (None, Kind.WORD):
            return 0
        if (kind := kind_of(cell)) is Kind.CODE is self.kind:
            return int(_shape(cell) in map(_shape, self.cells))
        if kind is self.kind:
            return 1
        return 0 if (self.kind, kind) == (Kind.CODE, Kind.NUMBER) else -1

    def _is_prose(self, cell: str) -> bool:
        longest = max((len(each.split()) for each in self.cells), default=0)
        is_long = len(cell.split()) >= max(_WORDS_IN_PROSE, 2 * longest)
        return bool(self.cells) and (is_long or cell.endswith(":") or cell.startswith("©"))


def profiles_of(records: Iterable[Row], width: int) -> list[ColumnProfile]:
    columns = list(zip(*records, strict=True)) or [()] * width
    return [
        ColumnProfile([cell for cell in each if cell and not is_missing(cell)]) for each in columns
    ]


def likeness(row: Row, profiles: Sequence[ColumnProfile]) -> int:
    """Above 0 for a row that is like the records, and below for one that is unlike them."""
    return sum(map(ColumnProfile.vote, profiles, row))


def _shape(code: str) -> str:
    return "@" if "@" in code else _DIGITS.sub("9", code)
