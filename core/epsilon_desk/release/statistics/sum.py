"""The sum of the values, each clamped to the bounds."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from epsilon_desk.release.statistics import adding_up
from epsilon_desk.release.statistics.queries import Contribution, Sums, Values
from epsilon_desk.release.statistics.statistic import (
    Figures,
    Statistic,
    fewest_rows,
    in_units,
    last_digit,
)

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise


class Sum(Statistic):
    name = "sum"
    error_title = "95% error, in % of the largest sum"

    @property
    def query(self) -> Sums:
        return self.shared_query or Sums(f"the sum of {self.column}", self.column, 1, self._scaled)

    @property
    def most_of_a_row(self) -> float:
        return max(map(abs, self.bounds))

    def figures(self, noisy: Values, noise: "Noise") -> Figures:
        table, (low, high) = noise.table, self.bounds
        least, most = 0 if low >= 0 else -math.inf, 0 if high <= 0 else math.inf
        cells = sum(worth * noisy[..., part] for part, worth in enumerate(self._worth))
        cells, margin = np.asarray(cells), self._margin(noise, table.cells_in)
        centre = np.clip(table.with_totals(cells), least, most)
        # One last digit for the whole table, or its totals would not add up.
        power = last_digit(self._margin(noise, 1))
        unit = 10.0**power
        value = (
            self._adding_up(cells / unit, noise)
            if self.plan.with_totals
            else np.rint(centre / unit)
        )
        lower = np.minimum(np.floor((centre - margin) / unit), value)
        upper = np.maximum(np.ceil((centre + margin) / unit), value)
        value, lower, upper = (
            np.clip(in_units(each, power), least, most) + 0.0 for each in (value, lower, upper)
        )
        # Alone it comes with no count, so it is sized as if each value were at its bound.
        size = np.abs(centre) / self.most_of_a_row
        if self.shared_query:
            size = table.with_totals(noisy[..., :2].sum(-1))
        return Figures(value, lower, upper, size < self._fewest_rows(noise, table.cells_in))

    def expected_error(self, noise: "Noise", rows: float) -> float:
        return float(self._margin(noise, 1))

    def smallest_unflagged(self, noise: "Noise") -> float:
        return float(self._fewest_rows(noise, 1))

    @property
    def _worth(self) -> tuple[float, ...]:
        """Of one unit in each part of its query."""
        return self.bounds[::-1] if self.shared_query else (self.most_of_a_row,)

    def _margin(self, noise: "Noise", cells: ArrayLike) -> Values:
        return noise.margin(self.query, *((worth, cells) for worth in self._worth))

    def _fewest_rows(self, noise: "Noise", cells: ArrayLike) -> Values:
        return fewest_rows(noise.margin(self.query, (1, np.multiply(len(self._worth), cells))))

    def _adding_up(self, units: Values, noise: "Noise") -> Values:
        table, (low, high) = noise.table, self.bounds
        if low < 0 < high:
            return table.with_totals(adding_up.whole(units, table.is_possible))
        sign = 1 if high > 0 else -1
        sizes = adding_up.whole_and_not_negative(sign * units, table.is_possible)
        return table.with_totals(sign * sizes)

    def _scaled(self, values: Values) -> Contribution:
        return Contribution(np.clip(values, *self.bounds) / self.most_of_a_row)
