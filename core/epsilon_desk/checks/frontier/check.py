"""The accuracy frontier check, as pages and documents use it."""

from collections.abc import Iterator, Sequence

from epsilon_desk.checks.check import Check, Job, KeyFigures, Outcome, Uses, of_the_guarantee
from epsilon_desk.checks.frontier import explanation, model
from epsilon_desk.checks.frontier.chart import frontier_plot
from epsilon_desk.checks.frontier.inputs import FrontierInputs
from epsilon_desk.checks.frontier.model import FrontierResult
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import setting
from epsilon_desk.foundation.wording import number


class FrontierCheck(Check[FrontierResult]):
    section = "accuracy frontier"
    question = "Can a model be both accurate and private enough?"
    job = Job.PLAN
    icon = "trending_up"
    inputs_type = FrontierInputs

    explain = staticmethod(explanation.explain)
    chart = staticmethod(frontier_plot)
    chart_with_pin = staticmethod(frontier_plot)

    def assess(self, scenario: Inputs) -> FrontierResult:
        return model.assess(scenario.part(FrontierInputs), scenario.part(Guarantee))

    def borrowed(self, scenario: Inputs) -> Iterator[Uses]:
        yield of_the_guarantee(scenario, "epsilon", "delta")

    def key_figures(self, result: FrontierResult) -> KeyFigures:
        needed = setting(result.inputs, "required_accuracy", "Needed")
        return KeyFigures(explanation.accuracy_tile(result), needed)

    def details(self, result: FrontierResult) -> Iterator[Highlight]:
        for series in (result.series, *result.compared):
            points = (f"{number(score)}% at ε = {number(at)}" for at, score in series.points)
            yield Highlight(series.name, "; ".join(points) or "No points", basis=series.basis)

    def made_up(self, scenario: Inputs) -> Sequence[str]:
        is_made_up = scenario.part(FrontierInputs).is_judged_by_made_up_results
        return ["The accuracy frontier judges by made-up results."] if is_made_up else []

    def statements(self, outcome: Outcome[FrontierResult]) -> Statements:
        found, needed, _ = outcome.key_figures
        judged_series = outcome.details[0]
        bias = "Private training often costs small groups more accuracy than the average shows."
        return {Topic.ERROR: [outcome.finding, found, needed, judged_series, bias]}


FRONTIER = FrontierCheck()
