"""The techniques check, as pages and documents use it."""

from collections.abc import Iterator

from epsilon_desk.checks.check import Check, Job, KeyFigures, Outcome, Uses, of_the_guarantee
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.checks.techniques import explanation, model
from epsilon_desk.checks.techniques.chart import noise_by_people_plot
from epsilon_desk.checks.techniques.inputs import TechniqueInputs
from epsilon_desk.checks.techniques.model import TechniqueResult
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.foundation.wording import sentence_case, up


class TechniqueCheck(Check[TechniqueResult]):
    section = "techniques"
    question = "Is differential privacy the right tool?"
    job = Job.JUDGE
    icon = "signpost"
    inputs_type = TechniqueInputs

    explain = staticmethod(explanation.explain)
    chart = staticmethod(noise_by_people_plot)

    def assess(self, scenario: Inputs) -> TechniqueResult:
        return model.assess(scenario.part(TechniqueInputs), scenario.part(Guarantee))

    def borrowed(self, scenario: Inputs) -> Iterator[Uses]:
        yield of_the_guarantee(scenario, "epsilon")

    def key_figures(self, result: TechniqueResult) -> KeyFigures:
        basis = Basis.ASSUMED if result.inputs.goal == "model" else Basis.COMPUTED
        return KeyFigures(
            Highlight("People needed", up(result.fewest), basis=basis),
            setting(result.inputs, "people", "In the data"),
            is_a_demand=False,
        )

    def details(self, result: TechniqueResult) -> Iterator[Highlight]:
        for _, technique, rule in result.shortlist:
            name, fit = sentence_case(technique.name), sentence_case(rule.fit.value)
            yield Highlight(name, fit, rule.because, Basis.ASSUMED)  # The rules are our judgement.

    def statements(self, outcome: Outcome[TechniqueResult]) -> Statements:
        names = ("hidden_from", "published", "parties", "people", "acceptable_error")
        return {Topic.TRUST: [*settings(outcome.inputs, *names), *outcome.details, outcome.finding]}


TECHNIQUES = TechniqueCheck()
