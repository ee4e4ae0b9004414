"""Each row's group, value and weight. What a person adds depends on their own rows alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.release.groups import NONE, Places, groups_of
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics.statistic import Values
from epsilon_desk.release.values import values_in
from epsilon_desk.tables.arrays import Mask
from epsilon_desk.tables.identifiers import code_keys, loose_keys
from epsilon_desk.tables.missing import present_words
from epsilon_desk.tables.records import Records


@dataclass(frozen=True)
class PlacedRows:
    """Secret. Each array has one item for each record."""

    # The place of its group in the plan's list, or NONE.
    groups: Places
    # NaN where it is missing or unreadable.
    values: Values
    # The same number for all of one person's rows, or NONE if it names nobody.
    people: Places

    @classmethod
    def of(cls, records: Records, plan: Plan) -> "PlacedRows":
        count = len(records)
        groups, values, people = np.zeros(count, np.int64), np.zeros(count), np.arange(count)
        if plan.by:
            groups = groups_of(records.column(plan.by).text, plan)
        if plan.column:
            cells = records.column(plan.column)
            values = values_in(cells, plan.decimal, plan.percent, plan.span[1])
        if plan.person:
            keys = person_keys(records, plan.person, plan)
            keys = loose_keys(keys) if plan.similar_people == "same" else keys
            people = np.asarray(pc.index_in(keys, keys.unique().drop_null()).fill_null(NONE))
        return cls(groups, values, people)

    @cached_property
    def are_used(self) -> Mask:
        is_used: Mask = (self.groups != NONE) & (self.people != NONE)
        return is_used

    def sharing(self, contribution_cap: int) -> Places:
        """For each used row, among how many its person's cap is shared: at least the cap.

        A row's weight is the cap ÷ this, so a person's weights add up to at most the cap, whatever
        the order of the rows.
        """
        people = self.people[self.are_used]
        return np.maximum(np.bincount(people)[people], contribution_cap)

    def weights(self, contribution_cap: int) -> Values:
        """0 for a row that is not used."""
        weights = np.zeros(len(self.people))
        weights[self.are_used] = contribution_cap / self.sharing(contribution_cap)
        return weights


def person_keys(records: Records, column: str, plan: Plan) -> pa.ChunkedArray:
    return code_keys(present_words(records.column(column).text), plan.decimal)
