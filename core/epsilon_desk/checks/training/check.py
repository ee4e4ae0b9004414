"""The training run check, as pages and documents use it."""

from collections.abc import Iterator

from epsilon_desk.checks.check import Check, Job, KeyFigures, Outcome, Uses, of_the_guarantee
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.checks.training import explanation, model
from epsilon_desk.checks.training.chart import training_plot
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.checks.training.model import TrainingResult
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.foundation.wording import number


class TrainingCheck(Check[TrainingResult]):
    section = "training run"
    question = "What does this training plan cost in privacy?"
    job = Job.JUDGE
    icon = "model_training"
    inputs_type = TrainingInputs

    explain = staticmethod(explanation.explain)
    chart = staticmethod(training_plot)

    def assess(self, scenario: Inputs) -> TrainingResult:
        return model.assess(scenario.part(TrainingInputs), scenario.part(Guarantee))

    def borrowed(self, scenario: Inputs) -> Iterator[Uses]:
        yield of_the_guarantee(scenario, "epsilon", "delta")

    def key_figures(self, result: TrainingResult) -> KeyFigures:
        return KeyFigures(
            Highlight("Its ε", explanation.epsilon_text(result)),
            setting(result.guarantee, "epsilon", "Limit"),
            is_a_demand=False,  # It is the scenario's ε, which is compared for itself.
        )

    def statements(self, outcome: Outcome[TrainingResult]) -> Statements:
        result, note = outcome.result, "converted from those parameters, at the δ above"
        return {
            Topic.GUARANTEE: [
                *settings(result.inputs),
                Highlight("Training steps", number(result.run.steps)),
                Highlight("The training run's ε", explanation.epsilon_text(result), note),
                outcome.finding,
            ],
            Topic.MECHANISM: [
                Highlight("Training", "DP-SGD with Gaussian noise", basis=Basis.ASSUMED),
                Highlight("Sampling", explanation.SAMPLING, basis=Basis.ASSUMED),
            ],
            Topic.BOUNDS: [setting(result.inputs, "clipping_norm")],
        }


TRAINING = TrainingCheck()
