"""Totals that inform, but admit nothing: the tight one, and the one for a lifetime."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from epsilon_desk.accounting import Mechanism, ParameterError
from epsilon_desk.accounting.coarsening import composed_coarsely, steps_in
from epsilon_desk.foundation.figures import exact, round_up
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.limits import whole
from epsilon_desk.ledger.rules import NOTHING, Charge, RenyiFilter


@dataclass(frozen=True)
class TightTotal:
    """At the budget's δ. It holds only if no spend was chosen after seeing another's results."""

    epsilon: Fraction
    # False where it is only an upper bound on the tight total.
    is_tight: bool


@dataclass(frozen=True)
class Lifetime:
    """ε and δ over every budget for the same people and unit. `left_out` have another unit."""

    counted: tuple[tuple[Book, Charge], ...]
    left_out: tuple[Book, ...]

    @property
    def total(self) -> Charge:
        return sum((charge for _, charge in self.counted), NOTHING)

    @property
    def is_guaranteed(self) -> bool:
        """An exceeded filter has stopped being one."""
        return not any(
            book.is_exceeded and isinstance(book.budget.rule, RenyiFilter)
            for book, _ in self.counted
        )


@lru_cache(maxsize=16)
def tight_total(book: Book) -> TightTotal | None:
    """That of the costliest group. None if the accountant has no finite answer."""
    terms, spent = book.budget.terms, book.spent.on()
    is_sum_valid = terms.rule == "addition" and spent.delta <= exact(terms.delta)
    try:
        each = _by_group(book)
    except ParameterError:  # Past the accountant's limits.
        each = [(math.inf, False)]
    if (worst := max(epsilon for epsilon, _ in each)) == math.inf:
        return TightTotal(spent.loss, is_tight=not terms.delta) if is_sum_valid else None
    least = min(exact(worst), spent.loss) if is_sum_valid else exact(worst)
    return TightTotal(least, all(is_tight for _, is_tight in each))


def _by_group(book: Book) -> list[tuple[float, bool]]:
    counted: dict[str, list[tuple[Mechanism, int]]] = defaultdict(list)
    for (group, mechanism), count in book.mechanisms.items():
        if count:
            counted[group] += [(step, times * count) for step, times in steps_in(mechanism)]
    shared, is_shared_rounded = composed_coarsely(counted.pop("", []))
    totals = []
    for own in counted.values() or [[]]:
        together, is_rounded = composed_coarsely([(shared, 1), *own])
        epsilon, is_tight = _epsilon(together, book.budget.terms.delta)
        totals.append((epsilon, is_tight and not is_rounded and not is_shared_rounded))
    return totals


# A plan, or a spend on one group, leaves the other totals as they were.
@lru_cache(maxsize=128)
def _epsilon(mechanism: Mechanism, delta: float) -> tuple[float, bool]:
    bound = mechanism.epsilon_bound(delta)
    return bound.value, bound.is_tight


def lifetime(book: Book, same_people: Sequence[Book]) -> Lifetime:
    unit = book.budget.terms.unit
    return Lifetime(
        tuple((each, guaranteed(each)) for each in same_people if each.budget.terms.unit == unit),
        tuple(each for each in same_people if each.budget.terms.unit != unit),
    )


def guaranteed(book: Book, *, with_plans: bool = False) -> Charge:
    """The ε and δ that hold for what was spent. A filter guarantees only its whole budget."""
    rule, spent = book.budget.rule, (book.taken if with_plans else book.spent).on()
    if not isinstance(rule, RenyiFilter) or spent == NOTHING:
        return spent
    # ε rises one for one with Rényi loss, so an excess is simply added.
    excess = spent.beyond(rule.allowance)
    return whole(book.budget) + Charge(exact(round_up(excess.loss)), excess.delta)
