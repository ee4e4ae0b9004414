"""The figure on which each view's verdict turns, and the demand that it is set against."""

from typing import NamedTuple

from epsilon_desk.checks.claims.model import ClaimResult
from epsilon_desk.checks.claims.questions import SYMBOLS
from epsilon_desk.checks.claims.readings import amount_text
from epsilon_desk.checks.defenses.model import DefenseResult
from epsilon_desk.checks.frontier.explanation import accuracy_tile
from epsilon_desk.checks.frontier.model import FrontierResult
from epsilon_desk.checks.risk.model import RiskResult
from epsilon_desk.checks.risk.sentences import success_text
from epsilon_desk.checks.scaling.model import ScalingResult
from epsilon_desk.checks.techniques.model import TechniqueResult
from epsilon_desk.checks.timeline.explanation import lifespan
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.checks.training.explanation import epsilon_text
from epsilon_desk.checks.training.model import TrainingResult
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.wording import amount, amount_up, down, number, up
from epsilon_desk.scenarios.settings import setting


class KeyFigures(NamedTuple):
    found: Highlight
    against: Highlight
    # Whether `against` is a bar that the officer sets, and so could lower to get a pass.
    is_a_demand: bool = True


def of_scaling(result: ScalingResult) -> KeyFigures:
    inputs = result.inputs
    error = amount_up(result.current.judged, inputs.judged_unit, inputs.acceptable)
    return KeyFigures(
        Highlight("Typical error", error), setting(inputs, inputs.acceptable_field, "Accepted")
    )


def of_frontier(result: FrontierResult) -> KeyFigures:
    return KeyFigures(accuracy_tile(result), setting(result.inputs, "required_accuracy", "Needed"))


def of_defenses(result: DefenseResult) -> KeyFigures:
    speed = amount(down(result.current.throughput, result.inputs.target), "tokens/s")
    return KeyFigures(
        Highlight("Speed", speed, "from assumed costs"), setting(result.inputs, "target", "Needed")
    )


def of_timeline(result: TimelineResult) -> KeyFigures:
    return KeyFigures(
        Highlight("Lasts", lifespan(result.chosen)), setting(result.inputs, "horizon", "Needed")
    )


def of_training(result: TrainingResult) -> KeyFigures:
    return KeyFigures(
        Highlight("Its ε", epsilon_text(result)),
        setting(result.guarantee, "epsilon", "Limit"),
        is_a_demand=False,  # It is the scenario's ε, which is compared for itself.
    )


def of_risk(result: RiskResult) -> KeyFigures:
    case = result.case
    return KeyFigures(
        Highlight("Right at worst", f"{success_text(case)} in 100"),
        Highlight("Accepted", f"{number(case.inputs.accepted)} in 100", basis=Basis.INPUT),
    )


def of_claim(result: ClaimResult) -> KeyFigures:
    check = result.leading
    return KeyFigures(
        Highlight(f"Recomputed {SYMBOLS[check.measure]}", amount_text(check.ours)),
        Highlight("Claimed", check.claimed or "not stated", basis=Basis.INPUT),
        is_a_demand=False,
    )


def of_techniques(result: TechniqueResult) -> KeyFigures:
    basis = Basis.ASSUMED if result.inputs.goal == "model" else Basis.COMPUTED
    return KeyFigures(
        Highlight("People needed", up(result.fewest), basis=basis),
        setting(result.inputs, "people", "In the data"),
        is_a_demand=False,
    )
