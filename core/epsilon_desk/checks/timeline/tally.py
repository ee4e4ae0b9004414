"""The total cost of training runs and queries together, under one composition method."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from epsilon_desk.accounting import Mechanism, ParameterError, PureDP, at_most, epsilon_from_renyi
from epsilon_desk.accounting.at_most import Bound, Effort
from epsilon_desk.accounting.composition import Composition
from epsilon_desk.accounting.search import last_within
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import exact, round_down

_SMALLEST_EPSILON, _LARGEST_EPSILON = 1e-9, 500
_MOST_QUERIES = 10**30


class Training(Hashable, Protocol):
    @property
    def mechanism(self) -> Mechanism: ...


@dataclass(frozen=True)
class SpendTally:
    """Optimal composition takes runs and queries together; the other two add each run's ε and δ.

    An `allowance` is what the budget leaves for both. `each` is the ε of one query.
    """

    rule: Composition
    run: Run

    @property
    def run_epsilon(self) -> Fraction:
        return self._joint(1, 0, 0)[0]

    def total(self, runs: int, queries: int, each: float) -> Fraction:
        if not self.is_joint(runs):
            return self._added(runs) + self.rule.total(queries, each)
        joint, _ = self._joint(runs, queries, each)
        # One run and plainly added queries need no more δ, so they must not cost less.
        return min(joint, self.run_epsilon + queries * exact(each)) if runs == 1 else joint

    def is_tight(self, runs: int, queries: int, each: float) -> bool:
        """False where the accountant had to fall back on a looser bound."""
        return not self.is_joint(runs) or self._joint(runs, queries, each)[1]

    def delta(self, runs: int, queries: int) -> Fraction:
        uses = runs + (queries > 0 and self.rule.method != "basic")
        return exact(self.rule.delta) * (1 if self.is_joint(runs) else uses)

    def fits(self, runs: int, queries: int, each: float, allowance: Fraction) -> bool:
        if self.is_joint(runs):
            return allowance >= 0 and self.total(runs, queries, each) <= allowance
        return self.rule.fits(queries, each, allowance - self._added(runs))

    def most_queries(self, runs: int, each: float, allowance: Fraction) -> int:
        """Beside runs that are composed with them, up to 0.1% fewer than could fit."""
        if not self.is_joint(runs):
            return self.rule.most_queries(each, allowance - self._added(runs))
        if not (room := self._room(runs, allowance)):
            return 0
        found = last_within(
            lambda queries: self._bound(runs, int(queries), each),
            float(allowance),
            start=self.rule.most_queries(each, room),
            cheapest=1,
            dearest=_MOST_QUERIES,
            snap=math.floor,
        )
        return int(found or 0)

    def largest_epsilon(self, runs: int, queries: int, allowance: Fraction) -> Fraction | None:
        """The largest ε per query that fits; None if the runs leave nothing."""
        if not self.is_joint(runs):
            left = allowance - self._added(runs)
            return self.rule.largest_epsilon(queries, left) if left > 0 else None
        if not (room := self._room(runs, allowance)):
            return None
        found = last_within(
            lambda each: self._bound(runs, queries, each),
            float(allowance),
            start=float(self.rule.largest_epsilon(queries, room)),
            cheapest=_SMALLEST_EPSILON,
            dearest=_LARGEST_EPSILON,
            snap=round_down,
        )
        return None if found is None else exact(found)

    def is_joint(self, runs: int) -> bool:
        return runs > 0 and self.rule.method == "optimal"

    def _bound(self, runs: int, queries: int, each: float) -> Bound[float]:
        return Bound(float(self.total(runs, queries, each)), self.is_tight(runs, queries, each))

    def _joint(self, runs: int, queries: int, each: float) -> tuple[Fraction, bool]:
        # One run alone is quoted on other pages too. Every other total is a step of a search.
        effort = Effort.ANSWER if (runs, queries) == (1, 0) else Effort.SEARCH
        return together(self.run, runs, queries, each if queries else 0, self.rule.delta, effort)

    def _added(self, runs: int) -> Fraction:
        return runs * self.run_epsilon if runs else Fraction(0)

    def _room(self, runs: int, allowance: Fraction) -> float:
        """A first guess at what the queries alone may cost: totals add roughly as squares."""
        used = self.total(runs, 0, 0)
        return math.sqrt(allowance**2 - used**2) if used < allowance else 0


@lru_cache(maxsize=4096)
def together(
    run: Training, runs: int, queries: int, each: float, delta: float, effort: Effort
) -> tuple[Fraction, bool]:
    """The ε, and whether it is tight."""
    try:
        bound = at_most.epsilon(run.mechanism * runs | PureDP(each) * queries, delta, effort)
    except ParameterError:  # Too many steps or queries. Rényi losses add up without limit.
        losses = (
            (order, runs * of_run + queries * PureDP(each).renyi_at(order))
            for order, of_run in zip(
                at_most.RENYI_ORDERS, at_most.renyi_losses(run.mechanism), strict=True
            )
        )
        least = min(epsilon_from_renyi(loss, order=order, delta=delta) for order, loss in losses)
        return exact(least), False
    return exact(bound.value), bound.is_tight
