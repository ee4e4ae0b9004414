"""Each row's cell, values and weight. What a person adds depends on their own rows alone."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa

from epsilon_desk.release.groups import NONE, Places, distinct, groups_of
from epsilon_desk.release.periods import periods_of
from epsilon_desk.release.plan import Grouping, Measure, Plan
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.table import CellLayout
from epsilon_desk.release.values import values_in
from epsilon_desk.tables.arrays import Mask, side_by_side
from epsilon_desk.tables.identifiers import code_keys, loose_keys
from epsilon_desk.tables.missing import present_words
from epsilon_desk.tables.records import Records

# From this share of the rows on, the cap moves a count by more than noise moves an unflagged one.
MUCH_CAPPED = 0.1


@dataclass(frozen=True)
class UsedRows:
    """Secret. Those that have a cell and a person."""

    cells: Places
    values: Mapping[str, Values]
    cap: int
    # Among how many rows each one's person shares the cap: at least the cap.
    sharing: Places

    def weighted(self, steps: Places) -> Places:
        """Rounded toward 0, so a person's weights add up to at most the cap, in any order."""
        if not len(steps) or self.sharing.max() == self.cap:
            return steps
        weighted: Places = np.sign(steps) * (np.abs(steps) * self.cap // self.sharing)
        return weighted


@dataclass(frozen=True)
class PlacedRows:
    """Secret. Each array has one item for each record."""

    # For each grouping, the place among those that are listed, or NONE.
    listed: tuple[Places, ...]
    # The place in the flat table, or NONE if it has none.
    places: Places
    # The same, but NONE in a cell that is declared impossible.
    cells: Places
    # By column. NaN where it is missing or unreadable.
    values: Mapping[str, Values]
    # The same number for all of one person's rows, or NONE if it names nobody.
    people: Places

    @classmethod
    def of(cls, records: Records, plan: Plan) -> "PlacedRows":
        readers: list[Callable[[], Any]] = [
            partial(_people, records, plan),
            *(partial(listed_places, records, each, plan) for each in plan.groupings),
            *(partial(_values, records, each, plan) for each in plan.measured),
        ]
        people, *read = side_by_side(operator.call, readers)
        listed, values = read[: len(plan.groupings)], read[len(plan.groupings) :]
        places = np.zeros(len(records), np.int64)
        for grouping, own in zip(plan.groupings, listed, strict=True):
            if grouping.has_others:
                own = np.where(own == NONE, len(grouping.listed), own)
            has_none = (own == NONE) | (places == NONE)
            places = places * len(grouping.labels) + own
            places[has_none] = NONE
        is_possible = CellLayout(plan).is_possible.ravel()
        cells = np.where(is_possible[places], places, NONE) if plan.impossible else places
        by_column = dict(zip((each.column for each in plan.measured), values, strict=True))
        return cls(tuple(listed), places, cells, by_column, people)

    @cached_property
    def are_used(self) -> Mask:
        is_used: Mask = (self.cells != NONE) & (self.people != NONE)
        return is_used

    def used(self, contribution_cap: int) -> UsedRows:
        kept = slice(None) if self.are_used.all() else self.are_used
        people, values = self.people[kept], {name: each[kept] for name, each in self.values.items()}
        sharing = np.maximum(np.bincount(people), contribution_cap)[people]
        return UsedRows(self.cells[kept], values, contribution_cap, sharing)

    def weights(self, contribution_cap: int) -> Values:
        """0 for a row that is not used."""
        weights = np.zeros(len(self.people))
        weights[self.are_used] = contribution_cap / self.used(contribution_cap).sharing
        return weights


def listed_places(records: Records, grouping: Grouping, plan: Plan) -> Places:
    cells = records.column(grouping.column)
    if grouping.kind == "groups":
        return groups_of(cells.text, grouping, plan)
    if grouping.kind != "bands":
        return periods_of(cells.text, grouping, plan.dates or "day-first", records.layout.day_zero)
    values = values_in(cells, plan.decimal, plan.percent, highest=np.inf)
    return np.where(np.isnan(values), NONE, np.searchsorted(grouping.edges, values, "right") - 1)


def person_keys(records: Records, column: str, plan: Plan) -> pa.ChunkedArray:
    return code_keys(present_words(records.column(column).text), plan.decimal)


def _values(records: Records, measure: Measure, plan: Plan) -> Values:
    return values_in(records.column(measure.column), plan.decimal, plan.percent, measure.span[1])


def _people(records: Records, plan: Plan) -> Places:
    if not plan.person:
        return np.arange(len(records))
    keys = person_keys(records, plan.person, plan)
    return distinct(loose_keys(keys) if plan.similar_people == "same" else keys)[1]
