"""What a training run costs, where it crosses the limit, and the noise that would prevent that."""

import math
from dataclasses import dataclass
from functools import lru_cache

from epsilon_desk.accounting import at_most
from epsilon_desk.accounting.at_most import Effort
from epsilon_desk.accounting.search import last_within
from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_NOISE, TrainingInputs
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import round_up
from epsilon_desk.foundation.guarantee import Guarantee


@dataclass(frozen=True)
class RunCost:
    """What does not depend on the limit. Unless it `is_tight`, ε may be over 0.5% too high."""

    epsilon: float
    is_tight: bool
    advantage: float
    renyi_epsilon: float
    epsilon_without_cap: float
    chance_of_full_batch: float


@dataclass(frozen=True)
class TrainingResult:
    inputs: TrainingInputs
    guarantee: Guarantee
    run: Run
    cost: RunCost
    # All of them if the run keeps within the limit.
    steps_that_fit: int
    # The run with the least noise that keeps within the limit; None if no noise on offer does.
    with_noise_needed: Run | None

    @property
    def is_within_limit(self) -> bool:
        return self.cost.epsilon <= self.guarantee.epsilon

    @property
    def is_advice_tight(self) -> bool:
        """False if the noise needed, or the steps that fit, were found with a looser bound."""
        runs = (self.with_noise_needed, self.run.stopped_after(self.steps_that_fit))
        delta = self.guarantee.delta
        return all(each.epsilon_bound(delta, Effort.SEARCH).is_tight for each in runs if each)


def assess(inputs: TrainingInputs, guarantee: Guarantee) -> TrainingResult:
    run, limit, delta = Run.of(inputs), guarantee.epsilon, guarantee.delta
    return TrainingResult(
        inputs,
        guarantee,
        run,
        cost_of(run, delta),
        _steps_that_fit(run, limit, delta),
        with_noise_needed(run, limit, delta),
    )


# The overview and every report ask again, and one slider leaves most of these unchanged.
@lru_cache(maxsize=256)
def cost_of(run: Run, delta: float) -> RunCost:
    mechanism = run.mechanism
    bound = run.epsilon_bound(delta)
    return RunCost(
        bound.value,
        bound.is_tight,
        at_most.advantage(mechanism).value,
        mechanism.renyi_epsilon_at(delta),
        run.with_cap(None).epsilon_at(delta) if run.batch_cap else bound.value,
        run.step(1).chance_of_full_batch(),
    )


@lru_cache(maxsize=256)
def with_noise_needed(run: Run, limit: float, delta: float) -> Run | None:
    # ε falls a little faster than noise rises, which makes this a fair first guess.
    guess = run.noises[0] * max(cost_of(run, delta).epsilon / limit, 1e-3) ** 0.5
    found = last_within(
        lambda noise: run.with_noise(noise).epsilon_bound(delta, Effort.SEARCH),
        limit,
        start=guess,
        cheapest=MOST_NOISE,
        dearest=LEAST_NOISE,
        snap=round_up,
    )
    needed = None if found is None else run.with_noise(found)
    is_enough = cost_of(run, delta).epsilon <= limit
    return run.unless_less_noisy(needed) if is_enough else needed


@lru_cache(maxsize=256)
def _steps_that_fit(run: Run, limit: float, delta: float) -> int:
    whole = cost_of(run, delta).epsilon
    if whole <= limit:
        return run.steps
    found = last_within(
        lambda steps: run.stopped_after(int(steps)).epsilon_bound(delta, Effort.SEARCH),
        limit,
        start=run.steps * (limit / whole) ** 2,  # ε grows about as the root of the steps.
        cheapest=1,
        dearest=run.steps,
        snap=math.floor,
    )
    return int(found or 0)
