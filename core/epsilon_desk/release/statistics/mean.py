"""The mean of the values, each clamped to the bounds."""

from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.statistics.queries import Sums, Values
from epsilon_desk.release.statistics.ratios import ratio_of, ratio_with_interval
from epsilon_desk.release.statistics.statistic import Figures, Statistic, fewest_rows
from epsilon_desk.release.statistics.tally import Tally, quotient

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise


class Mean(Statistic):
    """It is worked out as a position between the bounds, which are at 0 and 1."""

    name = "mean"
    is_additive = False
    has_gaps = True
    error_title = "95% error of the mean"
    method = (
        "A mean follows from the ratio of those two noisy totals, so a group's size stays private. "
        "Its interval allows for both noises, and is widest when the mean is near a bound."
    )

    @property
    def query(self) -> Sums:
        assert self.shared_query
        return self.shared_query

    def figures(self, noisy: Values, noise: "Noise") -> Figures:
        query, draws, (low, high) = self.query, noise.table.cells_in, self.bounds
        up, down = (noise.table.with_totals(noisy[..., part]) for part in (0, 1))
        positions = ratio_with_interval(
            up, down, lambda a, b: noise.margin(query, (a, draws), (b, draws))
        )
        value, lower, upper = (low + each * (high - low) for each in positions)
        is_small = up + down < fewest_rows(noise.margin(query, (1, 2 * draws)))
        return Figures(value, lower, upper, is_small).rounded(low, high)

    def estimates(self, noisy: Values, noise: "Noise") -> Values:
        """Before they are rounded, which moves them by under a hundredth of their margin."""
        totals, (low, high) = noise.table.with_totals(noisy), self.bounds
        return low + ratio_of(totals[..., 0], totals[..., 1]) * (high - low)

    def without_noise(self, rows: Tally) -> Values:
        return quotient(rows.total(np.nan_to_num(rows.values)), rows.total(~np.isnan(rows.values)))

    def expected_error(self, noise: "Noise", rows: float) -> float:
        """That of a mean near a bound. One in the middle has about 0.7 of it."""
        low, high = self.bounds
        return (high - low) * min(float(noise.margin(self.query, (1, 1))) / rows, 1)

    def smallest_unflagged(self, noise: "Noise") -> float:
        return float(fewest_rows(noise.margin(self.query, (1, 2))))
