"""The two rules that admit a spend. Both stay valid when each spend is chosen after the last.

Each turns a spend into a Charge, and admits it while the charges add up to at most an allowance.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from epsilon_desk.accounting import Laplace, Mechanism, PureDP, epsilon_from_renyi
from epsilon_desk.accounting.search import boundary
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import exact, round_down, round_up
from epsilon_desk.foundation.wording import down, number, up
from epsilon_desk.ledger.terms import LARGEST_EPSILON, Terms

Pure = type[Laplace | PureDP]

LEAST_EPSILON = 1e-9
READABLE_DIGITS = 7
_STORED_DIGITS = 12
_ORDERS = np.arange(101, 102_401) / 100


@dataclass(frozen=True, slots=True)
class Charge:
    """`loss` is an ε under addition, and a Rényi loss under a filter."""

    loss: Fraction = Fraction(0)
    delta: Fraction = Fraction(0)

    def __add__(self, other: "Charge") -> "Charge":
        # Most spends have no δ, and fractions are slow to add.
        delta = self.delta + other.delta if other.delta else self.delta
        return Charge(self.loss + other.loss, delta)

    def __sub__(self, other: "Charge") -> "Charge":
        return Charge(self.loss - other.loss, self.delta - other.delta)

    def beyond(self, other: "Charge") -> "Charge":
        """By how much each part passes the other's, if at all."""
        return largest([self - other])

    def is_within(self, limit: "Charge") -> bool:
        return self.loss <= limit.loss and self.delta <= limit.delta


NOTHING = Charge()


def total(charges: Sequence[Charge]) -> Charge:
    """As `sum`, but it reduces only once, which makes a long ledger much quicker to read."""
    return Charge(_sum([each.loss for each in charges]), _sum([each.delta for each in charges]))


def _sum(amounts: Sequence[Fraction]) -> Fraction:
    ratios = list(map(Fraction.as_integer_ratio, amounts))
    common = math.lcm(*{below for _, below in ratios})
    return Fraction(sum(above * (common // below) for above, below in ratios), common)


def largest(charges: Iterable[Charge]) -> Charge:
    """The largest loss and the largest δ, which need not be the same group's."""
    everything = [NOTHING, *charges]
    return Charge(max(each.loss for each in everything), max(each.delta for each in everything))


@dataclass(frozen=True)
class Rule(ABC):
    allowance: Charge

    @abstractmethod
    def charge_for_stated(self, each: Mechanism, count: int, stated: Charge) -> Charge:
        """For `count` uses with `stated` ε and δ in all. `each` describes one, without its δ."""

    @abstractmethod
    def charge_for_noise(self, mechanism: Mechanism, alone: Charge) -> Charge:
        """For Gaussian noise or a training run, whose own ε and δ are `alone`."""

    @abstractmethod
    def largest_epsilon(self, loss: Fraction, kind: Pure) -> Fraction:
        """Of one use of this `kind` that may be charged `loss`."""

    @abstractmethod
    def in_units(self, loss: Fraction) -> Fraction:
        """A loss as it is shown: an ε, or a percentage of the budget."""

    @abstractmethod
    def written(self, loss: Fraction, *, is_left: bool = False) -> str:
        """A loss for the screen. What `is_left` is rounded down, and all else up."""


class Addition(Rule):
    def charge_for_stated(self, each: Mechanism, count: int, stated: Charge) -> Charge:
        return stated

    def charge_for_noise(self, mechanism: Mechanism, alone: Charge) -> Charge:
        return alone

    def largest_epsilon(self, loss: Fraction, kind: Pure) -> Fraction:
        return loss

    def in_units(self, loss: Fraction) -> Fraction:
        return loss

    def written(self, loss: Fraction, *, is_left: bool = False) -> str:
        return f"ε = {in_full(loss, is_left=is_left)}"


@dataclass(frozen=True)
class RenyiFilter(Rule):
    """Feldman and Zrnic (2021). The order must be fixed before the first spend."""

    order: float

    @classmethod
    def best_for(cls, terms: Terms) -> Self:
        """At the order that admits the most Gaussian noise, whose loss grows with the order."""
        set_aside = exact(terms.delta) * exact(terms.delta_set_aside) / 100
        delta = round_down(exact(terms.delta) - set_aside, _STORED_DIGITS)
        overheads = np.log1p(-1 / _ORDERS) - np.log(delta * _ORDERS) / (_ORDERS - 1)
        best = ((terms.epsilon - overheads) / _ORDERS).argmax()
        order = float(_ORDERS[best])
        # Less a margin for round-off, which the accountant's own conversion then confirms.
        allowed = round_down((terms.epsilon - float(overheads[best])) * (1 - 1e-9), _STORED_DIGITS)
        if allowed <= 0 or epsilon_from_renyi(allowed, order=order, delta=delta) > terms.epsilon:
            raise InputError(
                f"ε = {number(terms.epsilon)} is too small for a Rényi filter at this δ. "
                "Use addition."
            )
        return cls(Charge(exact(allowed), set_aside), order)

    def charge_for_stated(self, each: Mechanism, count: int, stated: Charge) -> Charge:
        return Charge(count * self._loss(each), stated.delta)

    def charge_for_noise(self, mechanism: Mechanism, alone: Charge) -> Charge:
        return Charge(self._loss(mechanism))

    def largest_epsilon(self, loss: Fraction, kind: Pure) -> Fraction:
        def fits(epsilon: float) -> bool:
            return epsilon <= LARGEST_EPSILON and self._loss(kind(epsilon)) <= loss

        if not fits(LEAST_EPSILON):
            return Fraction(0)
        return exact(round_down(boundary(fits, LEAST_EPSILON, 1000)))

    def in_units(self, loss: Fraction) -> Fraction:
        return 100 * loss / self.allowance.loss

    def written(self, loss: Fraction, *, is_left: bool = False) -> str:
        share = self.in_units(loss)
        return f"{down(share) if is_left else up(share)}%"

    def _loss(self, mechanism: Mechanism) -> Fraction:
        loss = mechanism.renyi_at(self.order)
        if not math.isfinite(loss):
            raise InputError("That spend has no finite cost under a Rényi filter.")
        return exact(round_up(loss, _STORED_DIGITS))


def rule_for(terms: Terms) -> Rule:
    if terms.rule == "renyi":
        return RenyiFilter.best_for(terms)
    return Addition(Charge(exact(terms.epsilon), exact(terms.delta)))


def in_full(amount: Fraction, *, is_left: bool = False) -> str:
    """An exact amount with all its digits, unless there are too many to read."""
    return number((round_down if is_left else round_up)(amount, READABLE_DIGITS))


def amounts(charge: Charge) -> str:
    """An ε and a δ, leaving out a δ of 0, or an ε of 0 beside a δ."""
    epsilon, delta = f"ε = {in_full(charge.loss)}", f"δ = {in_full(charge.delta)}"
    return epsilon if not charge.delta else f"{epsilon} and {delta}" if charge.loss else delta
