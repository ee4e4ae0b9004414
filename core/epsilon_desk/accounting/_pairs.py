"""Dominating pairs: the two output distributions that a mechanism makes easiest to tell apart.

P is the output with the person's record and Q without. The privacy loss of an outcome is ln(P/Q).
See Zhu, Dong and Wang (2022), "Optimal Accounting of Differential Privacy via Characteristic
Function".
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, ndtr

Floats = NDArray[np.float64]

# Below this a probability has lost digits, and counts as zero.
NEGLIGIBLE = 1e-280
# In standard deviations: far enough for a tail of 1e-35.
NORMAL_REACH = 12.5
SKETCH_STEP = 0.25


class Atoms(NamedTuple):
    """Sets of outcomes, each with its probability under P and under Q, and its loss."""

    p: Floats
    q: Floats
    loss: Floats


class Nodes(NamedTuple):
    """A quadrature rule for the mean under Q of a function of the loss."""

    log_weight: Floats
    loss: Floats


class Pair(ABC):
    # How long an atom takes to work out, against a Gaussian's.
    work = 1

    @abstractmethod
    def atoms(self, edges: Floats) -> Atoms:
        """All outcomes, merged so that no atom has losses on both sides of an edge."""

    @abstractmethod
    def sketch(self) -> Atoms:
        """About a hundred atoms that trace the loss far into its tails."""

    @abstractmethod
    def nodes(self, order: float) -> Nodes:
        """A rule that does not understate the mean of e^(order × loss)."""

    @property
    def guarantee(self) -> tuple[float, float] | None:
        """The (ε, δ) that holds by construction, where the loss is bounded."""
        return None

    def swapped(self) -> "Pair":
        """The pair for adding a record, where this one is for removing it."""
        return self


Parts = list[tuple[Pair, int]]
"""A composition: pairs, and how often each is repeated."""


@dataclass(frozen=True)
class GaussianPair(Pair):
    """N(shift, 1) against N(0, 1). The loss at z is shift × (z − shift/2)."""

    shift: float

    def atoms(self, edges: Floats) -> Atoms:
        p, q = normal_masses(edges / self.shift, [self.shift / 2, -self.shift / 2])
        return merged(p, q, edges)

    def sketch(self) -> Atoms:
        # Q's bulk matters only under sampling, where the shift is at most 10.
        from_p = np.arange(-NORMAL_REACH - min(self.shift, 10), NORMAL_REACH, SKETCH_STEP)
        return self.atoms(self.shift * (from_p + self.shift / 2))

    def nodes(self, order: float) -> Nodes:
        points, log_weight = normal_rule(self.shift, order)
        return Nodes(log_weight, self.shift * (points - self.shift / 2))


@dataclass(frozen=True)
class LaplacePair(Pair):
    """The loss is ±ε, or lies between them with density e^((loss − ε)/2) / 4."""

    epsilon: float

    def atoms(self, edges: Floats) -> Atoms:
        top = self.epsilon
        bounds = np.concatenate(([-top], edges[np.abs(edges) < top], [top]))
        lower, upper = bounds[:-1], bounds[1:]
        between = -0.5 * np.exp((upper - top) / 2) * np.expm1((lower - upper) / 2)
        p = np.concatenate(([0.5 * math.exp(-top)], between, [0.5]))
        loss = np.concatenate(([-top], (lower + upper) / 2, [top]))
        return Atoms(p, p * np.exp(-loss), loss)

    def sketch(self) -> Atoms:
        return self.atoms(np.linspace(-self.epsilon, self.epsilon, 65))

    def nodes(self, order: float) -> Nodes:
        # Each cell goes to its two ends, keeping its P and Q. That raises every convex mean.
        edges, width = np.linspace(-self.epsilon, self.epsilon, 4097, retstep=True)
        q = self.atoms(edges).q
        at_edges = q[:-1] * expit(-width / 2) + q[1:] * expit(width / 2)
        at_edges[0] += q[0] * expit(width / 2)
        at_edges[-1] += q[-1] * expit(-width / 2)
        return Nodes(np.log(at_edges), edges)

    @property
    def guarantee(self) -> tuple[float, float]:
        return self.epsilon, 0.0


@dataclass(frozen=True)
class ResponsePair(Pair):
    """Randomised response that gives the record away with chance δ: the worst (ε, δ) mechanism.

    Kairouz, Oh and Viswanath (2015).
    """

    epsilon: float
    delta: float

    def atoms(self, edges: Floats) -> Atoms:
        return self.sketch()

    def sketch(self) -> Atoms:
        loss = np.array([-math.inf, -self.epsilon, self.epsilon, math.inf])
        p = (1 - self.delta) * expit(loss)
        p[-1] = self.delta
        return Atoms(p, p[::-1], loss)

    def nodes(self, order: float) -> Nodes:
        _, q, loss = self.sketch()
        return Nodes(np.log(q[1:3]), loss[1:3])

    @property
    def guarantee(self) -> tuple[float, float]:
        return self.epsilon, self.delta


def normal_masses(points: Floats, means: list[float]) -> Floats:
    """For each mean, the masses of N(mean, 1) before, between and after the rising `points`."""
    standard = points - np.array(means)[:, np.newaxis]
    above = standard > 0
    # The distribution function, less 1 above the mean: both tails keep their digits.
    tails = np.zeros((len(means), len(points) + 2))
    tails[:, 1:-1] = ndtr(-np.abs(standard)) * np.where(above, -1.0, 1.0)
    masses = tails[:, 1:] - tails[:, :-1]
    masses[np.arange(len(means)), len(points) - above.sum(axis=1)] += 1
    return masses


def merged(p: Floats, q: Floats, edges: Floats) -> Atoms:
    """The cells around `edges` as atoms. Where Q underflows, the loss is the cell's upper end."""
    p, q = p * (p > NEGLIGIBLE), q * (q > NEGLIGIBLE)
    with np.errstate(divide="ignore", invalid="ignore"):
        loss = np.log(p / q)
    loss[1:] = np.fmax(loss[1:], edges)
    loss[:-1] = np.fmin(loss[:-1], edges)
    return Atoms(p, q, loss)


def normal_rule(shift: float, order: float) -> tuple[Floats, Floats]:
    """Points and log weights of the trapezoid rule under N(0, 1), for powers of e^(shift × z).

    The integrands are analytic within π/shift of the axis, so its error is about e^(−4π²).
    """
    step = 0.5 / max(shift, 2)
    points = step * np.arange(-NORMAL_REACH // step, (order * shift + NORMAL_REACH) // step + 1)
    return points, math.log(step / math.sqrt(2 * math.pi)) - points**2 / 2
