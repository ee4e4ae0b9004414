"""Upper bounds for a limited effort, so that no valid scenario keeps anyone waiting. Internal.

The effort is counted in lattice points, never in seconds: an answer is the same on any machine.
Within it a bound is the accountant's own. Past it the lattice is coarser, which is still sound.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial

import numpy as np

from epsilon_desk.accounting import _evaluation
from epsilon_desk.accounting._lattice import TooFineError
from epsilon_desk.accounting._limits import ParameterError
from epsilon_desk.accounting._mechanisms import NOTHING, Mechanism, _epsilon_bounds
from epsilon_desk.accounting._renyi import epsilon_from_renyi
from epsilon_desk.accounting._solver import FEW_KINDS
from epsilon_desk.accounting._solver import Bound as Bound
from epsilon_desk.accounting.coarsening import with_few_kinds

RENYI_ORDERS = [1 + 2 ** (step / 2) for step in range(-12, 20)]
# Their points are shared among many small transforms, which takes no longer.
_POINTS_FOR_MANY_KINDS = 4_000_000


class Effort(Enum):
    """A search asks dozens of times. An answer is never above what a search would find."""

    SEARCH = 80_000
    ANSWER = 400_000


def epsilon(mechanism: Mechanism, delta: float, effort: Effort = Effort.ANSWER) -> Bound[float]:
    return _least(partial(_epsilon, mechanism, delta), effort)


def advantage(mechanism: Mechanism, effort: Effort = Effort.ANSWER) -> Bound[float]:
    return _least(partial(_advantage, mechanism), effort)


def true_positive_rates(
    mechanism: Mechanism, false_positive_rates: Sequence[float], effort: Effort = Effort.ANSWER
) -> list[Bound[float]]:
    found = partial(_true_positive_rates, mechanism, tuple(false_positive_rates))
    return [
        _least(lambda each: found(each)[at], effort)  # noqa: B023 - it is called at once
        for at in range(len(false_positive_rates))
    ]


def epsilon_curve(
    step: Mechanism, delta: float, counts: Iterable[int], after: Mechanism
) -> list[float]:
    return [each.value for each in _epsilon_bounds(step, delta, counts, after, Effort.SEARCH.value)]


def _least(bound_for: Callable[[Effort], Bound[float]], effort: Effort) -> Bound[float]:
    quick = bound_for(Effort.SEARCH)
    if quick.is_tight or effort is Effort.SEARCH:
        return quick
    careful = bound_for(effort)
    return Bound(min(quick.value, careful.value), careful.is_tight)


# Verdicts, searches, fixes and charts ask about the same mechanisms, and again at every rerun.
@lru_cache(maxsize=2048)
def _epsilon(mechanism: Mechanism, delta: float, effort: Effort) -> Bound[float]:
    has_few_kinds = len(mechanism._parts()) <= FEW_KINDS
    if has_few_kinds or effort is Effort.ANSWER:
        points = effort.value if has_few_kinds else _POINTS_FOR_MANY_KINDS
        with suppress(TooFineError):
            return _epsilon_bounds(mechanism, delta, [1], NOTHING, points)[0]
    bounds = [_by_renyi(mechanism, delta), mechanism.epsilon_at(0)]
    with suppress(ParameterError):
        bounds.append(_epsilon(with_few_kinds(mechanism), delta, effort).value)
    return Bound(min(bounds), is_tight=False)


def _by_renyi(mechanism: Mechanism, delta: float) -> float:
    """Every order gives a bound. They fall and then rise, so few need be tried."""

    def at(index: int) -> float:
        order = RENYI_ORDERS[index]
        return epsilon_from_renyi(_renyi_loss(mechanism, order), order=order, delta=delta)

    return at(bisect_left(range(len(RENYI_ORDERS) - 1), True, key=lambda i: at(i) <= at(i + 1)))


def renyi_losses(mechanism: Mechanism) -> list[float]:
    """At each of RENYI_ORDERS."""
    return [_renyi_loss(mechanism, order) for order in RENYI_ORDERS]


@lru_cache(maxsize=2048)
def _renyi_loss(mechanism: Mechanism, order: float) -> float:
    return mechanism.renyi_at(order)


@lru_cache(maxsize=256)
def _advantage(mechanism: Mechanism, effort: Effort) -> Bound[float]:
    return _evaluation.delta_at(0.0, mechanism._parts(), effort.value)


@lru_cache(maxsize=256)
def _true_positive_rates(
    mechanism: Mechanism, rates: tuple[float, ...], effort: Effort
) -> list[Bound[float]]:
    found = _evaluation.true_positive_rates(
        np.array(rates, float), mechanism._parts(), effort.value
    )
    return [Bound(float(each), found.is_tight) for each in found.value]
