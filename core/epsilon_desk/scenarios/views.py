"""The views of a scenario: each one's question, and how its answer is found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from epsilon_desk.checks.claims import explanation as claim_explanation
from epsilon_desk.checks.claims import model as claim_model
from epsilon_desk.checks.defenses import explanation as defense_explanation
from epsilon_desk.checks.defenses import model as defense_model
from epsilon_desk.checks.frontier import explanation as frontier_explanation
from epsilon_desk.checks.frontier import model as frontier_model
from epsilon_desk.checks.risk import explanation as risk_explanation
from epsilon_desk.checks.risk import model as risk_model
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.scaling import explanation as scaling_explanation
from epsilon_desk.checks.scaling import model as scaling_model
from epsilon_desk.checks.techniques import explanation as technique_explanation
from epsilon_desk.checks.techniques import model as technique_model
from epsilon_desk.checks.timeline import explanation as timeline_explanation
from epsilon_desk.checks.timeline import model as timeline_model
from epsilon_desk.checks.training import explanation as training_explanation
from epsilon_desk.checks.training import model as training_model
from epsilon_desk.foundation.findings import Findings
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.scenarios import key_figures
from epsilon_desk.scenarios.key_figures import KeyFigures
from epsilon_desk.scenarios.scenario import Scenario

Result = TypeVar("Result")


@dataclass(frozen=True)
class View(Generic[Result]):
    """`section` names the view in reports and, with hyphens, in its address. It never changes.

    `part` is the field of the scenario that holds its own inputs.
    """

    section: str
    part: str
    question: str
    assess: Callable[[Scenario], Result]
    explain: Callable[[Result], Findings]
    key_figures: Callable[[Result], KeyFigures]

    @property
    def title(self) -> str:
        return self.section.capitalize()

    @property
    def route(self) -> str:
        return self.section.replace(" ", "-")

    def findings(self, scenario: Scenario) -> Findings:
        return self.explain(self.assess(scenario))

    def inputs(self, scenario: Scenario) -> Inputs:
        own: Inputs = scenario.value_at(self.part)
        return own

    def is_untouched(self, scenario: Scenario) -> bool:
        """Whether its inputs are still those that Epsilon Desk starts with, which are made up."""
        return self.inputs(scenario) == self.inputs(Scenario())


def risk_case(scenario: Scenario) -> Case:
    return Case(scenario.risk, scenario.guarantee, scenario.scaling, scenario.training)


SCALING = View(
    "scaling wall",
    "scaling",
    "Is this group large enough to publish?",
    lambda scenario: scaling_model.assess(scenario.scaling, scenario.guarantee),
    scaling_explanation.explain,
    key_figures.of_scaling,
)
FRONTIER = View(
    "accuracy frontier",
    "frontier",
    "Can a model be both accurate and private enough?",
    lambda scenario: frontier_model.assess(scenario.frontier, scenario.guarantee),
    frontier_explanation.explain,
    key_figures.of_frontier,
)
DEFENSES = View(
    "defense waterfall",
    "defenses",
    "Is the service fast enough with its defenses on?",
    lambda scenario: defense_model.assess(scenario.defenses),
    defense_explanation.explain,
    key_figures.of_defenses,
)
TIMELINE = View(
    "budget timeline",
    "timeline",
    "How long will the privacy budget last?",
    lambda scenario: timeline_model.assess(
        scenario.timeline, scenario.guarantee, scenario.training
    ),
    timeline_explanation.explain,
    key_figures.of_timeline,
)
TRAINING = View(
    "training run",
    "training",
    "What does this training plan cost in privacy?",
    lambda scenario: training_model.assess(scenario.training, scenario.guarantee),
    training_explanation.explain,
    key_figures.of_training,
)
RISK = View(
    "risk",
    "risk",
    "What can an attacker learn about one person?",
    lambda scenario: risk_model.assess(risk_case(scenario)),
    risk_explanation.explain,
    key_figures.of_risk,
)
CLAIM = View(
    "claim check",
    "claim",
    "Does this vendor's ε hold?",
    lambda scenario: claim_model.assess(scenario.claim),
    claim_explanation.explain,
    key_figures.of_claim,
)
TECHNIQUES = View(
    "techniques",
    "techniques",
    "Is differential privacy the right tool?",
    lambda scenario: technique_model.assess(scenario.techniques, scenario.guarantee),
    technique_explanation.explain,
    key_figures.of_techniques,
)
VIEWS: tuple[View[Any], ...] = (
    SCALING,
    FRONTIER,
    DEFENSES,
    TIMELINE,
    TRAINING,
    RISK,
    CLAIM,
    TECHNIQUES,
)


def covered(*scenarios: Scenario) -> tuple[View[Any], ...]:
    """The views that a document about these scenarios answers, and any that the risk rests on."""
    judged: dict[str, View[Any]] = {"figure": SCALING, "training": TRAINING}
    wanted = {RISK.section}
    for each in scenarios:
        wanted |= {*each.documents.covers, judged.get(each.risk.subject, RISK).section}
    return tuple(view for view in VIEWS if view.section in wanted)
