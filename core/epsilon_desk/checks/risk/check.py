"""The risk check, as pages and documents use it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from epsilon_desk.checks.check import Check, Job, KeyFigures, Outcome, Uses, of_the_guarantee
from epsilon_desk.checks.risk import explanation, model, sentences
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.caveats import (
    with_caveats,
)
from epsilon_desk.checks.risk.chart import icon_array
from epsilon_desk.checks.risk.inputs import RiskInputs
from epsilon_desk.checks.risk.model import RiskResult
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.inputs import TimelineInputs
from epsilon_desk.foundation.findings import Findings, Highlight
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.foundation.wording import number


class RiskCheck(Check[RiskResult]):
    section = "risk"
    question = "What can an attacker learn about one person?"
    job = Job.JUDGE
    icon = "person_search"
    inputs_type = RiskInputs

    explain = staticmethod(explanation.explain)
    chart = staticmethod(icon_array)
    chart_with_pin = staticmethod(icon_array)

    def assess(self, scenario: Inputs) -> RiskResult:
        return model.assess(Case.of(scenario))

    def borrowed(self, scenario: Inputs) -> Iterator[Uses]:
        case = Case.of(scenario)
        inputs, from_the_wall = case.inputs, []
        if case.is_scenarios_own:
            yield of_the_guarantee(scenario, "epsilon", "delta")
        elif inputs.subject == "training":
            yield of_the_guarantee(scenario, "delta")
            yield case.training, case.training.accounted_fields
        if inputs.subject == "figure":
            from_the_wall += ["statistic", "noise"]
        if inputs.subject != "typed" and case.guarantee.unit == "record":
            from_the_wall.append("rows_per_person")
        has_delta = case.delta or inputs.covers != "everything"  # A year's total borrows one.
        if has_delta and inputs.people is None and inputs.subject != "training":
            from_the_wall.append("people")
        yield case.scaling, from_the_wall
        if has_delta and not case.delta:
            yield case.guarantee, ["delta"]

    def key_figures(self, result: RiskResult) -> KeyFigures:
        case = result.case
        accepted = setting(case.inputs, case.inputs.accepted_field, "Accepted")
        return KeyFigures(
            Highlight("Right at worst", f"{sentences.success_text(case)} in 100"),
            replace(accepted, value=f"{number(case.inputs.accepted)} in 100"),
        )

    def details(self, result: RiskResult) -> Iterator[Highlight]:
        return (Highlight(name, text) for name, text in sentences.her_own_out_of_100(result))

    def among(self, others: Sequence[Check[Any]], outcome: Outcome[RiskResult]) -> Findings:
        is_planned = TIMELINE in others and not outcome.scenario.part(TimelineInputs).is_untouched
        plan = TIMELINE.assess(outcome.scenario) if is_planned else None
        return with_caveats(outcome.findings, outcome.result.case, plan)

    def statements(self, outcome: Outcome[RiskResult]) -> Statements:
        case, inputs = outcome.result.case, outcome.result.case.inputs
        promise = "None" if case.person.is_void else sentences.promise(case.person)
        judged = f"Judged: {setting(inputs, 'subject').value}"
        subject = ("subject", "typed_epsilon", "typed_delta", "typed_noise")
        is_per_record = inputs.subject != "typed" and case.guarantee.unit == "record"
        attack = ("attack", inputs.accepted_field, "guessable", "false_alarms")
        return {
            Topic.UNIT: [
                *(settings(case.scaling, "rows_per_person") if is_per_record else ()),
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
