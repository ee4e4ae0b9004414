"""A vendor's training as a list of phases, the way that Opacus records it."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from epsilon_desk.accounting import Gaussian, Mechanism, Poisson

# As many kinds of step as the accountant composes.
MOST_PHASES = 200


class ClaimedPhase(NamedTuple):
    noise_multiplier: float
    sample_rate: float
    steps: int

    @property
    def steps_in_an_epoch(self) -> int:
        """Rounded down, which makes more epochs, unless the rate is 1 ÷ a whole number."""
        return math.floor((1 + 1e-9) / self.sample_rate)


@dataclass(frozen=True)
class TrainingHistory:
    phases: tuple[ClaimedPhase, ...]

    @property
    def steps(self) -> int:
        return sum(each.steps for each in self.phases)

    @property
    def least_noise(self) -> float:
        return min(each.noise_multiplier for each in self.phases)

    @property
    def mechanism(self) -> Mechanism:
        steps = (Poisson(Gaussian(noise), rate) * count for noise, rate, count in self.phases)
        return reduce(or_, steps)

    def with_noise_divided(self, by: float) -> "TrainingHistory":
        return TrainingHistory(
            tuple(ClaimedPhase(noise / by, rate, steps) for noise, rate, steps in self.phases)
        )

    def in_at_most(self, count: int) -> "TrainingHistory":
        """Neighbours are joined at their least noise and highest rate, which costs more."""
        total = len(self.phases)
        if total <= count:
            return self
        ends = [total * index // count for index in range(count + 1)]
        runs = (zip(*self.phases[start:end], strict=True) for start, end in pairwise(ends))
        return TrainingHistory(tuple(ClaimedPhase(min(a), max(b), sum(c)) for a, b, c in runs))

    def epochs_by_noise(self) -> Counter[float]:
        """Were the batches shuffled, a record might be in each epoch's least noisy step."""
        epochs: Counter[float] = Counter()
        position, noise_so_far, rate = Fraction(0), math.inf, 0.0
        for phase in self.phases:
            if phase.sample_rate != rate:  # Other batches begin an epoch of their own.
                position, rate = Fraction(math.ceil(position)), phase.sample_rate
            noise, end = (
                phase.noise_multiplier,
                position + Fraction(phase.steps, phase.steps_in_an_epoch),
            )
            if position.denominator > 1 and noise < noise_so_far:
                epochs.update({noise_so_far: -1, noise: 1})
                noise_so_far = noise
            if begun := math.ceil(end) - math.ceil(position):
                epochs[noise] += begun
                noise_so_far = noise
            position = end
        return +epochs
