"""The guarantee that is judged, and what it leaves for one person."""

from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

from epsilon_desk.accounting.at_most import Bound
from epsilon_desk.checks.risk.inputs import KnownNoise, RiskInputs
from epsilon_desk.checks.risk.protection import Contribution, Protection
from epsilon_desk.checks.scaling.inputs import ScalingInputs
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import Real, exact, round_up
from epsilon_desk.foundation.guarantee import Guarantee, is_too_large, safe_delta
from epsilon_desk.foundation.inputs import Inputs

_NO_PROTECTION = Protection(0, 1)


class Attack(NamedTuple):
    """`baseline` is how often it is right with no release, in %."""

    kind: str
    baseline: float

    def success(self, against: Protection) -> Fraction:
        if self.kind == "membership":
            return against.right_at_even_odds()
        return against.hits(self.baseline)[0]

    def bound(self, against: Protection) -> Bound[float]:
        if self.kind == "membership":
            return against.advantage_bound()
        return against.hits_bounds(self.baseline)[0]

    def success_after(self, epsilon: Real, delta: Real, units: int = 1) -> Fraction:
        """Against `units` together, under a total of which only ε and δ are known."""
        total = Protection(round_up(epsilon, 12), round_up(min(exact(delta), Fraction(1)), 12))
        return self.success(total.over(Contribution(units)))


@dataclass(frozen=True)
class Case:
    inputs: RiskInputs
    guarantee: Guarantee
    scaling: ScalingInputs
    training: TrainingInputs

    @classmethod
    def of(cls, scenario: Inputs) -> Self:
        part = scenario.part
        return cls(part(RiskInputs), part(Guarantee), part(ScalingInputs), part(TrainingInputs))

    def units_of_a_person(self, unit: str) -> int:
        """How many of the protected `unit` are one person's."""
        return self.scaling.rows_per_person if unit == "record" else 1

    def with_part(self, part: Inputs) -> Self:
        parts = (getattr(self, each.name) for each in fields(self))
        return type(self)(*(cast(Any, part if type(old) is type(part) else old) for old in parts))

    @property
    def is_scenarios_own(self) -> bool:
        return self.inputs.subject in ("scenario", "figure")

    @property
    def has_own_figure(self) -> bool:
        """Whether the scaling wall's figure is hers, and so fit to advise from."""
        return self.scaling.without_made_up_rows().is_confirmed

    @property
    def protects_households(self) -> bool:
        return self.is_scenarios_own and self.guarantee.people_protected_together > 1

    @property
    def noise(self) -> KnownNoise:
        if self.inputs.subject == "typed":
            return "unknown" if self.inputs.has_unexplained_delta else self.inputs.typed_noise
        return self.scaling.noise if self.inputs.subject == "figure" else "unknown"

    @property
    def delta(self) -> float:
        return self.inputs.typed_delta if self.inputs.subject == "typed" else self.guarantee.delta

    @property
    def people(self) -> int:
        is_training = self.inputs.subject == "training"
        return self.inputs.people or (self.training.records if is_training else self.scaling.people)

    @property
    def attack(self) -> Attack:
        inputs = self.inputs
        return Attack(inputs.attack, 50 if inputs.attack == "membership" else inputs.guessable)

    @property
    def contribution(self) -> Contribution | None:
        """None if a person may contribute without limit."""
        inputs = self.inputs
        days = 1 if inputs.covers == "everything" else inputs.days_per_year
        if inputs.covers == "event":
            return Contribution(inputs.events_per_day, days) if inputs.events_per_day else None
        is_per_record = inputs.subject != "typed" and self.guarantee.unit == "record"
        return Contribution(self.scaling.rows_per_person if is_per_record else 1, days)

    @cached_property
    def stated(self) -> Protection:
        if self.inputs.subject == "training":
            return Protection.of_run(Run.of(self.training), self.delta)
        epsilon = self.guarantee.epsilon if self.is_scenarios_own else self.inputs.typed_epsilon
        return Protection.by(self.noise, epsilon, self.delta)

    @cached_property
    def added_up(self) -> Protection:
        """For one person, by plain addition over the days."""
        return self.stated.over(self.contribution) if self.contribution else _NO_PROTECTION

    @cached_property
    def person(self) -> Protection:
        return self._tightened(self.added_up)

    @cached_property
    def family(self) -> Protection:
        if not self.contribution:
            return _NO_PROTECTION
        units, days = self.contribution
        return self._tightened(
            self.stated.over(Contribution(units * self.inputs.family_size, days))
        )

    @cached_property
    def success(self) -> Fraction:
        return self.attack.success(self.person)

    @property
    def is_accepted(self) -> bool:
        return not self.person.is_void and self.success <= exact(self.inputs.accepted)

    @property
    def has_large_delta(self) -> bool:
        return self.contribution is not None and is_too_large(self.person.delta, self.people)

    def _tightened(self, added_up: Protection) -> Protection:
        if not self.contribution or self.contribution.days == 1:
            return added_up
        # A guarantee with no δ of its own borrows one, which must not set off the warning.
        borrowed = min(self.guarantee.delta, safe_delta(self.people))
        return added_up.tightened(self.stated.delta or borrowed)
