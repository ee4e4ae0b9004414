"""Whether any ε up to the limit gives the accuracy required, going by the evidence alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from epsilon_desk.accounting import gaussian
from epsilon_desk.checks.frontier.inputs import FrontierInputs, Measured, Point
from epsilon_desk.checks.frontier.series import (
    MEASURED,
    NO_OWN_POINTS,
    NOTHING_MEASURED,
    OWN,
    SERIES,
    accuracy_at,
    lowest_epsilon,
)
from epsilon_desk.foundation.figures import Basis, exact
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.wording import number
from epsilon_desk.published.catalogue import Series

# A rule of thumb for where accuracy stops rising quickly; not fitted to any series.
KNEE = (1.0, 3.0)


class FrontierOutcome(Enum):
    MET = "yes"
    MET_UNDER_WEAKER_TERMS = "only under weaker terms"
    NOT_MET = "no"
    NO_EVIDENCE = "no evidence"


@dataclass(frozen=True)
class FrontierResult:
    inputs: FrontierInputs
    guarantee: Guarantee
    series: Series
    compared: tuple[Series, ...]
    outcome: FrontierOutcome
    accuracy_at_limit: Fraction | None
    lowest_epsilon: float | None
    # Other published series for the same task that do meet both, by key.
    alternatives: Mapping[str, Series]
    noise_to_signal: float
    textbook_noise_to_signal: float
    textbook_true_delta: float


def assess(inputs: FrontierInputs, guarantee: Guarantee) -> FrontierResult:
    known = {**SERIES, OWN: _own_series(inputs), MEASURED: _measured_series(inputs.measured)}
    series, limit, required = known[inputs.series], guarantee.epsilon, inputs.required_accuracy
    drawn = dict.fromkeys((*inputs.compare_with, OWN, MEASURED))
    others = [key for key in drawn if key != inputs.series]
    textbook = gaussian.textbook_noise(limit, guarantee.delta)
    return FrontierResult(
        inputs,
        guarantee,
        series,
        compared=tuple(known[key] for key in others if known[key].points),
        outcome=_outcome(series, required, guarantee),
        accuracy_at_limit=accuracy_at(series, limit),
        lowest_epsilon=lowest_epsilon(series, required),
        alternatives={
            key: other
            for key, other in SERIES.items()
            if other.task == series.task
            and other.urls
            and key != inputs.series
            and _outcome(other, required, guarantee) is FrontierOutcome.MET
        },
        noise_to_signal=gaussian.noise_for(limit, guarantee.delta),
        textbook_noise_to_signal=textbook,
        textbook_true_delta=gaussian.delta_at(textbook, limit),
    )


def _own_series(inputs: FrontierInputs) -> Series:
    points, baseline = _in_order(inputs.own_points), inputs.own_accuracy_without_privacy
    return replace(NO_OWN_POINTS, points=points, without_privacy=baseline)


def _measured_series(measured: Measured) -> Series:
    if not measured.points:
        return NOTHING_MEASURED
    return replace(
        NOTHING_MEASURED,
        name="Trial on a made-up table" if measured.is_made_up else NOTHING_MEASURED.name,
        points=_in_order(measured.points),
        basis=Basis.ASSUMED if measured.is_made_up else Basis.MEASURED,
        delta=measured.delta,
        without_privacy=measured.accuracy_without_privacy,
    )


def _in_order(points: Iterable[Point]) -> tuple[tuple[float, float], ...]:
    return tuple(sorted((point.epsilon, point.accuracy) for point in points))


def _outcome(series: Series, required: float, guarantee: Guarantee) -> FrontierOutcome:
    lowest, at_limit = lowest_epsilon(series, required), accuracy_at(series, guarantee.epsilon)
    # Exactly on the curve the two readings can differ by round-off; either one is enough.
    within_limit = lowest is not None and lowest <= guarantee.epsilon
    if within_limit or (at_limit is not None and at_limit >= exact(required)):
        return (
            FrontierOutcome.MET_UNDER_WEAKER_TERMS
            if weaker_terms(series, guarantee)
            else FrontierOutcome.MET
        )
    return FrontierOutcome.NO_EVIDENCE if at_limit is None else FrontierOutcome.NOT_MET


def weaker_terms(series: Series, guarantee: Guarantee) -> list[str]:
    """Why a series' ε may promise less than the same ε in this scenario."""
    if series.basis not in (Basis.PUBLISHED, Basis.MEASURED) or not series.points:
        return []
    reasons = []
    if series.delta is None:
        reasons.append("The source gives no comparable δ, so its ε may mean less than yours.")
    elif series.delta > guarantee.delta:
        reasons.append(
            f"The source uses δ = {number(series.delta)}. At your smaller δ the same model "
            "has a larger ε than the one shown."
        )
    if guarantee.people_protected_together > 1:
        reasons.append("The source protects one training example. A household's ε would be larger.")
    return reasons
