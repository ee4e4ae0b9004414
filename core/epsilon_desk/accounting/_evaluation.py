"""What a composition costs: by a closed form where there is one, else numerically."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from scipy.special import ndtr, ndtri

from epsilon_desk.accounting import _renyi, composition, gaussian
from epsilon_desk.accounting._pairs import Floats, GaussianPair, Parts, ResponsePair
from epsilon_desk.accounting._questions import DeltaAt, EpsilonAt
from epsilon_desk.accounting._solver import Bound, solve
from epsilon_desk.accounting._tradeoff import LinesAt, lines
from epsilon_desk.foundation.figures import exact

# Above this the closed form for a repeated pure mechanism underflows, and is no longer exact.
_LARGEST_EXACT = 600
# A δ is never reported as 0 merely because it underflowed.
_SMALLEST_DELTA = 1e-300
# A chance this close to 1 is given as 1. A lattice for such a total would be vast.
_LOG_NEXT_TO_NOTHING = math.log(1e-12)


def epsilons_at(
    delta: float, fixed: Parts, repeated: Parts, times: Sequence[int], effort: float = math.inf
) -> list[Bound[float]]:
    """The ε of `fixed` together with each number of `times` of `repeated`."""
    fixed, repeated = _simplified(fixed), _simplified(repeated)
    answers: dict[int, Bound[float]] = {}
    unknown: dict[int, Parts] = {}
    for each in set(times):
        whole = _simplified(fixed + [(pair, count * each) for pair, count in repeated])
        if (known := _closed_epsilon(whole, delta)) is not None:
            answers[each] = Bound(known)
        elif each and repeated:
            unknown[each] = whole
        else:
            (answers[each],) = epsilons_at(delta, [], fixed, [1], effort)
    if unknown:
        bounds = solve(EpsilonAt(delta), fixed, repeated, list(unknown), effort)
        for (each, whole), bound in zip(unknown.items(), bounds, strict=True):
            answers[each] = _improved(bound, whole, delta)
    return [answers[each] for each in times]


def delta_at(epsilon: float, parts: Parts, effort: float = math.inf) -> Bound[float]:
    parts = _simplified(parts)
    added = _added_up(parts)
    if added and exact(epsilon) >= added[0]:
        return Bound(min(float(added[1]), _chance_of_failure(parts)))
    match parts:
        case [(GaussianPair(shift), 1)]:
            bound = Bound(gaussian.delta_at(1 / shift, epsilon))
        case [(ResponsePair(each, 0), count)] if epsilon < _LARGEST_EXACT:
            bound = Bound(min(1.0, composition.optimal_delta(count, each, epsilon)))
        case _ if _log_overlap(parts) + epsilon / 2 < _LOG_NEXT_TO_NOTHING:
            bound = Bound(1.0)
        case _:
            (bound,) = solve(DeltaAt(epsilon), [], parts, [1], effort)
    return Bound(max(bound.value, _SMALLEST_DELTA), bound.is_tight)


def true_positive_rates(rates: Floats, parts: Parts, effort: float = math.inf) -> Bound[Floats]:
    parts, positive = _simplified(parts), rates[rates > 0]
    added, failure = _added_up(parts), _chance_of_failure(parts)
    ceiling = np.ones_like(positive)
    if added:
        ceiling = lines(float(added[0]), failure, positive).min(axis=0)
    is_tight = True
    match parts:
        case [(GaussianPair(shift), 1)]:
            found = ndtr(ndtri(positive) + shift) * (1 + 1e-13)
        case [(ResponsePair(), 1)]:
            found = ceiling
        case _ if not positive.size or (added and not added[0]):
            found = ceiling
        case _ if 2 * _log_overlap(parts) - math.log(positive.min()) < _LOG_NEXT_TO_NOTHING:
            found = ceiling
        case _:
            (bound,) = solve(LinesAt(positive), [], parts, [1], effort)
            found, is_tight = bound.value.min(axis=0), bound.is_tight
    # With no false alarm at all, only a step that gives the record away yields a hit.
    hits = np.full_like(rates, failure)
    hits[rates > 0] = np.clip(np.minimum(found, ceiling), positive, 1)
    return Bound(hits, is_tight)


def _simplified(parts: Parts) -> Parts:
    """Without what costs nothing, and with all unsampled Gaussians as one."""
    rest, squared_shift = [], 0.0
    for pair, count in parts:
        if isinstance(pair, GaussianPair):
            squared_shift += count * pair.shift**2
        elif count and pair.guarantee != (0, 0):
            rest.append((pair, count))
    if squared_shift:
        rest.append((GaussianPair(math.sqrt(squared_shift) * (1 + 1e-14)), 1))
    return rest


def _added_up(parts: Parts) -> tuple[Fraction, Fraction] | None:
    """(ε, δ) by plain addition of the decimals as typed, if every step has one."""
    epsilon = delta = Fraction(0)
    for pair, count in parts:
        if (guarantee := pair.guarantee) is None:
            return None
        epsilon, delta = epsilon + count * exact(guarantee[0]), delta + count * exact(guarantee[1])
    return epsilon, delta


def _chance_of_failure(parts: Parts) -> float:
    """That some step uses its δ. Below this δ no ε holds."""
    log_none = sum(
        count * math.log1p(-pair.guarantee[1]) for pair, count in parts if pair.guarantee
    )
    return min(1.0, abs(math.expm1(log_none)) * (1 + 1e-14))


def _log_overlap(parts: Parts) -> float:
    """At least ln B, where B = Σ √(PQ). Then 1 − δ(ε) ≤ B e^(ε/2), and 1 − TPR ≤ B² / FPR."""
    log_overlap = 0.0
    for pair, count in parts:
        p, _, loss = pair.sketch()
        kept = (p > 0) & np.isfinite(loss)
        log_overlap += count * float(np.logaddexp.reduce(np.log(p[kept]) - loss[kept] / 2))
    return log_overlap


def _closed_epsilon(parts: Parts, delta: float) -> float | None:
    added = _added_up(parts)
    if delta <= _chance_of_failure(parts):
        return float(added[0]) if added and added[1] <= exact(delta) else math.inf
    if added and not added[0]:
        return 0.0
    match parts:
        case [(GaussianPair(shift), 1)]:
            return gaussian.epsilon_at(1 / shift, delta)
        case [(ResponsePair(each, 0), count)]:
            total = float(composition.Composition("optimal", delta).total(count, each))
            return total if total < _LARGEST_EXACT else None
    return None


def _improved(bound: Bound[float], parts: Parts, delta: float) -> Bound[float]:
    """No worse than plain addition, nor, if it is loose, than Rényi accounting."""
    value = bound.value if bound.is_tight else min(bound.value, _renyi.best_epsilon(parts, delta))
    if (added := _added_up(parts)) and added[1] <= exact(delta):
        value = min(value, float(added[0]))
    return Bound(value, bound.is_tight)
