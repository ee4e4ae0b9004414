"""The budget timeline check, as pages and documents use it."""

from collections.abc import Iterator

from epsilon_desk.checks.check import Check, Job, KeyFigures, Outcome, Uses, of_the_guarantee
from epsilon_desk.checks.scaling.inputs import ScalingInputs
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.checks.timeline import explanation, model
from epsilon_desk.checks.timeline.chart import timeline_plot
from epsilon_desk.checks.timeline.inputs import TimelineInputs
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.foundation.wording import counted, total_text


class TimelineCheck(Check[TimelineResult]):
    section = "budget timeline"
    question = "How long will the privacy budget last?"
    job = Job.PLAN
    icon = "hourglass_bottom"
    inputs_type = TimelineInputs

    explain = staticmethod(explanation.explain)
    chart = staticmethod(timeline_plot)
    chart_with_pin = staticmethod(timeline_plot)

    def assess(self, scenario: Inputs) -> TimelineResult:
        return model.assess(
            scenario.part(TimelineInputs), scenario.part(Guarantee), scenario.part(TrainingInputs)
        )

    def borrowed(self, scenario: Inputs) -> Iterator[Uses]:
        yield of_the_guarantee(scenario, "delta")
        if scenario.part(Guarantee).unit == "record":  # Documents give its total for a person.
            yield scenario.part(ScalingInputs), ["rows_per_person"]
        if scenario.part(TimelineInputs).training_repeats != "never":
            training = scenario.part(TrainingInputs)
            yield training, training.accounted_fields

    def key_figures(self, result: TimelineResult) -> KeyFigures:
        lasts = Highlight("Lasts", explanation.lifespan(result.chosen))
        return KeyFigures(lasts, setting(result.inputs, "horizon", "Needed"))

    def statements(self, outcome: Outcome[TimelineResult]) -> Statements:
        result, inputs, outlook = outcome.result, outcome.result.inputs, outcome.result.chosen
        planned = total_text(outlook.epsilon_at_horizon, outlook.delta_at_horizon)
        lifetime = total_text(result.lifetime_epsilon, result.lifetime_delta)
        span = counted(inputs.horizon, "day")
        return {
            Topic.TOTAL: [
                "The plan counts the queries and scheduled spends below, and nothing else. The "
                "published figure and any tuning runs count only if they are among them.",
                *settings(inputs),
                Highlight("The plan's total", planned, f"in {span}, if nothing were refused"),
                Highlight(
                    "Planned lifetime total", lifetime, "if every budget is spent and enforced"
                ),
                outcome.finding,
            ],
            Topic.MECHANISM: list(settings(inputs, "method")),
            Topic.TRUST: [setting(inputs, "queries_per_day")],
        }


TIMELINE = TimelineCheck()
