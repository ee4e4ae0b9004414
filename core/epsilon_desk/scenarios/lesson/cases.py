"""Four cases to guess at. A case is a scenario, and its right answer is what the check finds."""

from fractions import Fraction
from typing import Any

from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.defenses.explanation import cost_text
from epsilon_desk.checks.defenses.model import DefenseResult, stack_of
from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.frontier.model import FrontierResult
from epsilon_desk.checks.frontier.series import SERIES, accuracy_at
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.scaling.explanation import error_text
from epsilon_desk.checks.scaling.model import ScalingResult
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.explanation import lifespan
from epsilon_desk.checks.timeline.inputs import TimelineInputs
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.foundation.figures import Basis, exact
from epsilon_desk.foundation.wording import (
    amount,
    amount_up,
    counted,
    down,
    duration,
    listed,
    number,
    people,
    queries,
    up,
)
from epsilon_desk.published.catalogue import Series
from epsilon_desk.scenarios.lesson.step import LessonStep, WorkedExample
from epsilon_desk.scenarios.scenario import Scenario

MINUTES_A_DAY = 1440
_TIME_UNITS = {
    "minutes": 1,
    "hours": 60,
    "days": MINUTES_A_DAY,
    "months": 30 * MINUTES_A_DAY,
    "years": 365 * MINUTES_A_DAY,
}
_PRETRAINED = SERIES["cifar10-wrn-pretrained"]


def _small_group(result: ScalingResult) -> WorkedExample:
    inputs, small = result.inputs, result.current
    large = max(result.groups, key=lambda group: group.people)
    noise = error_text(result, result.noise_on_total)
    return WorkedExample(
        f"You publish each department's mean salary with ε = {number(result.guarantee.epsilon)}, "
        f"counting salaries up to {error_text(result, inputs.upper_bound)}. For a department of "
        f"{people(large.people)}, the noise typically puts the mean off by "
        f"{error_text(result, large.typical)}.",
        f"How far off is it for a team of {number(small.people)}?",
        small.typical,
        Basis.COMPUTED,
        f"The noise has to hide one salary, so it is the same for any group: about {noise} on the "
        f"total. Shared among {people(large.people)} that is {error_text(result, large.typical)}; "
        f"shared among {number(small.people)} it is {error_text(result, small.typical)}. To be "
        f"within {error_text(result, inputs.acceptable)}, a group needs "
        f"{people(result.smallest_group)}.",
    )


def before_and_after(series: Series, epsilon: float) -> tuple[Fraction, Fraction]:
    """Accuracy without privacy, and at `epsilon`."""
    after = accuracy_at(series, epsilon)
    assert after is not None
    assert series.without_privacy is not None
    return exact(series.without_privacy), after


def _harder_task(result: FrontierResult) -> WorkedExample:
    epsilon = result.guarantee.epsilon
    easy, easy_kept = before_and_after(result.compared[0], epsilon)
    hard, hard_kept = before_and_after(result.series, epsilon)
    pretrained = accuracy_at(_PRETRAINED, epsilon)
    assert pretrained is not None
    return WorkedExample(
        f"A model that reads handwritten digits is right {down(easy)}% of the time. Trained "
        f"privately with ε = {number(epsilon)}, it keeps about {down(easy_kept)}%. Another sorts "
        f"photos into ten kinds, and is right {down(hard)}% of the time.",
        "How accurate is the photo model when trained with the same ε?",
        hard_kept,
        result.series.basis,
        f"The same privacy costs the digit model about {up(easy - easy_kept, digits=2)} points "
        f"and the photo model {up(hard - hard_kept, digits=2)}. A harder task has finer patterns, "
        "and noise drowns those first. Both are tutorial models, and better methods lose less: "
        f"one pretrained on public photos keeps about {down(pretrained)}%.",
    )


def _five_defenses(result: DefenseResult) -> WorkedExample:
    inputs, stack = result.inputs, result.current
    slowest_alone = min(stack_of(inputs, [layer]).throughput for layer in stack.layers)
    costs = listed([f"{layer.name} ({cost_text(layer)})" for layer in stack.layers])
    return WorkedExample(
        f"An AI service handles {number(inputs.baseline)} tokens a second, and a request takes "
        f"{number(inputs.request_time)} ms. Your security team adds "
        f"{counted(len(stack.layers), 'defense')}, each assumed to cost a little capacity or "
        f"time: {costs}.",
        "How many tokens a second are left?",
        stack.throughput,
        Basis.COMPUTED,
        f"Any one of them alone leaves at least {down(slowest_alone)} tokens/s. But each takes "
        "its share of what the others have left, and milliseconds count too, since a slower "
        f"request holds up the next. Together they cost {up(result.percent_lost, digits=3)}% of "
        "the speed.",
    )


def _busy_dashboard(result: TimelineResult) -> WorkedExample:
    inputs, outlook = result.inputs, result.chosen
    assert outlook.run_out
    return WorkedExample(
        f"A staff dashboard has a privacy budget of ε = {number(inputs.budget)} for the year. "
        f"Each chart that someone opens is a fresh query, and spends just "
        f"{number(inputs.epsilon_per_query)}. Staff open {number(inputs.queries_per_day)} a day.",
        "How long does the budget last?",
        outlook.run_out.days * MINUTES_A_DAY,
        Basis.COMPUTED,
        f"Every answer adds to the privacy loss, and none is ever given back. The budget pays for "
        f"{queries(outlook.queries_that_fit)}; the rest must be refused. Even the best rule for "
        f"adding them up makes it last only {lifespan(result.outlooks['optimal'])}.",
    )


STEPS: tuple[LessonStep[Any], ...] = (
    LessonStep(
        SCALING,
        "error",
        lambda error: amount_up(error, "$"),
        Scenario().edited({"scaling.people": 8}),
        _small_group,
        "Noise is fixed, so small groups suffer",
        ("scaling.people", "guarantee.epsilon", "scaling.acceptable_error"),
    ),
    LessonStep(
        FRONTIER,
        "accuracy",
        lambda accuracy: f"{down(accuracy)}%",
        Scenario().edited(
            {
                "guarantee.epsilon": 5,
                "frontier.series": "cifar10-resnet18",
                "frontier.compare_with": ["mnist-opacus"],
            }
        ),
        _harder_task,
        "Harder tasks lose more accuracy",
        ("guarantee.epsilon", "frontier.required_accuracy"),
    ),
    LessonStep(
        DEFENSES,
        "throughput",
        lambda speed: amount(down(speed), "tokens/s"),
        Scenario().edited({"defenses.layers.4.on": True}),
        _five_defenses,
        "Defenses compound",
        ("defenses.target", *(f"defenses.layers.{index}.on" for index in range(5))),
    ),
    LessonStep(
        TIMELINE,
        "lifespan",
        lambda minutes: duration(exact(minutes) / MINUTES_A_DAY),
        Scenario(timeline=TimelineInputs(queries_per_day=3000)),
        _busy_dashboard,
        "A budget runs out",
        ("timeline.budget", "timeline.queries_per_day", "timeline.epsilon_per_query"),
        _TIME_UNITS,
    ),
)
