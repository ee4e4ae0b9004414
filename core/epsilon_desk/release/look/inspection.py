"""What a plan makes of a file's rows: its questions, its remarks, and a few rows as understood."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from epsilon_desk.foundation.wording import counted, listed, number, quoted, rows_text
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.groups import NONE
from epsilon_desk.release.look.about_encoding import questions_about_encoding
from epsilon_desk.release.look.about_groups import questions_about_groups
from epsilon_desk.release.look.about_people import questions_about_people, questions_about_repeats
from epsilon_desk.release.look.about_ranges import questions_about_ranges
from epsilon_desk.release.look.about_values import questions_about_values, unreadable
from epsilon_desk.release.look.asking import share
from epsilon_desk.release.plan import OTHERS, Measure, Plan
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.tables.arrays import Mask, as_mask, count_true, matching
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.questions import Question
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.records import Records

_ROWS_SHOWN = 5
_GROUPS_NAMED = 5


@dataclass(frozen=True)
class Inspection:
    """`unit` is who the budget protects."""

    records: Records
    plan: Plan
    unit: str
    rows: PlacedRows

    @classmethod
    def of(cls, reading: Reading, plan: Plan, unit: str) -> "Inspection":
        """Raises an OpenQuestionError while the file itself leaves something open."""
        reading.require_layout()
        numbers = {each.column for each in plan.measured}
        numbers |= {each.column for each in plan.groupings if each.kind == "bands"}
        for name in plan.columns():
            reading.require_column(name, holds_numbers=name in numbers)
        return cls(reading.records, plan, unit, PlacedRows.of(reading.records, plan))

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """In the order in which to ask them. One that assumes an answer does not stop a command."""
        records, plan, rows = self.records, self.plan, self.rows
        return (
            *(questions_about_encoding(records, plan) if records.guessed_encoding else ()),
            *self._questions_about_columns(),
            *(
                questions_about_people(records, plan, rows)
                if plan.person
                else questions_about_repeats(records, plan, self.unit)
            ),
        )

    def _questions_about_columns(self) -> Iterator[Question]:
        for grouping, places in zip(self.plan.groupings, self.rows.listed, strict=True):
            ask = questions_about_groups if grouping.kind == "groups" else questions_about_ranges
            yield from ask(self.records, self.plan, grouping, places)
        for measure in self.plan.measured:
            yield from questions_about_values(self.records, self.plan, self.rows, measure)

    @cached_property
    def capped_share(self) -> float:
        """Of the rows that would otherwise count."""
        used = np.count_nonzero(self.rows.are_used)
        return float(1 - self._weights.sum() / used) if used else 0

    @cached_property
    def _weights(self) -> Values:
        rows = self.rows
        return rows.weights(self.plan.cap) if self.plan.person else rows.are_used.astype(float)

    @property
    def about_cap(self) -> str:
        if not self.capped_share:
            return ""
        return (
            f"Each {quoted(self.plan.person)} counts as {counted(self.plan.cap, 'row')} at most. "
            f"That cap removes {share(self.capped_share, 1)} of the rows, so counts and sums will "
            "be low, and a mean gives less weight to those with many rows."
        )

    @cached_property
    def about_empty_groups(self) -> str:
        """Most likely a slip in typing, which would waste the budget."""
        empty = [
            quoted(grouping.listed[at], 30)
            for grouping, places in zip(self.plan.groupings, self.rows.listed, strict=True)
            if grouping.kind == "groups"
            for at in np.flatnonzero(
                np.bincount(places + 1, minlength=len(grouping.listed) + 1)[1:] == 0
            )
        ]
        if not empty:
            return ""
        return (
            f"No row is in {listed(empty[:_GROUPS_NAMED], 'or')}. Correct a misspelling, but keep "
            "a group that is really empty: leaving it out would tell that it is."
        )

    @cached_property
    def remarks(self) -> tuple[str, ...]:
        """On the rows that will not be used as they stand. They quote no cell."""
        numbers = self.records.numbers
        return tuple(
            f"{what}: {rows_text(numbers[found])}"
            + (f" ({found.sum():,} of {len(numbers):,})." if found.sum() > 1 else ".")
            for found, what in self._exceptions
        )

    def sample(self, *, may_quote: bool = False) -> list[list[str]]:
        """A heading, then the first and last rows and the first of each exception.

        It never has an identifier. A command, whose messages may be kept, may not quote any cell.
        """

        def beside_cell(column: str, at: int, understood: str) -> str:
            cell = self.records.column(column).text[at].as_py() if may_quote else None
            is_same = not cell or cell.replace(",", "") == understood.replace(",", "")
            return understood if is_same else f"{quoted(cell, 24)} → {understood}"

        plan, rows, count = self.plan, self.rows, len(self.records)
        exceptions = (int(found.argmax()) for found, _ in self._exceptions)
        wanted = dict.fromkeys([0, count - 1, *exceptions, *range(_ROWS_SHOWN)])
        places = sorted([each for each in wanted if 0 <= each < count][:_ROWS_SHOWN])
        columns = [("Row", [f"{self.records.numbers[at]:,}" for at in places])]
        if plan.person:
            columns.append((plan.person, [self._person(rows.people[at]) for at in places]))
        for grouping, listed_at in zip(plan.groupings, rows.listed, strict=True):
            name, labels = (
                grouping.column,
                (*grouping.listed, OTHERS if grouping.has_others else "not listed"),
            )
            columns.append((name, [beside_cell(name, at, labels[listed_at[at]]) for at in places]))
        for measure in plan.measured:
            name, values = measure.column, rows.values[measure.column]
            columns.append(
                (name, [beside_cell(name, at, _value(values[at], measure)) for at in places])
            )
        columns.append(("Counts as", [_weight(float(self._weights[at])) for at in places]))
        return [list(row) for row in zip(*([name, *cells] for name, cells in columns), strict=True)]

    @cached_property
    def _exceptions(self) -> list[tuple[Mask, str]]:
        plan, rows = self.plan, self.rows
        found = [each for measure in plan.measured for each in self._exceptions_in(measure)]
        for grouping, places in zip(plan.groupings, rows.listed, strict=True):
            what = f"Counted as “{OTHERS}”" if grouping.has_others else "Left out"
            cause = f"{quoted(grouping.column)} is in none of your {grouping.kind}"
            found.append((places == NONE, f"{what}, since {cause}"))
        found.append(
            (rows.cells != rows.places, "Left out, since their cell is declared impossible")
        )
        found.append((rows.people == NONE, f"Left out, with no {quoted(plan.person)}"))
        return [(mask, what) for mask, what in found if mask.any()]

    def _exceptions_in(self, measure: Measure) -> Iterator[tuple[Mask, str]]:
        column, texts = quoted(measure.column), self.records.column(measure.column).text
        values, (low, high) = self.rows.values[measure.column], measure.span
        form = f"{column} is not a number written as {MARKS[self.plan.decimal]}"
        yield unreadable(self.records, self.rows, measure), f"Taken as missing, since {form}"
        if count_true(is_dash := pc.equal(texts, "-")):
            dashes = f"Taken as missing, not as zero, since {column} is a dash"
            yield as_mask(is_dash) & np.isnan(values), dashes
        is_clock = as_mask(matching(texts, r".*\d:\d\d.*", ":")) & ~np.isnan(values)
        yield is_clock, "Read as a length of time, with 7:30 as 7.5"
        of = f" of {column}" if len(self.plan.measured) > 1 else ""
        yield (values < low) | (values > high), f"Cut to the bounds{of}"

    def _person(self, code: int) -> str:
        return "missing" if code == NONE else f"{self.unit} {code + 1:,}"


def _value(value: float, measure: Measure) -> str:
    if np.isnan(value):
        return "missing"
    read, used = (number(float(f"{each:.12g}")) for each in (value, np.clip(value, *measure.span)))
    return read if read == used else f"{read}, cut to {used}"


def _weight(weight: float) -> str:
    return "left out" if not weight else "1 row" if weight == 1 else f"{weight:.2g} of a row"
