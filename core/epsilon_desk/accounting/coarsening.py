"""Composes more kinds of step than the accountant takes, by rounding each to a costlier one.

Internal.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from epsilon_desk.accounting import _limits
from epsilon_desk.accounting._mechanisms import (
    ApproxDP,
    Gaussian,
    Laplace,
    Mechanism,
    Poisson,
    PureDP,
    Step,
    composed,
)

# The ratios between neighbouring values on ever coarser grids.
_GRIDS = (1.02, 1.06, 1.25, 2.0)


def composed_coarsely(counted: Iterable[tuple[Mechanism, int]]) -> tuple[Mechanism, bool]:
    """A mechanism that costs at least as much as all of these, and whether any was rounded.

    Raises a ParameterError if even the coarsest grid leaves too many.
    """
    steps = [(step, n * times) for each, times in counted for step, n in each._counted()]
    kinds = _merged(steps)
    is_rounded = len(kinds) > _limits.MOST_KINDS
    for ratio in _GRIDS:
        if len(kinds) <= _limits.MOST_KINDS:
            break
        # Each grid rounds the last one's few kinds, which is much quicker than all the steps.
        kinds = _merged((_costlier(step, ratio), count) for step, count in kinds.items())
    return composed(kinds.items()), is_rounded


def _merged(steps: Iterable[tuple[Step, int]]) -> Counter[Step]:
    counts: Counter[Step] = Counter()
    for step, count in steps:
        counts[step] += count
    return counts


def _costlier(step: Step, ratio: float) -> Step:
    def up(value: float, limit: _limits.Limit) -> float:
        return value and min(limit.high, max(value, ratio ** math.ceil(math.log(value, ratio))))

    match step:
        case Gaussian(noise):
            lower = ratio ** math.floor(math.log(noise, ratio))
            return Gaussian(max(_limits.NOISE.low, min(noise, lower)))
        case Laplace(epsilon) | PureDP(epsilon):
            return type(step)(up(epsilon, _limits.STEP_EPSILON))
        case ApproxDP(epsilon, delta):
            return ApproxDP(up(epsilon, _limits.STEP_EPSILON), up(delta, _limits.STEP_DELTA))
        case Poisson(mechanism, rate, batch_cap=None):
            inner = _costlier(mechanism, ratio)
            changes = {"mechanism": inner, "sample_rate": up(rate, _limits.SAMPLE_RATE)}
            return replace(step, **changes, dataset_size=None)  # type: ignore[arg-type]
    return step
