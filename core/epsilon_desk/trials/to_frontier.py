"""A trial's points on the scenario's accuracy frontier. No name from the table goes with them."""

from epsilon_desk.checks.frontier.inputs import FrontierInputs
from epsilon_desk.checks.frontier.series import MEASURED
from epsilon_desk.foundation.figures import round_up
from epsilon_desk.trials.assessment import TrialResult
from epsilon_desk.trials.wording import in_percent

WARNING = (
    "These points come from the raw data, so ε does not protect them. Once added, they travel in "
    "every link, file and report of this scenario."
)


def with_measured_points(
    inputs: FrontierInputs, result: TrialResult, *, is_made_up: bool
) -> FrontierInputs:
    """They replace an earlier trial's, and are judged by. Typed points stay.

    The accuracy that the trial demanded goes with them, unless she has set one there.
    """
    points = [
        {"epsilon": each.epsilon, "accuracy": in_percent(each.scores.accuracy)}
        for each in result.private
    ]
    measured = {
        "points": points,
        "accuracy_without_privacy": in_percent(result.baseline.scores.accuracy),
        "commonest_accuracy": in_percent(result.commonest_accuracy),
        "delta": result.recipe.delta,
        "is_made_up": is_made_up,
    }
    changes: dict[str, object] = {"measured": measured, "series": MEASURED, "compare_with": []}
    if inputs.is_example("required_accuracy"):
        useful = max(result.required_accuracy, result.baseline.scores.clear_lead)
        changes["required_accuracy"] = round_up(100 * useful, 3)
    return inputs.edited(changes)
