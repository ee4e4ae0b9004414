"""The sum of the values, each clamped to the bounds."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from epsilon_desk.release.statistics import adding_up
from epsilon_desk.release.statistics.queries import RowContribution, Sums, Values
from epsilon_desk.release.statistics.statistic import (
    Figures,
    Statistic,
    fewest_rows,
    in_units,
    last_digit,
)
from epsilon_desk.release.statistics.tally import Tally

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
        table, value = noise.table, self.estimates(noisy, noise)
        margin, power = self._margin(noise, table.cells_in), self._last_digit(noise)
        centre = self._within_reach(table.with_totals(self._cells(noisy)))
        lower, upper = (
            self._within_reach(in_units(outward(each / 10.0**power), power))
            for each, outward in ((centre - margin, np.floor), (centre + margin, np.ceil))
        )
        lower, upper = np.minimum(lower, value), np.maximum(upper, value)
        # Alone it comes with no count, so it is sized as if each value were at its bound.
        size = np.abs(centre) / self.most_of_a_row
        if self.shared_query:
            size = table.with_totals(noisy[..., :2].sum(-1))
        return Figures(value, lower, upper, size < self._fewest_rows(noise, table.cells_in))

    def estimates(self, noisy: Values, noise: "Noise") -> Values:
        power = self._last_digit(noise)
        units = self._cells(noisy) / 10.0**power
        whole = self._adding_up(units, noise) if self.plan.with_totals else np.rint(units)
        return self._within_reach(in_units(whole, power))

    def without_noise(self, rows: Tally) -> Values:
        return rows.total(np.nan_to_num(rows.values))

    def expected_error(self, noise: "Noise", rows: float) -> float:
        return float(self._margin(noise, 1))

    def smallest_unflagged(self, noise: "Noise") -> float:
        return float(self._fewest_rows(noise, 1))

    @property
    def _worth(self) -> tuple[float, ...]:
        """Of one unit in each part of its query."""
        return self.bounds[::-1] if self.shared_query else (self.most_of_a_row,)

    def _cells(self, noisy: Values) -> Values:
        return np.asarray(sum(worth * noisy[..., part] for part, worth in enumerate(self._worth)))

    def _last_digit(self, noise: "Noise") -> Values:
        """One for the whole table, or its totals would not add up."""
        return last_digit(self._margin(noise, 1))

    def _within_reach(self, sums: Values) -> Values:
        """Values that all have one sign cannot add up to the other. Never -0."""
        low, high = self.bounds
        return np.clip(sums, 0 if low >= 0 else -math.inf, 0 if high <= 0 else math.inf) + 0.0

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

    def _scaled(self, values: Values) -> RowContribution:
        return RowContribution(np.clip(values, *self.bounds) / self.most_of_a_row)
