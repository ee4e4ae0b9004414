"""One OpenDP measurement for a whole release: its noise, and what OpenDP says it costs.

Totals are whole numbers of very small steps, so no floating-point round-off can carry a secret.
A row moves each total by a set number of steps at most, which shares out the loss.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.accounting import ApproxDP, Gaussian, PureDP
from epsilon_desk.accounting.search import boundary
from epsilon_desk.foundation.figures import exact, round_down
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.ledger.entries import Budget, Cost
from epsilon_desk.ledger.rules import Charge
from epsilon_desk.release.margins import unit_margin
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics.statistic import Total

# Two million rows of this many steps still add up exactly in a float.
_STEPS = 2**31
_MULTIPLIER_DIGITS = 12

# Each total has one amount for each cell: secret and in steps, or noisy and in its own unit.
ExactTotals = Mapping[Total, NDArray[np.int64]]
NoisyTotals = Mapping[Total, NDArray[np.float64]]


@dataclass(frozen=True)
class Noise:
    """All in steps. `sensitivity` is the most that one person moves all the totals together."""

    plan: Plan
    steps_of_a_row: dict[Total, int]
    sensitivity: int
    # Laplace's scale, or the Gaussian's standard deviation.
    scale: float

    @classmethod
    def for_plan(cls, plan: Plan) -> "Noise":
        is_laplace = plan.noise == NoiseKind.LAPLACE
        steps_of_a_row = {
            total: int(_STEPS * share) if is_laplace else math.isqrt(int(_STEPS**2 * share))
            for total, share in plan.shares.items()
        }
        # Those have a norm of at most _STEPS. All of a person's rows may share one group.
        sensitivity = plan.cap * _STEPS
        scale = _least_scale(plan.noise, sensitivity, plan.epsilon, plan.delta)
        return cls(plan, steps_of_a_row, sensitivity, scale)

    def step(self, total: Total) -> float:
        """In the total's own unit."""
        return total.sensitivity / self.steps_of_a_row[total]

    def scale_of(self, total: Total) -> float:
        """In the total's own unit."""
        return self.scale * self.step(total)

    def margin(self, total: Total, plus: float = 0) -> float:
        """The 95% error of a total's noise, `plus` that multiple of a second draw of it."""
        return self.scale_of(total) * unit_margin(self.plan.noise, plus)

    def added_to(self, exact_totals: ExactTotals) -> NoisyTotals:
        """In one draw from OpenDP's exact samplers, which take no seed."""
        steps = [int(each) for cells in exact_totals.values() for each in cells]
        drawn = iter(_measurement(self.plan.noise, self.scale)(steps))
        return {
            total: np.fromiter(drawn, float, len(cells)) * self.step(total)
            for total, cells in exact_totals.items()
        }

    def cost(self, description: str, budget: Budget) -> Cost:
        """The privacy map gives at most the plan's ε, and less only in the twelfth digit."""
        plan, rule = self.plan, budget.rule
        stated = Charge(exact(plan.epsilon), exact(plan.delta))
        if plan.noise == NoiseKind.LAPLACE:
            # Not Laplace(ε): noise in whole steps can leak a little more than the continuous kind.
            pure = PureDP(plan.epsilon)
            return Cost(
                description,
                pure,
                stated.loss,
                stated.delta,
                rule.charge_for_stated(pure, 1, stated),
            )
        # ρ-zCDP has the Rényi losses of this Gaussian, though not its exact (ε, δ) curve.
        rho = _measurement(NoiseKind.GAUSSIAN, self.scale).map(float(self.sensitivity))
        alike = Gaussian(round_down((1 - 1e-14) / math.sqrt(2 * rho), _MULTIPLIER_DIGITS))
        known = ApproxDP(plan.epsilon, plan.delta)
        return Cost(
            description, known, stated.loss, stated.delta, rule.charge_for_noise(alike, stated)
        )


def mapped_epsilon(kind: NoiseKind, scale: float, sensitivity: int, delta: float) -> float:
    measurement = _measurement(kind, scale)
    if kind == NoiseKind.LAPLACE:
        return float(measurement.map(sensitivity))
    converted = _opendp().c.make_zCDP_to_approxDP(measurement)
    return float(converted.map(float(sensitivity)).epsilon(delta))


@lru_cache(maxsize=256)
def _least_scale(kind: NoiseKind, sensitivity: int, epsilon: float, delta: float) -> float:
    def is_enough(scale: float) -> bool:
        return Fraction(mapped_epsilon(kind, scale, sensitivity, delta)) <= exact(epsilon)

    if kind == NoiseKind.GAUSSIAN:
        scale = float(sensitivity)
        while not is_enough(scale):
            scale *= 2
        return boundary(is_enough, scale, 0.5)
    scale = sensitivity / epsilon
    while not is_enough(scale):  # Only round-off is left to make up.
        scale = math.nextafter(scale, math.inf)
    return scale


def _measurement(kind: NoiseKind, scale: float) -> Any:  # noqa: ANN401
    dp = _opendp()
    totals = dp.vector_domain(dp.atom_domain(T="i64"))
    if kind == NoiseKind.LAPLACE:
        return dp.m.make_laplace(totals, dp.l1_distance(T="i64"), scale=scale)
    return dp.m.make_gaussian(totals, dp.l2_distance(T="f64"), scale=scale)


def _opendp() -> ModuleType:
    import opendp.prelude as dp  # Slow to import.

    dp.enable_features("contrib")  # OpenDP keeps even its basic samplers behind this switch.
    return dp
