"""A trial's points on the scenario's accuracy frontier. No name from the table goes with them."""

from epsilon_desk.checks.frontier.inputs import FrontierInputs
from epsilon_desk.checks.frontier.series import MEASURED
from epsilon_desk.trials.assessment import TrialResult
from epsilon_desk.trials.wording import in_percent

WARNING = (
    "These points come from the raw data, so ε does not protect them. Once added, they travel in "
    "every link, file and report of this scenario."
)


def with_measured_points(
    inputs: FrontierInputs, result: TrialResult, *, is_made_up: bool
) -> FrontierInputs:
    """They replace an earlier trial's, and are judged by. Typed points stay."""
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
    return inputs.edited({"measured": measured, "series": MEASURED, "compare_with": []})
