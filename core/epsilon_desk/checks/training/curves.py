"""What a training run would cost at other points: over its steps, other limits and other caps."""

import math
from itertools import accumulate
from typing import NamedTuple

from epsilon_desk.accounting.at_most import Effort
from epsilon_desk.checks.training.model import TrainingResult, with_noise_needed
from epsilon_desk.checks.training.run import Run

LIMITS = (0.1, 0.2, 0.5, 1, 2, 3, 5, 8, 10)
_SAMPLES = 16
# Caps to compare, in standard deviations above the average batch.
_HEADROOMS = (1, 2, 4, 6)


class CapCost(NamedTuple):
    batch_cap: int | None
    chance_of_full_batch: float
    epsilon: float


def over_training(result: TrainingResult) -> list[tuple[int, float]]:
    """(steps, ε). It passes through the very figures that the verdict quotes."""
    points = dict(_sampled(result.run, result.guarantee.delta))
    points[result.run.steps] = result.cost.epsilon
    if 0 < result.steps_that_fit < result.run.steps:
        stopped = result.run.stopped_after(result.steps_that_fit)
        points[stopped.steps] = stopped.epsilon_at(result.guarantee.delta)
    return _never_falling(sorted(points.items()))


def over_training_without_cap(result: TrainingResult) -> list[tuple[int, float]]:
    points = _sampled(result.run.with_cap(None), result.guarantee.delta)
    return _never_falling([*points[:-1], (result.run.steps, result.cost.epsilon_without_cap)])


def _never_falling(points: list[tuple[int, float]]) -> list[tuple[int, float]]:
    """What bounds more steps bounds fewer, and a sample may rest on a looser bound than the end."""
    steps, epsilons = zip(*reversed(points), strict=True)
    return sorted(zip(steps, accumulate(epsilons, min), strict=True))


def over_limits(result: TrainingResult) -> list[tuple[float, float]]:
    """(limit on ε, the first phase's noise multiplier that keeps it), with the scenario's own."""
    limits = sorted({*LIMITS, result.guarantee.epsilon})
    runs = ((each, with_noise_needed(result.run, each, result.guarantee.delta)) for each in limits)
    return [(limit, run.noises[0]) for limit, run in runs if run]


def over_caps(result: TrainingResult) -> list[CapCost]:
    """A few caps from tight to roomy, with the scenario's own, and last of all no cap."""
    inputs, delta = result.inputs, result.guarantee.delta
    deviation = math.sqrt(inputs.batch_size * (1 - inputs.sample_rate))
    caps = {inputs.batch_size + math.ceil(each * deviation) for each in _HEADROOMS}
    caps = {cap for cap in caps if cap < inputs.records} | {inputs.batch_cap or 0}
    runs = [result.run.with_cap(cap) for cap in (*sorted(caps - {0}), None)]

    def epsilon_of(run: Run) -> float:
        is_quoted = run.batch_cap in (inputs.batch_cap, None)
        return run.epsilon_at(delta, Effort.ANSWER if is_quoted else Effort.SEARCH)

    return [
        CapCost(run.batch_cap, run.step(1).chance_of_full_batch(), epsilon_of(run)) for run in runs
    ]


def _sampled(run: Run, delta: float) -> list[tuple[int, float]]:
    """ε rises steeply as each phase begins, so samples crowd there."""
    at, done = [], 0
    samples = max(6, _SAMPLES // len(run.phases))
    for _, steps in run.phases:
        at += [done + math.ceil(steps * (each / samples) ** 2) for each in range(1, samples)]
        done += steps
    return run.epsilon_curve(delta, at)
