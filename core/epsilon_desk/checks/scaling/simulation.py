"""Twenty figures that might be published for the group, so that an error can be pictured.

The noise's size is cut into twenty equally likely ranges, and the middle of each is taken. Random
draws would flatter or alarm by luck, and would jump about as a slider moves.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

from epsilon_desk.checks.scaling.inputs import Aggregate
from epsilon_desk.checks.scaling.model import MARGINAL_FACTOR, ScalingResult
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import amount, number

_HOW_MANY = 20
_SHARES = [(rank + 0.5) / _HOW_MANY for rank in range(_HOW_MANY)]
_SIZES = {
    NoiseKind.LAPLACE: [-math.log(1 - share) for share in _SHARES],
    NoiseKind.GAUSSIAN: [NormalDist().inv_cdf((1 + share) / 2) for share in _SHARES],
}


class Simulation(NamedTuple):
    """Each miss is in units of the error that is accepted."""

    misses: list[float]
    figures: list[str]
    sentence: str


def simulate(result: ScalingResult) -> Simulation:
    inputs, current = result.inputs, result.current
    low, high = inputs.lower_bound, inputs.upper_bound
    if inputs.statistic == Aggregate.MEAN:
        true, scale = (low + high) / 2, result.noise_on_total / inputs.people
    else:
        each = float(result.true_value_per_person)
        if inputs.statistic == Aggregate.SUM:  # That is only a size, and may be too small.
            each = min(max(each if high > 0 else -each, low), high)
        true, scale = each * inputs.people, result.noise_on_total
    noise = [float(scale) * size * (-1) ** rank for rank, size in enumerate(_SIZES[inputs.noise])]
    noise.sort()
    accepted = inputs.acceptable * float(current.typical / current.judged)
    is_whole = inputs.statistic == Aggregate.COUNT
    decimals = 0 if is_whole else max(0, 1 - math.floor(math.log10(scale)))

    def written(figure: float) -> str:
        return amount(number(round(figure, decimals)), inputs.error_unit)

    figures, misses = [written(true + each) for each in noise], [each / accepted for each in noise]
    whose = "the" if is_whole else "an assumed"
    beyond = sum(abs(each) > MARGINAL_FACTOR for each in misses)
    return Simulation(
        misses,
        figures,
        f"They run from {figures[0]} to {figures[-1]}, around {whose} true {inputs.statistic} of "
        f"{written(true)}.{f' Off this strip: {beyond}.' if beyond else ''}",
    )
