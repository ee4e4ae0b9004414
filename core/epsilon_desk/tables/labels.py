"""What each row's own cells say about it. Nothing here depends on any other record."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.tables.arrays import (
    Mask,
    as_mask,
    holds_only,
    matching,
    may_contain,
    side_by_side,
)
from epsilon_desk.tables.cells import Cells, Grid, Row
from epsilon_desk.tables.identifiers import heading_words, is_identifying
from epsilon_desk.tables.missing import present_words

TOTAL = r"(?i:(grand |overall |sub-? ?)?totals?:?)"
OTHER_WORDS_FOR_TOTAL = (
    r"(?i:totals? (\(.*\)|all.*|général|general|spent|used|to date|so far|epsilon|ε|\d{4})|sum"
    r"|summe|gesamt(summe|ergebnis)?|totaal|totale|totalt|razem|zwischensumme|sous-total) ?:?"
)
# These prove less: "Total Rewards" is a department, "Payroll total" a report, "Average" a rating.
STARTS_WITH_TOTAL = r"(?i:(grand |sub-? ?)?totals?\W.*|overall:?)"
ENDS_WITH_TOTAL = r"(?i:.* (sub)?totals? ?:?)"
MEAN = r"(?i:(average|mean|avg)(\W.*)?)"
COUNT = r"(?i:((head|row |record )?count|number of .*|rows|records) ?:?)"
MAYBE_TOTAL = (
    r"(?i:(all|everyone|sum|summe|gesamt|somme|suma|celkem|yhteensä)(\W.*)?|.*ergebnis|[合小総]計)"
)
STATISTIC = rf"{MEAN}|(?i:(median|minimum|maximum|standard deviation|std\W*dev)(\W.*)?|all)"
_LABELS = (TOTAL, OTHER_WORDS_FOR_TOTAL, STARTS_WITH_TOTAL, ENDS_WITH_TOTAL, STATISTIC, COUNT)
_ANY_LABEL = "|".join((*_LABELS, MAYBE_TOTAL))
_RULE = r"[-=_]{3,}"
_REMARK = (
    r"(?i:[*`].*|#(\D.*)?|(sources?|notes?|generated|exported|printed|confidential|end of)\W.*"
    r"|page \d.*|totals?:.+)"
)
# Under such a heading, "Total" cannot be an ordinary value.
_PERIOD = re.compile(r"\b(date|day|week|month|quarter|year|period)\b")


@dataclass(frozen=True)
class Labels:
    """`first` has each row's first cell that is not empty. Every mask is within `is_body`."""

    grid: Grid
    headings: Row
    first: pa.ChunkedArray
    is_body: Mask

    def first_says(self, pattern: str) -> Mask:
        found = self._first_is_label.copy()
        if found.any():
            found[found.copy()] = as_mask(matching(self.first.filter(found), pattern))
        return found

    def identifier_says(self, pattern: str) -> Mask:
        """For a pattern with "total" in it."""
        return self._says_total(pattern, is_identifying)

    @cached_property
    def any_says_total(self) -> Mask:
        return self._says_total(TOTAL, lambda _: True)

    @cached_property
    def is_no_record(self) -> Mask:
        """Marked as a total by the workbook, a remark or rule, or a cell far from the table."""
        found = self.first_says(_RULE)
        if found.any():
            found &= ~self._any(
                as_mask(matching(each.text, r".*[\pL\pN].*")) for each in self.grid.columns
            )
        found |= self._is_beside_table
        if len(marked := self.grid.layout.total_rows):
            found |= np.isin(self.grid.row_numbers, marked)
        if (remarks := self.first_says(_REMARK)).any():
            found |= remarks & (self._gaps >= max(len(self._headed) - 1, 1))
        return found & self.is_body

    @cached_property
    def is_surely_total(self) -> Mask:
        """It says "Total" where a name should be, or before nothing but gaps and numbers."""
        is_bare = self.first_says(TOTAL) & self.has_gaps
        if is_bare.any():
            words = (
                matching(each.text.filter(is_bare), r".*\pL\pL.*") for each in self.grid.columns
            )
            is_bare[is_bare.copy()] = sum(map(as_mask, words)) == 1
        return is_bare | self.identifier_says(TOTAL)

    @cached_property
    def is_named(self) -> Mask:
        """A row that says who it is about is a record, even if a knee replacement was "Total"."""
        is_named = self._any(as_mask(each.is_valid()) for each in self._identifiers)
        is_named &= ~self._says_total(TOTAL, lambda each: _PERIOD.search(heading_words(each)))
        is_named &= ~self.identifier_says(f"{TOTAL}|{STARTS_WITH_TOTAL}|{ENDS_WITH_TOTAL}")
        # Beside another identifier, "Sum" is a surname.
        if (is_label := self.first_says(_ANY_LABEL)).any():
            is_label &= ~self._any(
                as_mask(each.is_valid()) & ~as_mask(matching(each, _ANY_LABEL))
                for each in self._identifiers
            )
        return is_named & ~is_label

    @cached_property
    def is_nameless(self) -> Mask:
        """Without an identifier or, where no column is one, without a first cell."""
        keys = self._identifiers or self._headed[:1]
        found = self.is_body & bool(keys)
        for each in keys:
            if found.any():
                found[self._start :] &= as_mask(present_words(each[self._start :]).is_null())
        return found

    @property
    def has_gaps(self) -> Mask:
        return self._gaps > 0

    @cached_property
    def _first_is_label(self) -> Mask:
        """One search for them all, which is all that most files need."""
        if holds_only(self.first[self._start :], ".", "9"):
            return np.zeros_like(self.is_body)
        return as_mask(matching(self.first, f"{_ANY_LABEL}|{_REMARK}|{_RULE}")) & self.is_body

    @property
    def _is_beside_table(self) -> Mask:
        numbers = self.grid.column_numbers
        headed = [number for number, text in zip(numbers, self.headings, strict=True) if text]
        near = [
            each.text
            for each, number in zip(self.grid.columns, numbers, strict=True)
            if not headed or headed[0] - 1 <= number <= headed[-1] + 1
        ]
        if len(near) == len(numbers):
            return np.zeros_like(self.is_body)
        return as_mask(pc.coalesce(*near).is_null())

    @cached_property
    def _gaps(self) -> NDArray[np.int16]:
        gaps = np.zeros(len(self.is_body), np.int16)
        for each in self._headed:
            if each.null_count:
                gaps += as_mask(each.is_null())
        return gaps

    @cached_property
    def _headed(self) -> Sequence[pa.ChunkedArray]:
        return [c.text for c, text in zip(self.grid.columns, self.headings, strict=True) if text]

    @cached_property
    def _identifiers(self) -> Sequence[pa.ChunkedArray]:
        named = zip(self._headed, filter(None, self.headings), strict=True)
        return [cells for cells, heading in named if is_identifying(heading)]

    @cached_property
    def _start(self) -> int:
        return int(self.is_body.argmax())

    @cached_property
    def _mentioning_total(self) -> list[tuple[pa.ChunkedArray, str]]:
        """Those columns, with their headings. In most files there are none."""

        def mentions(cells: Cells) -> bool:
            body = cells.text[self._start :]
            return not holds_only(body, "-", "9") and may_contain(body, "(?i)total")

        found = zip(
            self.grid.columns, self.headings, side_by_side(mentions, self.grid.columns), strict=True
        )
        return [(cells.text, heading or "") for cells, heading, does in found if does]

    def _says_total(self, pattern: str, is_wanted: Callable[[str], object]) -> Mask:
        columns = (cells for cells, heading in self._mentioning_total if is_wanted(heading))
        return self._any(as_mask(matching(each, pattern)) for each in columns)

    def _any(self, masks: Iterable[Mask]) -> Mask:
        found = np.zeros_like(self.is_body)
        for each in masks:
            found |= each
        return found & self.is_body


def repeated_headings(grid: Grid, headings: Row, is_body: Mask) -> Mask:
    is_repeat = is_body & any(headings)
    first_column = grid.columns[0].text[int(is_body.argmax()) :]
    if (headings[0] or "")[:1].isalpha() and holds_only(first_column, "-", "9"):
        return np.zeros_like(is_body)
    for column, text in zip(grid.columns, headings, strict=True):
        if text and is_repeat.any():
            lower = pc.ascii_lower if text.isascii() else pc.utf8_lower  # Which is slow to start.
            is_repeat &= as_mask(pc.equal(pc.binary_length(column.text), len(text.encode())))
            alike = pc.equal(lower(column.text.filter(is_repeat)), lower(text))
            is_repeat[is_repeat.copy()] = as_mask(alike)
    return is_repeat
