"""What is asked of the rows. Several statistics may read the answer to one query."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# One for each row. NaN where it is missing or unreadable.
Values = NDArray[np.float64]


class RowContribution(NamedTuple):
    """What each row adds to its cell, from its own value alone. NaN adds nothing.

    `amount` is cut to lie between -1 and 1.
    """

    amount: Values
    part: NDArray[np.intp] | int = 0


@dataclass(frozen=True)
class Query:
    # As the workings call it. No two queries share one.
    name: str
    column: str


@dataclass(frozen=True)
class Sums(Query):
    """Some totals in each cell, which one row moves by at most 1 in all."""

    parts: int
    contribution: Callable[[Values], RowContribution] = field(compare=False)
    # Whether the second part takes all that a row does not add to its own.
    keeps_the_rest: bool = False
    # Whether a row adds exactly 1, or nothing.
    is_a_count: bool = False


@dataclass(frozen=True)
class Medians(Query):
    """For each figure, a point on a grid and the ends of its interval."""


def rows_in_all() -> Sums:
    return Sums(
        "the count", "", 1, lambda rows: RowContribution(np.ones_like(rows)), is_a_count=True
    )


def between_the_bounds(column: str, bounds: tuple[float, float], *, counts_rows: bool) -> Sums:
    """With x from 0 to 1 between the bounds: Σ x, Σ (1 − x) and perhaps the rows with no value.

    Kulesza, Suresh and Wang (2024), "Mean estimation in the add-remove model of differential
    privacy".
    """
    low, high = bounds

    def contribution(values: Values) -> RowContribution:
        position = (np.clip(values, low, high) - low) / (high - low)
        if not counts_rows:
            return RowContribution(position)
        is_missing = np.isnan(values)
        return RowContribution(np.where(is_missing, 1, position), 2 * is_missing.astype(np.intp))

    name = f"the totals of {column}, measured up from its lower bound and down from its upper one"
    return Sums(name, column, 3 if counts_rows else 2, contribution, keeps_the_rest=True)
