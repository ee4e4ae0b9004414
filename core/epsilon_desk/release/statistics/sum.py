"""The sum of the values, each clamped to the bounds."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.statistics.statistic import Estimate, Statistic, Total

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise


class Sum(Statistic):
    name = "sum"
    error_title = "95% error, in % of the largest sum"

    @property
    def totals(self) -> tuple[Total, ...]:
        largest = max(map(abs, self.bounds))
        return (Total("the sum", lambda values: np.clip(values, *self.bounds), largest),)

    def estimate(self, noisy: Sequence[float], noise: "Noise") -> Estimate:
        (total,), (low, high) = self.totals, self.bounds
        least, most = 0 if low >= 0 else -math.inf, 0 if high <= 0 else math.inf
        value, margin = min(max(noisy[0], least), most), noise.margin(total)
        figure = Estimate(value, value - margin, value + margin, size=0).rounded(least, most)
        return figure._replace(size=abs(figure.value) / total.sensitivity)
