"""How far a sum of independent noises of scale 1 can move a figure, 95 times in 100."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from epsilon_desk.foundation.noise_kind import NoiseKind

MISS = 0.05
# A coefficient, and the number of draws that it multiplies.
Term = tuple[ArrayLike, ArrayLike]

# Both in standard deviations.
_NORMAL = NormalDist().inv_cdf(1 - MISS / 2)
_ONE_LAPLACE = -math.log(MISS) / math.sqrt(2)
# Cornish and Fisher's first term has 0.0687. A test holds this to the exact law, from above.
_FOR_KURTOSIS = 0.0725


def unit_margin(kind: NoiseKind, *terms: Term) -> NDArray[np.float64]:
    squares, fourths = (
        np.asarray(sum(np.power(size, power, dtype=float) * draws for size, draws in terms))
        for power in (2, 4)
    )
    if kind == NoiseKind.GAUSSIAN:
        return np.asarray(_NORMAL * np.sqrt(squares))
    kurtosis = 3 * fourths / np.where(squares > 0, squares, 1) ** 2
    deviations = np.minimum(_NORMAL + _FOR_KURTOSIS * kurtosis, _ONE_LAPLACE)
    return np.asarray(deviations * np.sqrt(2 * squares))
