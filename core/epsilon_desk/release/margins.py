"""How far noise can move a figure, 95 times in 100. Nothing here sees a true value."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.accounting.search import boundary
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Statistic, Total

MISS = 0.05
# A group is small if it has fewer rows than this, or if noise may be a tenth of its size.
FEWEST_ROWS = 10
MARGINS_IN_A_GROUP = 10

SIZED_BY: dict[Statistic, Total] = {
    "mean": "values",
    "sum": "sum",
    "count": "rows",
    "histogram": "bins",
}
_POSITIONS = np.linspace(0, 1, 33)
_REFINEMENTS = 50


def margin(noise: Noise, total: Total) -> float:
    """In the total's own unit."""
    return noise.scale_of(total) * _quantile(noise.plan.noise, 0)


def smallest_unflagged(noise: Noise, statistic: Statistic) -> float:
    """In rows. A sum comes with no count, so it is sized as if every value were at its bound."""
    total = SIZED_BY[statistic]
    return max(FEWEST_ROWS, MARGINS_IN_A_GROUP * margin(noise, total) / noise.plan.reach(total))


def expected_margin(noise: Noise, statistic: Statistic, rows: float) -> float:
    """For a mean, the widest: that of one near a bound. One in the middle has about 0.7 of it."""
    if statistic != "mean":
        return margin(noise, SIZED_BY[statistic])
    width = noise.scale_of("centred sum") * _quantile(noise.plan.noise, 1) / rows
    return min(width, 2 * noise.plan.reach("centred sum"))


def mean_position(noise: Noise, centred_sum: float, count: float) -> tuple[float, float, float]:
    """A mean and its interval from noisy totals, where -1 and 1 are the bounds.

    At the true position p, sum − p × count is pure noise with a known law, whatever the group's
    size. The interval holds every p at which that noise is plausible (Fieller's method).
    """
    kind, scale = noise.plan.noise, noise.scale_of("values")
    total = centred_sum / noise.plan.reach("centred sum")
    position = float(np.clip(total / count, -1, 1)) if count >= 1 else 0.0
    if count < max(1, scale * _quantile(kind, 1)):  # The group could be empty.
        return position, -1, 1
    ends = np.full(2, position)
    for _ in range(_REFINEMENTS):  # Each at least halves the error.
        plausible = scale * np.interp(np.abs(ends), _POSITIONS, _quantiles(kind))
        ends = np.clip(position + np.array([-1, 1]) * plausible / count, -1, 1)
    return position, float(ends[0]), float(ends[1])


@cache
def _quantiles(kind: NoiseKind) -> NDArray[np.float64]:
    """They are convex in the position, so interpolating them errs on the wide side."""
    return np.array([_quantile(kind, float(each)) for each in _POSITIONS])


@cache
def _quantile(kind: NoiseKind, position: float) -> float:
    """Of |X + position × Y|, for independent noises X and Y of scale 1."""
    if kind == NoiseKind.GAUSSIAN:
        return NormalDist().inv_cdf(1 - MISS / 2) * math.hypot(1, position)

    def chance_beyond(t: float) -> float:
        if position == 1:
            return math.exp(-t) * (1 + t / 2)
        second = position**2 * math.exp(-t / position) if position else 0
        return (math.exp(-t) - second) / (1 - position**2)

    return boundary(lambda t: chance_beyond(t) <= MISS, 10, 0.5)
