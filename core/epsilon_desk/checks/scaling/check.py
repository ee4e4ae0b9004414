"""The scaling wall check, as pages and documents use it."""

from collections.abc import Iterator

from epsilon_desk.checks.check import Check, Job, KeyFigures, Outcome, Uses, of_the_guarantee
from epsilon_desk.checks.scaling import explanation, model
from epsilon_desk.checks.scaling.chart import scaling_plot
from epsilon_desk.checks.scaling.inputs import Aggregate, ScalingInputs
from epsilon_desk.checks.scaling.model import ScalingResult
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.foundation.wording import amount_up


class ScalingCheck(Check[ScalingResult]):
    section = "scaling wall"
    question = "Is this group large enough to publish?"
    job = Job.PLAN
    icon = "groups"
    inputs_type = ScalingInputs

    explain = staticmethod(explanation.explain)
    chart = staticmethod(scaling_plot)
    chart_with_pin = staticmethod(scaling_plot)

    def assess(self, scenario: Inputs) -> ScalingResult:
        return model.assess(scenario.part(ScalingInputs), scenario.part(Guarantee))

    def borrowed(self, scenario: Inputs) -> Iterator[Uses]:
        needs_delta = scenario.part(ScalingInputs).noise == NoiseKind.GAUSSIAN
        yield of_the_guarantee(scenario, "epsilon", *(["delta"] if needs_delta else []))

    def key_figures(self, result: ScalingResult) -> KeyFigures:
        inputs = result.inputs
        error = amount_up(result.worst.judged, inputs.judged_unit, inputs.acceptable)
        label = "Typical error" if result.worst is result.current else "Smallest group's error"
        return KeyFigures(
            Highlight(label, error), setting(inputs, inputs.acceptable_field, "Accepted")
        )

    def details(self, result: ScalingResult) -> Iterator[Highlight]:
        for group, error in zip(result.inputs.groups, result.groups, strict=True):
            off = explanation.typical_error_text(result, error)
            advice = f"{error.zone.value.capitalize()}: off by {off}"
            yield Highlight(f"Group “{group.name}”", advice, explanation.remedy_text(result, error))

    def statements(self, outcome: Outcome[ScalingResult]) -> Statements:
        result, inputs = outcome.result, outcome.result.inputs
        if inputs.noise == NoiseKind.LAPLACE:
            kind, size = "Pure: ε alone, with δ = 0", "its scale"
        else:
            kind, size = "Approximate: ε with the δ above", "its standard deviation"
        noise = explanation.error_text(result, result.noise_on_total)
        public = "The published mean treats as public who is in each group, and how many they are."
        return {
            Topic.GUARANTEE: [
                Highlight("The published figure's guarantee", kind),
                Highlight("Noise on its total", noise, size),
            ],
            Topic.UNPROTECTED: [public] if inputs.statistic == Aggregate.MEAN else [],
            Topic.MECHANISM: [setting(inputs, "statistic"), setting(inputs, "noise")],
            Topic.BOUNDS: [*settings(inputs, "lower_bound", "upper_bound", "groups")],
            Topic.ERROR: [
                outcome.finding,
                setting(inputs, "people"),
                *outcome.evidence(),
                "The noise is the same for every group, so the smallest are hurt most. Cutting "
                "values to the bounds adds a bias that these errors leave out.",
            ],
        }


SCALING = ScalingCheck()
