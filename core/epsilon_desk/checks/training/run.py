"""A training plan as the accountant sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import or_
from typing import Self

from epsilon_desk.accounting import Gaussian, Mechanism, Poisson, at_most
from epsilon_desk.accounting.at_most import Bound, Effort
from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_NOISE, TrainingInputs
from epsilon_desk.foundation.figures import exact, round_up


@dataclass(frozen=True)
class Run:
    """`phases` holds each phase's noise multiplier and steps."""

    phases: tuple[tuple[float, int], ...]
    sample_rate: float
    records: int
    batch_cap: int | None

    @classmethod
    def of(cls, inputs: TrainingInputs) -> Self:
        return cls(tuple(inputs.phases), inputs.sample_rate, inputs.records, inputs.batch_cap)

    @property
    def steps(self) -> int:
        return sum(steps for _, steps in self.phases)

    @property
    def noises(self) -> list[float]:
        return [noise for noise, _ in self.phases]

    @property
    def mechanism(self) -> Mechanism:
        return reduce(or_, (self.step(noise) * steps for noise, steps in self.phases))

    def step(self, noise: float) -> Poisson:
        return Poisson(
            Gaussian(noise), self.sample_rate, batch_cap=self.batch_cap, dataset_size=self.records
        )

    def epsilon_at(self, delta: float, effort: Effort = Effort.ANSWER) -> float:
        return self.epsilon_bound(delta, effort).value

    def epsilon_bound(self, delta: float, effort: Effort = Effort.ANSWER) -> Bound[float]:
        return _epsilon(self, delta, effort)

    def with_cap(self, batch_cap: int | None) -> Self:
        return replace(self, batch_cap=batch_cap)

    def with_noise(self, first: float) -> Self:
        """With `first` in the first phase, and the later phases' noise changed in proportion."""
        factor = exact(first) / exact(self.noises[0])
        phases = (
            (min(max(round_up(exact(noise) * factor), LEAST_NOISE), MOST_NOISE), steps)
            for noise, steps in self.phases
        )
        return replace(self, phases=tuple(phases))

    def unless_less_noisy(self, found: Self | None) -> Self:
        """For a run that is known to be enough, since a search's looser bound may ask for more."""
        return found if found and found.noises[0] <= self.noises[0] else self

    def stopped_after(self, steps: int) -> Self:
        kept = []
        for noise, planned in self.phases:
            kept.append((noise, min(steps, planned)))
            steps -= min(steps, planned)
        return replace(self, phases=tuple(kept))

    def epsilon_curve(self, delta: float, at: Sequence[int]) -> list[tuple[int, float]]:
        """(steps, ε) from the start, at the given steps and at the end of each phase."""
        points, done = [(0, 0.0)], 0
        for noise, steps in self.phases:
            counts = sorted({each - done for each in at if done < each < done + steps} | {steps})
            before = self.stopped_after(done).mechanism
            epsilons = at_most.epsilon_curve(self.step(noise), delta, counts, after=before)
            points += [(done + count, each) for count, each in zip(counts, epsilons, strict=True)]
            done += steps
        return points


# Building the mechanism would take longer than finding its ε in the accountant's own cache.
@lru_cache(maxsize=1024)
def _epsilon(run: Run, delta: float, effort: Effort) -> Bound[float]:
    return at_most.epsilon(run.mechanism, delta, effort)
