"""The defense waterfall check, as pages and documents use it."""

from collections.abc import Iterator

from epsilon_desk.checks.check import Check, Job, KeyFigures, Outcome
from epsilon_desk.checks.defenses import explanation, model
from epsilon_desk.checks.defenses.chart import defenses_plot
from epsilon_desk.checks.defenses.inputs import DefenseInputs
from epsilon_desk.checks.defenses.model import DefenseResult
from epsilon_desk.checks.statements import Statements, Topic
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import setting
from epsilon_desk.foundation.wording import amount, down, listed


class DefenseCheck(Check[DefenseResult]):
    section = "defense waterfall"
    question = "Is the service fast enough with its defenses on?"
    job = Job.PLAN
    icon = "shield"
    inputs_type = DefenseInputs

    explain = staticmethod(explanation.explain)
    chart = staticmethod(defenses_plot)
    chart_with_pin = staticmethod(defenses_plot)

    def assess(self, scenario: Inputs) -> DefenseResult:
        return model.assess(scenario.part(DefenseInputs))

    def key_figures(self, result: DefenseResult) -> KeyFigures:
        speed = amount(down(result.current.throughput, result.inputs.target), "tokens/s")
        needed = setting(result.inputs, "target", "Needed")
        note = "from assumed costs" if result.inputs.has_assumed_figures else ""
        return KeyFigures(Highlight("Speed", speed, note), needed)

    def details(self, result: DefenseResult) -> Iterator[Highlight]:
        for layer in result.inputs.layers:
            if not layer.on:
                yield Highlight("Left open", layer.threat, f"{layer.name} is off", Basis.INPUT)
        for stack in result.fullest:
            if stack.layers:
                speed = f"{down(stack.throughput, result.inputs.target)} tokens/s"
                yield Highlight("A stack that fits", speed, listed(stack.names))

    def statements(self, outcome: Outcome[DefenseResult]) -> Statements:
        layers = (
            Highlight(f"Defense “{layer.name}”", f"Against: {layer.threat}", basis=Basis.INPUT)
            for layer in outcome.result.current.layers
        )
        speed, needed, _ = outcome.key_figures
        return {Topic.RAW_DATA: [*layers, speed, needed, outcome.finding]}


DEFENSES = DefenseCheck()
