"""Rényi and zero-concentrated (zCDP) accounting, and their conversion to (ε, δ)."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from epsilon_desk.accounting._lattice import ROUND_OFF, dot
from epsilon_desk.accounting._limits import DELTA, RENYI_ORDER, RHO
from epsilon_desk.accounting._pairs import GaussianPair, Nodes, Pair, Parts
from epsilon_desk.accounting._profile import log_kernel_peak

_GOLDEN = (math.sqrt(5) - 1) / 2


def divergence(parts: Parts, order: float) -> float:
    """The Rényi divergence of the worse direction, step by step (Mironov, 2017)."""
    return sum(count * _step_divergence(pair, order) for pair, count in parts)


def best_epsilon(parts: Parts, delta: float) -> float:
    """The least ε that any one order gives."""
    return _least_epsilon(lambda order: divergence(parts, order), delta, RENYI_ORDER.high)


def epsilon_from_renyi(loss: float, *, order: float, delta: float) -> float:
    """The ε of a Rényi `loss` at one order. Canonne, Kamath and Steinke (2020), Proposition 12."""
    loss = loss if loss == math.inf else RHO.real("loss", loss)
    return _converted(loss, RENYI_ORDER.real("order", order), DELTA.real("delta", delta))


def epsilon_from_zcdp(rho: float, *, delta: float) -> float:
    """The ε of any ρ-zCDP mechanism, whose Rényi loss is at most ρ × order at every order."""
    rho = rho if rho == math.inf else RHO.real("rho", rho)
    delta = DELTA.real("delta", delta)
    return _least_epsilon(lambda order: rho * order, delta, 1e15) if rho else 0.0


def _converted(loss: float, order: float, delta: float) -> float:
    if not loss or not delta:
        return math.inf if loss else 0.0
    peak = float(log_kernel_peak(np.array([order - 1]))[0])
    return max(0.0, (loss + (peak - math.log(delta)) / (order - 1)) * (1 + 1e-14))


def _least_epsilon(loss_at: Callable[[float], float], delta: float, highest: float) -> float:
    """Any order gives a bound, so the search only has to come close to the best."""

    def epsilon(log_excess: float) -> float:
        order = min(1 + math.exp(log_excess), highest)
        return _converted(loss_at(order), order, delta)

    # High orders cost the most, so climb to the minimum instead of starting from both ends.
    middle, end = math.log(RENYI_ORDER.low - 1) + 1, math.log(highest)
    least = epsilon(middle)
    while middle < end and (higher := epsilon(middle + 1)) < least:
        middle, least = middle + 1, higher
    low, high = middle - 1, middle + 1
    for _ in range(16):  # Golden section, with `middle` the best so far.
        far = low if middle - low > high - middle else high
        probe = far + _GOLDEN * (middle - far)
        if (value := epsilon(probe)) < least:
            low, high = sorted((middle, far))
            middle, least = probe, value
        else:
            low, high = (probe, high) if far == low else (low, probe)
    return least


# Searches for the best order begin alike, and a run's steps recur in many totals.
@lru_cache(maxsize=8192)
def _step_divergence(pair: Pair, order: float) -> float:
    if isinstance(pair, GaussianPair):
        return order * pair.shift**2 / 2
    epsilon, delta = pair.guarantee or (math.inf, 0)
    if delta:
        return math.inf
    nodes = pair.nodes(order)
    # The mean under Q of (P/Q)^order, and the same with P and Q exchanged.
    worse = max(_log_mean(nodes, order), _log_mean(nodes, 1 - order))
    return min(epsilon, worse / (order - 1))


def _log_mean(nodes: Nodes, power: float) -> float:
    """ln of the mean of e^(power × loss), raised past its round-off."""
    exponents = power * nodes.loss
    terms = nodes.log_weight + exponents
    if (largest := float(terms.max())) > 0:
        return (largest + math.log(np.exp(terms - largest).sum())) * (1 + 1e-12) + 1e-14
    # The mean may be within 1e-20 of 1, so sum what each node adds beyond its weight.
    excess = np.exp(np.maximum(terms, nodes.log_weight)) * -np.expm1(-np.abs(exponents))
    return math.log1p(dot(excess, np.sign(exponents)) + 256 * ROUND_OFF * excess.sum())
