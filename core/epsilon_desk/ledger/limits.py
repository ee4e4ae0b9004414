"""A limit on what a population bears, over all its budgets.

Each budget's ε and δ are added, as in one budget under addition. That stays valid when each spend
is chosen after the last, and when budgets take turns (Haney et al., 2023).
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from epsilon_desk.foundation.fields import Exact, Text
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.entries import Budget, Stamp
from epsilon_desk.ledger.rules import NOTHING, Charge, RenyiFilter, in_full
from epsilon_desk.ledger.terms import LARGEST_EPSILON, Terms


class WantedLimit(Inputs):
    """With no ε, the limit is lifted. What else is empty is chosen for her."""

    population: Annotated[str, Terms.fields()["population"]]
    epsilon: Annotated[
        float | None,
        Exact(
            "Limit ε",
            "The most for these people, over all budgets and years. Empty for no limit.",
            low=0.001,
            high=LARGEST_EPSILON,
            optional=True,
        ),
    ] = None
    delta: Annotated[
        float | None,
        Exact(
            "Limit δ",
            "Empty keeps it as it is, or at first allows all that their budgets do.",
            low=1e-12,
            high=0.01,
            or_zero=True,
            optional=True,
        ),
    ] = None
    unit: Literal["person", "household", "record"] | None = None
    reason: Annotated[
        str,
        Text(
            "Reason", "A change needs one. It stays on the record.", longest=300, may_be_blank=True
        ),
    ] = ""


@dataclass(frozen=True)
class Limit:
    """Numbered from 1 for its population. The last one holds, unless it has no `most`."""

    number: int
    population: str
    unit: str
    most: Charge | None
    reason: str
    stamp: Stamp

    def __str__(self) -> str:
        if not self.most:
            return "no limit"
        epsilon, delta = (in_full(each, is_left=True) for each in (self.most.loss, self.most.delta))
        return f"ε = {epsilon} and δ = {delta} for each {self.unit}"


@dataclass(frozen=True)
class SharedLimit:
    """A limit as one budget meets it: after what the others have spent, or also planned."""

    limit: Limit
    most: Charge
    others_spent: Charge
    others_taken: Charge

    def allowance(self, budget: Budget, *, with_plans: bool) -> Charge:
        """In the budget's own measure, and never more than its own allowance."""
        own = budget.rule.allowance
        room = self.most - (self.others_taken if with_plans else self.others_spent)
        if budget.terms.unit != self.limit.unit:
            return NOTHING
        if isinstance(budget.rule, RenyiFilter):
            return own if whole(budget).is_within(room) else NOTHING
        return Charge(min(own.loss, room.loss), min(own.delta, room.delta))

    def explained(self, budget: Budget) -> str:
        limit, unit = self.limit, budget.terms.unit
        stated = f"The limit for {quoted(limit.population, 80)} is {limit}, over all their budgets."
        if unit != limit.unit:
            return f"{stated} An ε for each {unit} cannot be counted toward it."
        if isinstance(budget.rule, RenyiFilter):
            return f"{stated} A Rényi filter counts in full toward it."
        return stated


def whole(budget: Budget) -> Charge:
    return Charge(exact(budget.terms.epsilon), exact(budget.terms.delta))
