"""The median of the values, as a point on a grid between the bounds. See `release/medians.py`."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.release.margins import MISS
from epsilon_desk.release.statistics.queries import Medians, Values
from epsilon_desk.release.statistics.statistic import (
    FEWEST_ROWS,
    MARGINS_IN_A_GROUP,
    Figures,
    Statistic,
    in_units,
)
from epsilon_desk.release.statistics.tally import Tally

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise

_FEWEST_POINTS = 800
# Each half-width on offer is this many times the one before.
_WIDENING = 1.25


class Median(Statistic):
    name = "median"
    is_additive = False
    has_gaps = True
    error_title = "95% interval of the median, either side"
    assumption = "if values are evenly spread"
    method = (
        "A median is picked from about 1,000 points between the bounds, with noise added to each "
        "point's score. A second pick, of a width, gives its interval. Medians do not add up, so "
        "each kind of total has a part of their ε, which is smaller if it has fewer figures."
    )

    @property
    def query(self) -> Medians:
        return Medians(f"the medians of {self.column}", self.column)

    @cached_property
    def grid(self) -> Values:
        """Round numbers, since that is where the values of a pay scale are tied."""
        low, high = self.bounds
        power = np.floor(np.log10(widest := (high - low) / _FEWEST_POINTS))
        step = max(each for each in (1, 2, 5) if each == 1 or each * 10**power <= widest)
        first, last = (each / (step * 10**power) for each in self.bounds)
        inside = in_units(step * np.arange(np.floor(first), np.ceil(last) + 1), power)
        return np.unique(np.clip([low, *inside, high], low, high))

    @cached_property
    def half_widths(self) -> NDArray[np.intp]:
        """In points of the grid. The last reaches both bounds from anywhere."""
        count = math.ceil(math.log(len(self.grid), _WIDENING)) + 1
        return np.unique(np.ceil([0, *_WIDENING ** np.arange(count)]).astype(np.intp))

    def rows_beyond(self, epsilon: float) -> float:
        """How far past the middle an interval aims, so that a pick at `epsilon` seldom falls short.

        A gap rests on two intervals, so each may then miss only half as often.
        """
        miss = MISS / 2 if self.plan.gap else MISS
        return self.plan.cap / epsilon * math.log(len(self.half_widths) * (1 - miss) / miss)

    def figures(self, noisy: Values, noise: "Noise") -> Figures:
        """The ends move out by half a step, since each value was rounded to the grid."""
        grid, (point, half_width) = self.grid, np.moveaxis(noisy.astype(np.intp), -1, 0)
        edges = np.concatenate([grid[:1], (grid[1:] + grid[:-1]) / 2, grid[-1:]])
        edges = np.array([float(f"{each:.13g}") for each in edges])
        low, high = (
            edges.take(each, mode="clip") for each in (point - half_width, point + half_width + 1)
        )
        reach = np.maximum(grid[point] - low, high - grid[point])
        is_small = reach > (grid[-1] - grid[0]) / MARGINS_IN_A_GROUP
        return Figures(self.estimates(noisy, noise), low, high, is_small)

    def estimates(self, noisy: Values, noise: "Noise") -> Values:
        return self.grid[noisy[..., 0].astype(np.intp)]

    def without_noise(self, rows: Tally) -> Values:
        return rows.medians()

    def expected_error(self, noise: "Noise", rows: float) -> float:
        low, high = self.bounds
        return (high - low) * min(self._rows_either_side(noise) / rows + 1 / len(self.grid), 1)

    def smallest_unflagged(self, noise: "Noise") -> float:
        return max(FEWEST_ROWS, MARGINS_IN_A_GROUP * self._rows_either_side(noise))

    def _rows_either_side(self, noise: "Noise") -> float:
        cells = (False,) * len(self.plan.groupings)
        for_the_point, for_the_width = noise.epsilons_of_a_median(self.query, cells)
        if not for_the_width:  # Its interval is the whole range, so this is its own error.
            return self.plan.cap / for_the_point * -math.log(MISS)
        return _WIDENING * self.rows_beyond(float(for_the_width))
