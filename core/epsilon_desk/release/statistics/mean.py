"""The mean of the values, each clamped to the bounds, from a noisy sum and a noisy count."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.statistics.statistic import (
    Estimate,
    Statistic,
    Total,
    Values,
    one_for_each_value,
)

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise

_REFINEMENTS = 50


class Mean(Statistic):
    """It is worked out as a position between the bounds, which are at -1 and 1."""

    name = "mean"
    is_additive = False
    error_title = "95% error of the mean"
    method = (
        "A mean is the noisy sum ÷ the noisy count, so a group's size stays private. Its "
        "interval allows for both noises, and is widest when the mean is near a bound."
    )

    @property
    def totals(self) -> tuple[Total, ...]:
        name = "the mean's sum, taken from the middle of the bounds"
        return (
            Total(name, self._from_the_middle, sensitivity=self.bounds[1] - self._middle),
            Total("the mean's count", one_for_each_value),
        )

    def estimate(self, noisy: Sequence[float], noise: "Noise") -> Estimate:
        (centred_sum, count), half_width = noisy, self.totals[0].sensitivity
        position = _within_bounds(centred_sum / half_width / count) if count >= 1 else 0.0
        positions = position, *self._interval(position, count, noise)
        value, low, high = (self._middle + each * half_width for each in positions)
        return Estimate(value, low, high, count).rounded(*self.bounds)

    def expected_error(self, noise: "Noise", rows: float) -> float:
        """That of a mean near a bound. One in the middle has about 0.7 of it."""
        centred_sum = self.totals[0]
        return min(noise.margin(centred_sum, plus=1) / rows, 2 * centred_sum.sensitivity)

    def _interval(self, position: float, count: float, noise: "Noise") -> tuple[float, float]:
        """Every position p at which sum − p × count is plausible as noise (Fieller's method).

        At the true position that is pure noise with a known law, whatever the group's size.
        """
        total = self.totals[1]
        if count < max(1, noise.margin(total, plus=1)):  # The group could be empty.
            return -1, 1
        low = high = position
        for _ in range(_REFINEMENTS):  # Each at least halves the error.
            low = _within_bounds(position - noise.margin(total, plus=abs(low)) / count)
            high = _within_bounds(position + noise.margin(total, plus=abs(high)) / count)
        return low, high

    @property
    def _middle(self) -> float:
        return sum(self.bounds) / 2

    def _from_the_middle(self, values: Values) -> Values:
        return np.clip(values, *self.bounds) - self._middle


def _within_bounds(position: float) -> float:
    return min(max(position, -1.0), 1.0)
