"""How a plan's ε is shared among OpenDP's measurements, their noise, and what the release costs.

Every sum is a whole number of very small steps, and all get their noise in one draw. A row moves
each query by a set number of steps at most, which shares out that draw's loss.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.accounting import ApproxDP, Gaussian, PureDP
from epsilon_desk.foundation.figures import exact, round_down, round_up
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.ledger.entries import Budget, Cost
from epsilon_desk.ledger.rules import Charge
from epsilon_desk.release import mechanisms
from epsilon_desk.release.margins import Term, unit_margin
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics.queries import Query, Sums, Values
from epsilon_desk.release.table import CellLayout, Level

# In one row. Two million rows of this many still add up exactly in a float.
STEPS = 2**31
_DIGITS = 12

Steps = NDArray[np.int64]
Picker = Callable[[Steps], int]


@dataclass(frozen=True)
class Noise:
    plan: Plan

    @cached_property
    def table(self) -> CellLayout:
        return CellLayout(self.plan)

    @property
    def sensitivity(self) -> int:
        """The most steps that one person adds. All of their rows may share one cell."""
        return self.plan.cap * STEPS

    @cached_property
    def counts_whole_rows(self) -> bool:
        """Then a step is a row, which is more accurate than fine noise that is rounded after."""
        are_counts = [each.is_a_count for each in self.epsilons if isinstance(each, Sums)]
        return (
            are_counts == [True] and not self.plan.person and self.plan.noise == NoiseKind.LAPLACE
        )

    @cached_property
    def epsilons(self) -> dict[Query, Fraction]:
        return {
            query: share * exact(self.plan.epsilon) for query, share in self.plan.shares.items()
        }

    @cached_property
    def epsilon_of_sums(self) -> Fraction:
        summed = (each for query, each in self.epsilons.items() if isinstance(query, Sums))
        return sum(summed, Fraction())

    @property
    def epsilon_of_bounds(self) -> Fraction:
        return exact(self.plan.epsilon) * exact(self.plan.bounds_share) / 100

    def epsilons_of_a_median(self, query: Query, level: Level) -> tuple[Fraction, Fraction]:
        """For its point, and for its interval. Fewer figures have more rows, so they need less."""
        # By the square root, which makes the sum of the levels' errors least.
        weights = {each: math.isqrt(100 * size) for each, size in self.table.levels.items()}
        epsilon = self.epsilons[query] * Fraction(weights[level], sum(weights.values()))
        for_the_interval = epsilon * exact(self.plan.interval_share) / 100
        return epsilon - for_the_interval, for_the_interval

    @cached_property
    def steps_of_a_row(self) -> dict[Sums, int]:
        """They have a norm of at most STEPS: L1 for Laplace noise, and L2 for Gaussian."""
        is_laplace = self.plan.noise == NoiseKind.LAPLACE
        most = 1 if self.counts_whole_rows else STEPS
        shares = (
            (query, epsilon / self.epsilon_of_sums)
            for query, epsilon in self.epsilons.items()
            if isinstance(query, Sums)
        )
        return {
            query: int(most * share) if is_laplace else math.isqrt(int(most**2 * share))
            for query, share in shares
        }

    @cached_property
    def scale(self) -> float:
        """In steps: Laplace's scale, or the Gaussian's standard deviation."""
        plan, epsilon = self.plan, self.epsilon_of_sums
        sensitivity = 1 if self.counts_whole_rows else self.sensitivity
        return mechanisms.scale_for_adding(plan.noise, sensitivity, epsilon, plan.delta)

    def scale_of(self, query: Sums) -> float:
        """In rows."""
        return self.scale / self.steps_of_a_row[query]

    def margin(self, query: Sums, *terms: Term) -> Values:
        """The 95% error of a combination of its noisy totals."""
        return self.scale_of(query) * unit_margin(self.plan.noise, *terms)

    def added_to(self, exact_sums: Mapping[Sums, Steps]) -> dict[Query, Values]:
        """In rows. A cell that is impossible stays at 0."""
        if not exact_sums:
            return {}
        is_possible = self.table.is_possible
        secret = np.concatenate([each[is_possible].ravel() for each in exact_sums.values()])
        drawn = self.drawn(self.plan.noise, self.scale, secret)
        noisy: dict[Query, Values] = {}
        for query, steps in exact_sums.items():
            cells, drawn = np.split(drawn, [np.count_nonzero(is_possible) * query.parts])
            noisy[query] = np.zeros(steps.shape)
            noisy[query][is_possible] = cells.reshape(-1, query.parts) / self.steps_of_a_row[query]
        return noisy

    def drawn(self, kind: NoiseKind, scale: float, secret: Steps) -> Values:
        return np.array(mechanisms.adding(kind, scale)(secret.tolist()), float)

    def picker(self, scale: float, *, is_monotonic: bool) -> Picker:
        measurement = mechanisms.picking(scale, is_monotonic=is_monotonic)
        return lambda scores: int(measurement(scores.tolist()))

    def cost(self, description: str, budget: Budget) -> Cost:
        """The privacy maps add up to at most the plan's ε, and less only in the twelfth digit."""
        plan = self.plan
        if plan.noise == NoiseKind.LAPLACE:
            return _pure_cost(description, plan.epsilon, budget)
        stated = Charge(exact(plan.epsilon), exact(plan.delta))
        # Whatever is not a sum has a pure ε, which is (ε² / 2)-zCDP.
        rho = float(stated.loss - self.epsilon_of_sums) ** 2 / 2
        rho += mechanisms.adding(NoiseKind.GAUSSIAN, self.scale).map(float(self.sensitivity))
        # ρ-zCDP has the Rényi losses of this Gaussian, though not its exact (ε, δ) curve.
        alike = Gaussian(round_down((1 - 1e-14) / math.sqrt(2 * rho), _DIGITS))
        known, charge = (
            ApproxDP(plan.epsilon, plan.delta),
            budget.rule.charge_for_noise(alike, stated),
        )
        return Cost.of(description, known, stated, charge)

    def cost_of_bounds(self, description: str, budget: Budget) -> Cost:
        """For a release that ends because none were found."""
        return _pure_cost(description, round_up(self.epsilon_of_bounds, _DIGITS), budget)


def _pure_cost(description: str, epsilon: float, budget: Budget) -> Cost:
    # Not Laplace(ε): noise in whole steps can leak a little more than the continuous kind.
    pure, stated = PureDP(epsilon), Charge(exact(epsilon), Fraction())
    charge = budget.rule.charge_for_stated(pure, 1, stated)
    return Cost.of(description, pure, stated, charge)
