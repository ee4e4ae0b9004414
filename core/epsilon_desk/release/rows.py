"""The rows as a release uses them. What each person adds depends on their own rows alone."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.numerals import DecimalMark
from epsilon_desk.phrasing import plain_key
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan, Total
from epsilon_desk.tables.arrays import Mask, each_distinct
from epsilon_desk.tables.cells import Cells
from epsilon_desk.tables.missing import present_words
from epsilon_desk.tables.numbers import read_numbers
from epsilon_desk.tables.records import Records

NONE = -1
Places = NDArray[np.int64]


@dataclass(frozen=True)
class Rows:
    """Secret. Each array has one item for each record."""

    # The place of its group in the plan's list, or NONE.
    groups: Places
    # NaN where it is missing or unreadable.
    values: NDArray[np.float64]
    # How many rows of the same person come before it, or NONE if it names nobody.
    turns: Places

    @classmethod
    def of(cls, records: Records, plan: Plan) -> "Rows":
        zeros = np.zeros(len(records), np.int64)
        return cls(
            _groups(records.column(plan.by), plan.groups) if plan.by else zeros,
            values_in(records.column(plan.column), plan.decimal)
            if plan.column
            else np.zeros(len(records)),
            turns_in(records.column(plan.person)) if plan.person else zeros,
        )

    def are_used(self, plan: Plan) -> Mask:
        is_used: Mask = (self.groups != NONE) & (self.turns != NONE) & (self.turns < plan.cap)
        return is_used


def values_in(cells: Cells, mark: DecimalMark) -> NDArray[np.float64]:
    return np.asarray(read_numbers(cells.digits, mark), np.float64)


def turns_in(people: Cells) -> Places:
    names = present_words(people.text)
    is_simple = pc.all(pc.ascii_is_alnum(names)).as_py()  # Then lower case is its `plain_key`.
    keys = pc.ascii_lower(names) if is_simple else each_distinct(names, plain_key, pa.string())
    codes = np.asarray(pc.index_in(keys, keys.unique().drop_null()).fill_null(NONE))
    order = np.argsort(codes, kind="stable")
    in_order, turns = codes[order], np.empty(len(codes), np.int64)
    turns[order] = np.arange(len(codes)) - np.searchsorted(in_order, in_order)
    return np.where(codes == NONE, NONE, turns)


def totals_in_steps(rows: Rows, noise: Noise) -> dict[Total, Places]:
    """Secret. Each has a row for each group, and one column unless it is the bins."""
    return {total: _total(total, rows, noise) for total in noise.weights}


def _total(total: Total, rows: Rows, noise: Noise) -> Places:
    plan, weight = noise.plan, noise.weights[total]
    is_used = rows.are_used(plan) & (total == "rows" or ~np.isnan(rows.values))
    places, values, width = rows.groups[is_used], rows.values[is_used], 1
    steps = np.full(len(places), float(weight))
    if total == "bins":
        width = len(plan.bins)
        places = places * width + np.searchsorted(plan.edges[1:-1], values, side="right")
    elif plan.bounds and total in ("sum", "centred sum"):
        clamped = np.clip(values, *plan.bounds) - (plan.middle if total == "centred sum" else 0)
        # Clipped again in steps, so that the limit on one row does not rest on round-off.
        steps = np.clip(np.rint(clamped / noise.step(total)), -weight, weight)
    sums = np.bincount(places, steps, minlength=len(plan.groups) * width)
    return sums.astype(np.int64).reshape(-1, width)


def _groups(cells: Cells, groups: tuple[str, ...]) -> Places:
    places = {plain_key(name): place for place, name in enumerate(groups)}
    found = each_distinct(cells.text, lambda text: places.get(plain_key(text)), pa.int64())
    return np.asarray(found.fill_null(NONE))
