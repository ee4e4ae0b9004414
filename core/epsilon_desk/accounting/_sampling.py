"""Dominating pairs for a mechanism that runs on a Poisson sample, with or without a batch cap."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betainc

from epsilon_desk.accounting._pairs import (
    NEGLIGIBLE,
    NORMAL_REACH,
    SKETCH_STEP,
    Atoms,
    Floats,
    GaussianPair,
    Nodes,
    Pair,
    merged,
    normal_masses,
    normal_rule,
)
from epsilon_desk.foundation.figures import exact

# Above any loss that a sampled step has, and below what would overflow e^loss.
_LARGEST_LOSS = 600


@dataclass(frozen=True)
class SampledPair(Pair):
    """rate × P + (1 − rate) × Q against Q. Zhu, Dong and Wang (2022), Theorem 11."""

    base: Pair
    rate: float

    def atoms(self, edges: Floats) -> Atoms:
        excess = np.expm1(edges[edges < _LARGEST_LOSS]) / self.rate
        return self._sampled(self.base.atoms(np.log1p(excess[excess > -1])))

    def sketch(self) -> Atoms:
        return self._sketch

    @cached_property
    def _sketch(self) -> Atoms:  # Both directions ask for it.
        return self._sampled(self.base.sketch())

    def nodes(self, order: float) -> Nodes:
        log_weight, loss = self.base.nodes(order)
        return Nodes(log_weight, self._loss(loss))

    @property
    def guarantee(self) -> tuple[float, float] | None:
        if self.base.guarantee is None:
            return None
        epsilon, delta = self.base.guarantee
        epsilon = math.log1p(self.rate * math.expm1(epsilon)) * (1 + 4 * math.ulp(1))
        # In decimals as typed, so that half of 1e-5 is no more than 5e-6.
        product = exact(self.rate) * exact(delta)
        delta = float(product)
        return epsilon, delta if exact(delta) >= product else math.nextafter(delta, 1)

    def swapped(self) -> Pair:
        return _SwappedPair(self)

    def _sampled(self, base: Atoms) -> Atoms:
        return Atoms(self.rate * base.p + (1 - self.rate) * base.q, base.q, self._loss(base.loss))

    def _loss(self, base_loss: Floats) -> Floats:
        """ln(1 − rate + rate × e^base_loss), which far out rises as the base loss does."""
        within = np.minimum(base_loss, _LARGEST_LOSS)
        return np.log1p(self.rate * np.expm1(within)) + np.maximum(base_loss - _LARGEST_LOSS, 0)


def capped_pair(noise: float, rate: float, cap: int, records: int) -> Pair:
    """Ganesh (2025), arXiv:2508.15089. When the batch is full, the record displaces another."""
    plain = SampledPair(GaussianPair(1 / noise), rate) if rate < 1 else GaussianPair(1 / noise)
    if cap >= records:
        return plain
    full = chance_of_full_batch(rate, cap, records)
    overflows = float(betainc(cap + 1, records - cap, rate))
    drawn = (overflows / full if overflows > NEGLIGIBLE else 1) * cap / records
    # Never zero: however rare, a full batch decides the highest Rényi orders.
    return _MixedPair(plain, _ReplacedPair(2 / noise, drawn), max(full, NEGLIGIBLE))


def chance_of_full_batch(rate: float, cap: int, records: int) -> float:
    """That the other records alone fill the batch: Pr[Binomial(records − 1, rate) ≥ cap]."""
    return float(betainc(cap, records - cap, rate)) if cap < records else 0.0


@dataclass(frozen=True)
class _ReplacedPair(Pair):
    """(1 − rate) N(0, 1) + rate N(shift, 1) against the same with N(−shift, 1)."""

    shift: float
    rate: float

    def atoms(self, edges: Floats) -> Atoms:
        edges = edges[np.abs(edges) < _LARGEST_LOSS]
        odds = (1 - self.rate) / self.rate * math.exp(self.shift**2 / 2)
        return self._cells((edges / 2 + np.arcsinh(odds * np.sinh(edges / 2))) / self.shift, edges)

    def sketch(self) -> Atoms:
        points = np.arange(-NORMAL_REACH, self.shift + NORMAL_REACH, SKETCH_STEP)
        return self._cells(points, self._log_density(points) - self._log_density(-points))

    def nodes(self, order: float) -> Nodes:
        points, log_weight = normal_rule(self.shift, order)
        # Q has a bulk of its own at −shift, which the weights must hold to sum to 1.
        beyond = -points[(points > -points[0]) & (points < self.shift - points[0])]
        log_weight = np.concatenate((log_weight[0] + (points[0] ** 2 - beyond**2) / 2, log_weight))
        points = np.concatenate((beyond, points))
        without = self._log_density(-points)
        return Nodes(log_weight + without, self._log_density(points) - without)

    def _cells(self, points: Floats, edges: Floats) -> Atoms:
        absent, above, below = normal_masses(points, [0, self.shift, -self.shift])
        shared = (1 - self.rate) * absent
        return merged(shared + self.rate * above, shared + self.rate * below, edges)

    def _log_density(self, points: Floats) -> Floats:
        """Of P, relative to N(0, 1). Q is its mirror image."""
        drawn = math.log(self.rate) + self.shift * (points - self.shift / 2)
        return np.logaddexp(math.log1p(-self.rate), drawn)


@dataclass(frozen=True)
class _MixedPair(Pair):
    """`other` with chance `weight`, else `usual`; the attacker is told which."""

    usual: Pair
    other: Pair
    weight: float
    work = 4

    def atoms(self, edges: Floats) -> Atoms:
        return self._mixed(self.usual.atoms(edges), self.other.atoms(edges))

    def sketch(self) -> Atoms:
        return self._mixed(self.usual.sketch(), self.other.sketch())

    def nodes(self, order: float) -> Nodes:
        usual, other = self.usual.nodes(order), self.other.nodes(order)
        shares = np.log(np.maximum([1 - self.weight, self.weight], NEGLIGIBLE))
        return Nodes(
            np.concatenate((usual.log_weight + shares[0], other.log_weight + shares[1])),
            np.concatenate((usual.loss, other.loss)),
        )

    def swapped(self) -> Pair:
        return _MixedPair(self.usual.swapped(), self.other.swapped(), self.weight)

    def _mixed(self, usual: Atoms, other: Atoms) -> Atoms:
        return Atoms(
            np.concatenate(((1 - self.weight) * usual.p, self.weight * other.p)),
            np.concatenate(((1 - self.weight) * usual.q, self.weight * other.q)),
            np.concatenate((usual.loss, other.loss)),
        )


@dataclass(frozen=True)
class _SwappedPair(Pair):
    original: Pair

    def atoms(self, edges: Floats) -> Atoms:
        p, q, loss = self.original.atoms(-edges[::-1])
        return Atoms(q, p, -loss)

    def sketch(self) -> Atoms:
        p, q, loss = self.original.sketch()
        return Atoms(q, p, -loss)

    def nodes(self, order: float) -> Nodes:
        log_weight, loss = self.original.nodes(order)
        return Nodes(log_weight + loss, -loss)
