"""Error against group size. The noise is fixed, so the fewer the people, the more it shows."""

import math
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from epsilon_desk.accounting import gaussian
from epsilon_desk.checks.scaling.inputs import Aggregate, Group, ScalingInputs
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.noise_kind import NoiseKind

MARGINAL_FACTOR = 10
REFERENCE_EPSILONS = (0.1, 1.0, 10.0)

# Per unit of noise: the mean absolute draw, and the size that 95% of draws stay within.
_TYPICAL = {NoiseKind.LAPLACE: Fraction(1), NoiseKind.GAUSSIAN: exact(math.sqrt(2 / math.pi))}
_WITHIN_95 = {NoiseKind.LAPLACE: exact(math.log(20)), NoiseKind.GAUSSIAN: exact(1.959963984540055)}


class Zone(Enum):
    """Each zone's value is the advice for a group that falls in it."""

    USEFUL = "publish"
    MARGINAL = "merge"
    UNUSABLE = "withhold"


@dataclass(frozen=True)
class GroupError:
    """`judged` is the typical error in the terms of the acceptable one."""

    people: int
    typical: Fraction
    within_95: Fraction
    judged: Fraction
    zone: Zone
    # The least at which its figure is useful.
    smallest_epsilon: Fraction


@dataclass(frozen=True)
class ScalingResult:
    inputs: ScalingInputs
    guarantee: Guarantee
    rows_protected: int
    epsilon_per_person: Fraction
    sensitivity: Fraction
    noise_on_total: Fraction
    true_value_per_person: Fraction
    current: GroupError
    groups: tuple[GroupError, ...]
    smallest_group: int
    # The judged error of a group of one, by ε. Dividing by the people gives the whole curve.
    curves: tuple[tuple[float, Fraction], ...]

    @property
    def smallest_epsilon(self) -> Fraction:
        return self.current.smallest_epsilon

    @property
    def by_size(self) -> list[tuple[Group, GroupError]]:
        """The listed groups, the smallest first."""
        listed = zip(self.inputs.groups, self.groups, strict=True)
        return sorted(listed, key=lambda pair: pair[0].people)

    @property
    def own_groups(self) -> list[tuple[Group, GroupError]]:
        return [] if self.inputs.made_up_rows else self.by_size

    @property
    def worst(self) -> GroupError:
        """Of her group on the slider and those that she has listed."""
        errors = (self.current, *(error for _, error in self.own_groups))
        return min(errors, key=lambda error: error.people)

    @property
    def too_small(self) -> list[tuple[Group, GroupError]]:
        return [(group, error) for group, error in self.by_size if error.zone is not Zone.USEFUL]


def assess(inputs: ScalingInputs, guarantee: Guarantee) -> ScalingResult:
    rows = _rows_protected(inputs, guarantee)
    sensitivity = rows * _sensitivity_of_one_row(inputs)
    relative = inputs.is_judged_as_share
    acceptable = exact(inputs.acceptable)
    per_person = _true_value_per_person(inputs)
    # What one unit of noise per unit of sensitivity does to the judged error of a group of one.
    leverage = sensitivity * _TYPICAL[inputs.noise] * (100 / per_person if relative else 1)
    multipliers = {
        epsilon: _noise_multiplier(inputs, epsilon, guarantee.delta)
        for epsilon in (*REFERENCE_EPSILONS, guarantee.epsilon)
    }
    multiplier = multipliers[guarantee.epsilon]

    def error_for(people: int) -> GroupError:
        noise = sensitivity * multiplier / (1 if relative else people)
        judged = leverage * multiplier / people
        return GroupError(
            people,
            typical=noise * _TYPICAL[inputs.noise],
            within_95=noise * _WITHIN_95[inputs.noise],
            judged=judged,
            zone=_zone(judged / acceptable),
            smallest_epsilon=_epsilon_of(inputs, acceptable * people / leverage, guarantee.delta),
        )

    return ScalingResult(
        inputs,
        guarantee,
        rows_protected=rows,
        epsilon_per_person=exact(guarantee.epsilon) * inputs.rows_per_person / rows,
        sensitivity=sensitivity,
        noise_on_total=sensitivity * multiplier,
        true_value_per_person=per_person,
        current=error_for(inputs.people),
        groups=tuple(error_for(group.people) for group in inputs.groups),
        smallest_group=math.ceil(leverage * multiplier / acceptable),
        curves=tuple((epsilon, leverage * each) for epsilon, each in multipliers.items()),
    )


def _rows_protected(inputs: ScalingInputs, guarantee: Guarantee) -> int:
    if guarantee.unit == "record":
        return 1
    return inputs.rows_per_person * guarantee.people_protected_together


def _sensitivity_of_one_row(inputs: ScalingInputs) -> Fraction:
    """A count or sum hides a row's presence. A mean's size is public, so it hides a row's value."""
    lower, upper = exact(inputs.lower_bound), exact(inputs.upper_bound)
    by_statistic = {
        Aggregate.COUNT: Fraction(1),
        Aggregate.SUM: max(abs(lower), abs(upper)),
        Aggregate.MEAN: upper - lower,
    }
    return by_statistic[inputs.statistic]


def _true_value_per_person(inputs: ScalingInputs) -> Fraction:
    if inputs.statistic == Aggregate.COUNT:
        return Fraction(1)
    if inputs.typical_value is None:
        return _sensitivity_of_one_row(inputs) / 2
    # Values are cut to the bounds, so a larger typical amount would flatter the error.
    return min(
        exact(inputs.typical_value), _sensitivity_of_one_row(inputs) * inputs.rows_per_person
    )


def _noise_multiplier(inputs: ScalingInputs, epsilon: float, delta: float) -> Fraction:
    if inputs.noise == NoiseKind.LAPLACE:
        return 1 / exact(epsilon)
    return exact(gaussian.noise_for(epsilon, delta))


def _epsilon_of(inputs: ScalingInputs, multiplier: Fraction, delta: float) -> Fraction:
    if inputs.noise == NoiseKind.LAPLACE:
        return 1 / multiplier
    return exact(gaussian.epsilon_at(float(multiplier), delta))


def _zone(times_acceptable: Fraction) -> Zone:
    if times_acceptable <= 1:
        return Zone.USEFUL
    return Zone.MARGINAL if times_acceptable <= MARGINAL_FACTOR else Zone.UNUSABLE
