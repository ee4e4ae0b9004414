"""The worst that an attacker can do, and where that leaves the guarantee."""

from dataclasses import dataclass
from fractions import Fraction

from epsilon_desk.checks.risk import calibration
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.peers import Standing, standing_of
from epsilon_desk.checks.training.run import Run

# False alarms, in %, at which the curve is drawn: evenly spaced, and closer near 0.
_CURVE = (0, 0.01, 0.03, 0.1, 0.3, 0.6, *range(1, 10), *range(10, 101, 2))


@dataclass(frozen=True)
class RiskResult:
    """Chances are in %, for one person, in the worst case."""

    case: Case
    advantage: Fraction
    caught: Fraction
    reconstructed: Fraction
    belief: Fraction | None
    # What keeps within the risk: an ε for one release or, for the training run, its noise.
    highest_epsilon: float | None
    with_noise_needed: Run | None
    window: calibration.Window
    standing: Standing | None


def assess(case: Case) -> RiskResult:
    inputs, person = case.inputs, case.person
    is_training = inputs.subject == "training"
    caught, reconstructed = person.hits(inputs.false_alarms, inputs.guessable)
    return RiskResult(
        case,
        person.advantage(),
        caught,
        # The verdict's own figure, where there is one: the last digit can differ.
        case.success if inputs.attack == "reconstruction" else reconstructed,
        case.added_up.belief(inputs.belief),
        None if is_training else calibration.highest_epsilon(case),
        calibration.with_noise_needed(case) if is_training else None,
        calibration.window_of(case),
        standing_of(case),
    )


def membership_curve(result: RiskResult) -> list[tuple[float, Fraction]]:
    """(false alarms, hits), through the very figure that the page quotes."""
    points = dict(zip(_CURVE, result.case.person.hits(*_CURVE), strict=True))
    return sorted((points | {result.case.inputs.false_alarms: result.caught}).items())
