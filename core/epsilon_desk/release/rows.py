"""The rows as a release uses them. What each person adds depends on their own rows alone."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.release.groups import NONE, Places, groups_of
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan, Total
from epsilon_desk.release.values import Values, values_in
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

    @property
    def are_used(self) -> Mask:
        is_used: Mask = (self.groups != NONE) & (self.people != NONE)
        return is_used

    def sharing(self, cap: int) -> Places:
        """For each used row, among how many its person's `cap` is shared: at least `cap`.

        A row's weight is `cap` ÷ this, so a person's weights add up to at most `cap`, whatever
        the order of the rows.
        """
        people = self.people[self.are_used]
        return np.maximum(np.bincount(people)[people], cap)

    def weights(self, cap: int) -> Values:
        """0 for a row that is not used."""
        weights = np.zeros(len(self.people))
        weights[self.are_used] = cap / self.sharing(cap)
        return weights


def person_keys(records: Records, column: str, plan: Plan) -> pa.ChunkedArray:
    return code_keys(present_words(records.column(column).text), plan.decimal)


def totals_in_steps(rows: PlacedRows, noise: Noise) -> dict[Total, Places]:
    """Secret. Each has a row for each group, and one column unless it is the bins."""
    is_used, sharing = rows.are_used, rows.sharing(noise.plan.cap)
    used = rows.groups[is_used], rows.values[is_used], sharing
    return {total: _total(total, noise, *used) for total in noise.weights}


def _total(total: Total, noise: Noise, places: Places, values: Values, sharing: Places) -> Places:
    plan, most, width = noise.plan, noise.weights[total], 1
    if total != "rows":
        has_value = ~np.isnan(values)
        places, values, sharing = places[has_value], values[has_value], sharing[has_value]
    steps = np.full(len(places), most)
    if total == "bins":
        width = len(plan.bins)
        places = places * width + np.searchsorted(plan.edges[1:-1], values, side="right")
    elif plan.bounds and total in ("sum", "centred sum"):
        clamped = np.clip(values, *plan.bounds) - (plan.middle if total == "centred sum" else 0)
        # Clipped again in steps, so that the limit on one row does not rest on round-off.
        steps = np.clip(np.rint(clamped / noise.step(total)), -most, most).astype(np.int64)
    weighted = np.sign(steps) * (np.abs(steps) * plan.cap // sharing)  # Rounded toward 0.
    sums = np.bincount(places, weighted, minlength=len(plan.groups) * width)
    return sums.astype(np.int64).reshape(-1, width)
