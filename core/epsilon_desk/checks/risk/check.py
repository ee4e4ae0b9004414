"""The risk check, as pages and documents use it."""

from collections.abc import Iterator, Sequence
from typing import Any

from epsilon_desk.checks.check import Check, KeyFigures, Outcome
from epsilon_desk.checks.risk import explanation, model, sentences
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.caveats import risk_beyond_one_use, risk_of_something_else
from epsilon_desk.checks.risk.chart import icon_array
from epsilon_desk.checks.risk.inputs import RiskInputs
from epsilon_desk.checks.risk.model import RiskResult
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.foundation.wording import number


class RiskCheck(Check[RiskResult]):
    section = "risk"
    question = "What can an attacker learn about one person?"
    menu = "Judge"
    icon = "person_search"
    inputs_type = RiskInputs
    is_optional = False  # Nothing should be signed without it.

    explain = staticmethod(explanation.explain)
    chart = staticmethod(icon_array)

    def assess(self, scenario: Inputs) -> RiskResult:
        return model.assess(Case.of(scenario))

    def key_figures(self, result: RiskResult) -> KeyFigures:
        case = result.case
        return KeyFigures(
            Highlight("Right at worst", f"{sentences.success_text(case)} in 100"),
            Highlight("Accepted", f"{number(case.inputs.accepted)} in 100", basis=Basis.INPUT),
        )

    def details(self, result: RiskResult) -> Iterator[Highlight]:
        return (Highlight(name, text) for name, text in sentences.out_of_100(result))

    def rests_on(self, scenario: Inputs) -> Sequence[Check[Any]]:
        judged: dict[str, list[Check[Any]]] = {"figure": [SCALING], "training": [TRAINING]}
        return judged.get(scenario.part(RiskInputs).subject, [])

    def caveats(self, outcome: Outcome[RiskResult]) -> Sequence[str]:
        case = outcome.result.case
        found = risk_of_something_else(case)
        if TIMELINE in outcome.beside:
            found += risk_beyond_one_use(case, TIMELINE.assess(outcome.scenario))
        return [*found, *super().caveats(outcome)]

    def statements(self, outcome: Outcome[RiskResult]) -> Statements:
        case, inputs = outcome.result.case, outcome.result.case.inputs
        promise = "None" if case.person.is_void else sentences.promise(case.person)
        judged = f"Judged: {setting(inputs, 'subject').value}"
        subject = ("subject", "typed_epsilon", "typed_delta", "typed_noise")
        attack = ("attack", inputs.accepted_field, "guessable", "false_alarms")
        return {
            Topic.UNIT: [
                *settings(case.scaling, "rows_per_person"),
                *settings(inputs, "covers", "events_per_day", "days_per_year"),
                Highlight(f"The guarantee for {sentences.whom(case)}", promise, judged),
            ],
            Topic.RESIDUAL_RISK: [
                outcome.finding,
                sentences.WORST_CASE,
                *settings(inputs, *subject, *attack),
                *outcome.evidence(),
            ],
        }


RISK = RiskCheck()
