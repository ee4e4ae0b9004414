"""The total cost of repeating one pure-ε query, by three rules. Internal.

Totals and allowances are exact fractions, so that ten queries of 0.1 fill a budget of 1.
Plain addition is always valid, and no rule is allowed to do worse than it.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from scipy.special import betainc

from epsilon_desk.accounting.search import boundary, largest_count
from epsilon_desk.foundation.figures import Real, exact

Method = Literal["basic", "advanced", "optimal"]
METHODS: tuple[Method, ...] = ("basic", "advanced", "optimal")

# Below this a tail has lost precision. Dropping it only raises δ.
_SMALLEST_TAIL = 1e-280


@dataclass(frozen=True)
class Composition:
    """A rule for adding up queries, at a given δ (which the basic rule does not use)."""

    method: Method
    delta: float

    def total(self, count: int, epsilon: float) -> Fraction:
        """The ε of `count` queries together."""
        added = count * exact(epsilon)
        if self.method == "basic" or count == 0:
            return added
        bound = _advanced_epsilon if self.method == "advanced" else _optimal_epsilon
        tighter = bound(count, epsilon, self.delta)
        return exact(tighter) if tighter < added else added

    def fits(self, count: int, epsilon: float, allowance: Real) -> bool:
        """Whether `count` queries cost at most `allowance`."""
        if count * exact(epsilon) <= exact(allowance):
            return True
        if self.method == "basic" or allowance < 0:
            return False
        if self.method == "advanced":
            return _advanced_epsilon(count, epsilon, self.delta) <= allowance
        return optimal_delta(count, epsilon, float(allowance)) <= self.delta

    def most_queries(self, epsilon: float, allowance: Real) -> int:
        """How many queries fit in `allowance`."""
        if allowance < 0:
            return 0
        by_addition = exact(allowance) // exact(epsilon)
        if self.method == "basic":
            return by_addition
        return largest_count(lambda count: self.fits(count, epsilon, allowance), by_addition)

    def largest_epsilon(self, count: int, allowance: Real) -> Fraction:
        """The largest ε per query with which `count` queries fit in a positive `allowance`."""
        by_addition = exact(allowance) / count
        if self.method == "basic":
            return by_addition
        found = boundary(lambda each: self.fits(count, each, allowance), float(by_addition) / 2, 4)
        return max(by_addition, exact(found))


def _advanced_epsilon(count: int, epsilon: float, delta: float) -> float:
    """Dwork, Rothblum and Vadhan (2010). Without its second term this is no bound at all."""
    if epsilon >= 1:  # The second term alone exceeds plain addition, and could overflow.
        return math.inf
    spread = epsilon * math.sqrt(-2 * count * math.log(delta))
    return (spread + count * epsilon * math.expm1(epsilon)) * (1 + 1e-14)  # Round-off, upward.


def optimal_delta(count: int, epsilon: float, total: float) -> float:
    """Kairouz, Oh and Viswanath (2015): δ = P[loss > total] − e^total Q[loss > total].

    The worst case is randomised response, where i truthful answers have loss (2i − count)ε.
    """
    truthful = math.floor((count + total / epsilon) / 2) + 1
    with_person, without_person = _tails(count, epsilon, min(truthful, count))
    if without_person == 0:
        return with_person
    return with_person - math.exp(total + math.log(without_person))


def _optimal_epsilon(count: int, epsilon: float, delta: float) -> float:
    """Invert `optimal_delta`: find the two losses that bracket the answer, then solve."""

    def suffices(truthful: int) -> bool:
        return optimal_delta(count, epsilon, (2 * truthful - count) * epsilon) <= delta

    candidates = range(count // 2 + 1, count + 1)
    truthful = candidates[bisect_left(candidates, True, hi=len(candidates) - 1, key=suffices)]
    with_person, without_person = _tails(count, epsilon, truthful)
    upper_loss = (2 * truthful - count) * epsilon
    if without_person == 0:
        return upper_loss
    return math.log(max(1.0, (with_person - delta) / without_person))


def _tails(count: int, epsilon: float, truthful: int) -> tuple[float, float]:
    """The chance of at least `truthful` truthful answers, with the person and without."""
    # Each is moved past its own round-off: a more truthful answer can only cost more.
    odds = math.exp(-epsilon)
    truth = min(1.0, 1 / (1 + odds) + 4 * math.ulp(0.5))
    lie = odds / (1 + odds) * (1 - 4 * math.ulp(1))
    # The incomplete beta function loses accuracy as √count grows; err upward by more than that.
    round_off = 1e-13 + 1e-14 * math.sqrt(count)
    with_person, without_person = betainc(truthful, count - truthful + 1, [truth, lie])
    return (
        float(with_person) * (1 + round_off),
        float(without_person) if without_person > _SMALLEST_TAIL else 0.0,
    )
