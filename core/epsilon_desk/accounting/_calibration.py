"""The least noise that keeps a promise."""

import math
from collections.abc import Callable

from scipy.special import erfinv

from epsilon_desk.accounting import _limits, gaussian
from epsilon_desk.accounting._limits import AllowedRange, ParameterError
from epsilon_desk.accounting._mechanisms import Gaussian, Mechanism, Poisson
from epsilon_desk.accounting.search import last_within
from epsilon_desk.foundation.figures import round_up
from epsilon_desk.foundation.wording import number

_TARGET_EPSILON = AllowedRange(1e-6, 1e6)
_TARGET_DELTA = AllowedRange(_limits.DELTA.low, _limits.DELTA.high)
_TARGET_ADVANTAGE = AllowedRange(1e-9, 0.999)


def calibrate_noise(
    *,
    epsilon: float | None = None,
    delta: float | None = None,
    advantage: float | None = None,
    sample_rate: float = 1.0,
    steps: int = 1,
    batch_cap: int | None = None,
    dataset_size: int | None = None,
) -> float:
    """The least Gaussian noise multiplier that gives (`epsilon`, `delta`), or else `advantage`.

    The answer has been checked against the target, and is at most 0.5% more than is needed.
    It is never below 0.1, the least that `Gaussian` accepts.
    """

    def step(noise: float) -> Poisson:
        return Poisson(Gaussian(noise), sample_rate, batch_cap=batch_cap, dataset_size=dataset_size)

    sample = step(1)
    most = _limits.MOST_SAMPLED_STEPS if sample._is_sampled else _limits.MOST_QUERIES
    count = AllowedRange(1, most).whole("steps", steps)
    name, target, cost, once = _goal(epsilon, delta, advantage)

    if not sample._is_sampled:  # The closed form needs no search, only room for its round-off.
        noise = max(once * math.sqrt(count) * (1 + 1e-9), _limits.NOISE.low)
        if noise <= _limits.NOISE.high and cost(step(noise) * count) <= target:
            return noise
    # By the central limit theorem: Bu, Dong, Long and Su (2020).
    start = 1 / math.sqrt(math.log1p(1 / (count * (once * sample.sample_rate) ** 2)))
    found = last_within(
        lambda noise: cost(step(noise) * count),
        target,
        start=start,
        cheapest=_limits.NOISE.high,
        dearest=_limits.NOISE.low,
        snap=round_up,
    )
    if found is None:
        limit = number(_limits.NOISE.high)
        raise ParameterError(
            f"{name} is too small: it needs a noise multiplier over {limit}.", name
        )
    return found


def _goal(
    epsilon: float | None, delta: float | None, advantage: float | None
) -> tuple[str, float, Callable[[Mechanism], float], float]:
    """The target's name and value, how to measure it, and the noise for one unsampled step."""
    if advantage is None:
        target = _TARGET_EPSILON.real("epsilon", epsilon)
        at = _TARGET_DELTA.real("delta", delta)
        return "epsilon", target, lambda run: run.epsilon_at(at), gaussian.noise_for(target, at)
    if epsilon is not None or delta is not None:
        raise ParameterError("Give either advantage, or epsilon and delta.", "advantage")
    target = _TARGET_ADVANTAGE.real("advantage", advantage)
    return "advantage", target, Mechanism.advantage, 1 / (math.sqrt(8) * float(erfinv(target)))
