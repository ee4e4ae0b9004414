"""Composes more kinds of step than the accountant takes, by rounding each to a costlier one.

Internal.
"""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from epsilon_desk.accounting import _limits
from epsilon_desk.accounting._json import stored_steps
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
from epsilon_desk.accounting._solver import FEW_KINDS

# The ratios between neighbouring values on ever coarser grids.
_GRIDS = (1.02, 1.06, 1.25, 2.0)
_CRUDE_GRIDS = (4.0, 16.0, 256.0)
# Each kind costs a convolution, and what is rounded is only a bound in any case.
_MOST_ROUNDED_KINDS = 100
# A long ledger asks again after each spend.
steps_in = lru_cache(maxsize=2**15)(stored_steps)


def composed_coarsely(counted: Iterable[tuple[Mechanism, int]]) -> tuple[Mechanism, bool]:
    """A mechanism that costs at least as much as all of these, and whether any was rounded.

    Raises a ParameterError if even the coarsest grid leaves too many.
    """
    steps = [(step, n * times) for each, times in counted for step, n in each._counted()]
    kinds = _merged(steps)
    is_rounded = len(kinds) > _limits.MOST_KINDS
    for ratio in _GRIDS if is_rounded else ():
        # Each grid rounds the last one's few kinds, which is much quicker than all the steps.
        kinds = _merged((_costlier(step, ratio), count) for step, count in kinds.items())
        if len(kinds) <= min(_limits.MOST_KINDS, _MOST_ROUNDED_KINDS):
            break
    return composed(kinds.items()), is_rounded


def with_few_kinds(mechanism: Mechanism) -> Mechanism:
    """At least as costly, and quick to account. Raises a ParameterError if there is none."""
    kinds = _merged(mechanism._counted())
    for ratio in (*_GRIDS, *_CRUDE_GRIDS):
        if len(kinds) > FEW_KINDS:
            kinds = _merged((_costlier(step, ratio), count) for step, count in kinds.items())
    if len(kinds) > FEW_KINDS:
        raise _limits.ParameterError("The steps are too unlike to be rounded to a few kinds.")
    return composed(kinds.items())


def _merged(steps: Iterable[tuple[Step, int]]) -> Counter[Step]:
    counts: Counter[Step] = Counter()
    for step, count in steps:
        counts[step] += count
    return counts


# A long ledger asks again after each spend.
@lru_cache(maxsize=2**14)
def _costlier(step: Step, ratio: float) -> Step:
    def up(value: float, limit: _limits.AllowedRange) -> float:
        return value and min(limit.high, max(value, ratio ** math.ceil(math.log(value, ratio))))

    def down(noise: float) -> float:
        return max(_limits.NOISE.low, min(noise, ratio ** math.floor(math.log(noise, ratio))))

    match step:
        case Gaussian(noise):
            return Gaussian(down(noise))
        case Laplace(epsilon) | PureDP(epsilon):
            return type(step)(up(epsilon, _limits.STEP_EPSILON))
        case ApproxDP(epsilon, delta):
            return ApproxDP(up(epsilon, _limits.STEP_EPSILON), up(delta, _limits.STEP_DELTA))
        case Poisson(inner, rate, batch_cap=None):
            return Poisson(cast(Any, _costlier(inner, ratio)), up(rate, _limits.SAMPLE_RATE))
    return step
