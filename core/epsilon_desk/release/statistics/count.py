"""The number of rows."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.statistics.statistic import Estimate, Statistic, Total

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise


class Count(Statistic):
    name = "count"
    needs_column = False
    needs_bounds = False
    error_title = "95% error, in % of the count"

    @property
    def totals(self) -> tuple[Total, ...]:
        return (Total("the count", np.ones_like),)

    def estimate(self, noisy: Sequence[float], noise: "Noise") -> Estimate:
        """Rounding the ends loses no whole number. A person spread over cells leaves fractions."""
        (count,), margin = noisy, noise.margin(self.totals[0])
        value = max(count, 0)
        low, high = max(value - margin, 0), value + margin
        if self.plan.person and (self.plan.by or self.has_bins):
            return Estimate(round(value), math.floor(low), math.ceil(high), count)
        return Estimate(round(value), round(low), round(high), count)
