"""How far noise of scale 1 can move a figure, 95 times in 100."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.accounting.search import boundary
from epsilon_desk.foundation.noise_kind import NoiseKind

MISS = 0.05
_MULTIPLES = np.linspace(0, 1, 33)


def unit_margin(kind: NoiseKind, plus: float) -> float:
    """The 95th percentile of |X + plus × Y|, for independent noises and `plus` from 0 to 1."""
    return float(np.interp(plus, _MULTIPLES, _quantiles(kind)))


@cache
def _quantiles(kind: NoiseKind) -> NDArray[np.float64]:
    """They are convex in `plus`, so interpolating them errs on the wide side."""
    return np.array([_quantile(kind, float(each)) for each in _MULTIPLES])


def _quantile(kind: NoiseKind, plus: float) -> float:
    if kind == NoiseKind.GAUSSIAN:
        return NormalDist().inv_cdf(1 - MISS / 2) * math.hypot(1, plus)

    def chance_beyond(t: float) -> float:
        if plus == 1:
            return math.exp(-t) * (1 + t / 2)
        second = plus**2 * math.exp(-t / plus) if plus else 0
        return (math.exp(-t) - second) / (1 - plus**2)

    return boundary(lambda t: chance_beyond(t) <= MISS, 10, 0.5)
