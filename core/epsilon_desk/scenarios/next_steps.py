"""Where each check leads, and which of the officer's values go with her. The example's never do."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from epsilon_desk.checks.check import Check
from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.claims.model import for_a_person
from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.risk.inputs import HIGHEST_EPSILON, LOWEST_EPSILON
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.scaling.inputs import Aggregate
from epsilon_desk.checks.techniques.check import TECHNIQUES
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk.foundation.figures import round_up
from epsilon_desk.scenarios import to_ledger
from epsilon_desk.scenarios.scenario import Scenario


class NextStep(NamedTuple):
    """`carried` has a value for each path, in the scenario or in a release's draft."""

    route: str
    label: str
    carried: Mapping[str, object] = {}


def next_steps(check: Check[Any], scenario: Scenario) -> list[NextStep]:
    steps = list(_STEPS[check](scenario)) if check in _STEPS else []
    return [*steps, NextStep("scenarios", "Sign or share")] if scenario.checks else steps


def _after_the_wall(scenario: Scenario) -> Iterator[NextStep]:
    wall = scenario.scaling
    carried: dict[str, object] = {}
    if SCALING in scenario.checks:
        carried = {
            "release.measures.0.statistics": [wall.statistic],
            "release.epsilon": scenario.guarantee.epsilon,
        }
    if wall.statistic != Aggregate.COUNT and not wall.is_example("upper_bound"):
        carried |= {
            "release.measures.0.low": wall.lower_bound,
            "release.measures.0.high": wall.upper_bound,
        }
    yield NextStep("release", "Release these figures from your file", carried)
    subject = {} if Case.of(scenario).is_scenarios_own else {"risk.subject": "scenario"}
    yield NextStep(RISK.route, "See what this ε risks for a person", subject)


def _after_the_frontier(_: Scenario) -> Iterator[NextStep]:
    yield NextStep(TRAINING.route, "Plan a training run within this ε")
    yield NextStep("model-trial", "Measure it on your own file")


def _after_the_defenses(_: Scenario) -> Iterator[NextStep]:
    yield NextStep(TIMELINE.route, "See how long the service's budget lasts")


def _after_the_timeline(_: Scenario) -> Iterator[NextStep]:
    yield NextStep("ledger", "Take this plan to the ledger")


def _after_the_training(scenario: Scenario) -> Iterator[NextStep]:
    yield NextStep(RISK.route, "See what this run risks for a person", {"risk.subject": "training"})
    is_counted = scenario.timeline.training_repeats != "never"
    carried = {} if is_counted else {"timeline.training_repeats": "once"}
    yield NextStep(TIMELINE.route, "Count this run on the budget timeline", carried)


def _after_the_risk(scenario: Scenario) -> Iterator[NextStep]:
    if scenario.risk.subject == "training":
        yield NextStep(TRAINING.route, "Change the rest of the training run")
    else:
        yield NextStep(SCALING.route, "See what your ε costs in accuracy")


def _after_the_claim(scenario: Scenario) -> Iterator[NextStep]:
    yield NextStep(RISK.route, *_claim_for_risk(scenario))
    if request := to_ledger.claim_request(scenario):
        carried = {
            f"request.{name}": getattr(request, name) for name in ("kind", "epsilon", "delta")
        }
        yield NextStep("ledger", "Charge it to a budget", carried)


def _claim_for_risk(scenario: Scenario) -> tuple[str, dict[str, object]]:
    """Risk judges a person, so an ε that may be for one record would understate it."""
    claim = scenario.claim
    epsilon, delta = for_a_person(CLAIM.assess(scenario)) or (0, None)
    is_hers = claim.is_confirmed and not CLAIM.made_up(scenario)
    if claim.flaws or not (is_hers and 0 < epsilon <= HIGHEST_EPSILON) or delta is None:
        return "See what an ε risks for a person", {}
    carried = {
        "risk.subject": "typed",
        "risk.typed_noise": "unknown",
        "risk.typed_epsilon": max(round_up(epsilon), LOWEST_EPSILON),
        "risk.typed_delta": delta and round_up(delta),
        "risk.covers": "everything",
    }
    people = {"risk.people": claim.records} if claim.records else {}
    return "See what this ε risks for a person", carried | people


def _after_the_techniques(scenario: Scenario) -> Iterator[NextStep]:
    answers = scenario.techniques
    if answers.goal == "model":
        yield NextStep(FRONTIER.route, "See what privacy costs a model")
    else:
        carried = {} if answers.is_example("people") else {"scaling.people": answers.people}
        yield NextStep(SCALING.route, "See whether this group is large enough", carried)


_STEPS: Mapping[Check[Any], Callable[[Scenario], Iterator[NextStep]]] = {
    SCALING: _after_the_wall,
    FRONTIER: _after_the_frontier,
    DEFENSES: _after_the_defenses,
    TIMELINE: _after_the_timeline,
    TRAINING: _after_the_training,
    RISK: _after_the_risk,
    CLAIM: _after_the_claim,
    TECHNIQUES: _after_the_techniques,
}
