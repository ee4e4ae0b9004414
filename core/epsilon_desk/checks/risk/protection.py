"""What a guarantee protects against, for one unit, for several together, and over many days."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from epsilon_desk.accounting import (
    ApproxDP,
    Gaussian,
    Laplace,
    Mechanism,
    ParameterError,
    at_most,
    gaussian,
)
from epsilon_desk.accounting.at_most import Bound, Effort
from epsilon_desk.accounting.groups import group_delta
from epsilon_desk.checks.risk.inputs import KnownNoise
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import exact, round_up
from epsilon_desk.foundation.guarantee import WEAK_EPSILON
from epsilon_desk.foundation.noise_kind import NoiseKind

STRONG_FROM, MODERATE_ABOVE = 0.1, 1
_LARGEST_DELTA = 0.999


class Contribution(NamedTuple):
    """How much of the data is one person's: so many units in each release, on so many days."""

    units: int = 1
    days: int = 1


@dataclass(frozen=True)
class Protection:
    """An (ε, δ) that holds, and the mechanism if more than that is known. Chances are in %.

    It `is_tight` if the mechanism is the real one, not a worst case built from an (ε, δ).
    """

    epsilon: float
    delta: float
    known: Mechanism | None = None
    is_tight: bool = False
    effort: Effort = Effort.ANSWER

    @staticmethod
    def by(noise: KnownNoise, epsilon: float, delta: float) -> "Protection":
        if noise == NoiseKind.LAPLACE:
            return _known(epsilon, 0, lambda: Laplace(epsilon))
        if noise == NoiseKind.GAUSSIAN:
            return _known(epsilon, delta, lambda: Gaussian(gaussian.noise_for(epsilon, delta)))
        return Protection(epsilon, delta)

    @staticmethod
    def of_run(run: Run, delta: float) -> "Protection":
        return Protection(run.epsilon_at(delta), delta, run.mechanism, is_tight=True)

    @staticmethod
    def in_a_search(run: Run, delta: float, contribution: Contribution) -> "Protection":
        """Only its attacks are asked about, so its ε is worked out only if they rest on that."""
        units, days = contribution
        if units == 1 and (whole := _within_limits(lambda: run.mechanism * days)):
            return Protection(math.inf, min(delta * days, 1), whole, True, Effort.SEARCH)
        stated = Protection(run.epsilon_at(delta, Effort.SEARCH), delta, run.mechanism, True)
        return stated.over(contribution).for_a_search()

    @property
    def is_void(self) -> bool:
        return self.delta > _LARGEST_DELTA

    @property
    def band(self) -> str:
        if self.is_void:
            return "none"
        if self.epsilon <= MODERATE_ABOVE:
            return "very strong" if self.epsilon < STRONG_FROM else "strong"
        return "moderate" if self.epsilon <= WEAK_EPSILON else "weak"

    def over(self, contribution: Contribution) -> "Protection":
        """With ε and δ added up over the days. Attacks are still bounded from the whole."""
        return self._for_group(contribution.units)._repeated(contribution.days)

    def tightened(self, slack: float) -> "Protection":
        """With the least ε that holds at `slack` more δ than the mechanism itself gives away."""
        if self.known is None:
            return self
        delta = round_up(self.hits(0)[0] / 100 + exact(slack))
        epsilon = at_most.epsilon(self.known, delta).value if delta <= _LARGEST_DELTA else math.inf
        is_better = epsilon < (math.inf if self.is_void else self.epsilon)
        return replace(self, epsilon=epsilon, delta=delta) if is_better else self

    def advantage(self) -> Fraction:
        return 100 * exact(self.advantage_bound().value)

    def right_at_even_odds(self) -> Fraction:
        return 50 + self.advantage() / 2

    def hits(self, *false_alarms: float) -> list[Fraction]:
        """The most hits at each rate of false alarms, or of right guesses with no release."""
        return [100 * exact(each.value) for each in self.hits_bounds(*false_alarms)]

    def advantage_bound(self) -> Bound[float]:
        mechanism = self._mechanism
        return at_most.advantage(mechanism, self.effort) if mechanism else Bound(1.0)

    def hits_bounds(self, *false_alarms: float) -> list[Bound[float]]:
        rates, mechanism = [float(exact(each) / 100) for each in false_alarms], self._mechanism
        if mechanism is None:
            return [Bound(1.0)] * len(rates)
        return at_most.true_positive_rates(mechanism, rates, self.effort)

    def for_a_search(self) -> "Protection":
        return replace(self, effort=Effort.SEARCH)

    def belief(self, before: float) -> Fraction | None:
        """The most that a suspicion can grow to. With any δ there is no such limit."""
        if self.delta:
            return None
        doubt = exact(math.exp(-self.epsilon) * (1 - 1e-15)) * (100 - exact(before))
        return 100 * exact(before) / (exact(before) + doubt)

    @property
    def _mechanism(self) -> Mechanism | None:
        """None beyond the accountant's limits, where an attack is taken always to succeed."""
        return self.known or _within_limits(lambda: ApproxDP(self.epsilon, self.delta))

    def _for_group(self, size: int) -> "Protection":
        if size == 1:
            return self
        if isinstance(self.known, Gaussian):
            noise = self.known.noise_multiplier / size
            epsilon = gaussian.epsilon_at(noise, self.delta)
            return _known(epsilon, self.delta, lambda: Gaussian(noise))
        noise_kind: KnownNoise = NoiseKind.LAPLACE if isinstance(self.known, Laplace) else "unknown"
        delta = group_delta(self.epsilon, self.delta, size)
        return Protection.by(noise_kind, float(exact(self.epsilon) * size), delta)

    def _repeated(self, days: int) -> "Protection":
        if days == 1:
            return self
        epsilon, delta = (float(exact(each) * days) for each in (self.epsilon, self.delta))
        daily, delta = self.known, min(delta, 1)
        if daily and (whole := _within_limits(lambda: daily * days)):
            return Protection(epsilon, delta, whole, self.is_tight)
        whole = _within_limits(lambda: ApproxDP(self.epsilon, self.delta) * days)
        return Protection(epsilon, delta, whole)


def _known(epsilon: float, delta: float, build: Callable[[], Mechanism]) -> Protection:
    mechanism = _within_limits(build)
    return Protection(epsilon, delta, mechanism, is_tight=mechanism is not None)


def _within_limits(build: Callable[[], Mechanism]) -> Mechanism | None:
    try:
        return build()
    except ParameterError:
        return None
