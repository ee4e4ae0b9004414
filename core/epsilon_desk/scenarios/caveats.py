"""Cautions for a reader of a document, who did not see how the scenario was set up."""

from typing import Any

from epsilon_desk.checks.risk.sentences import in_100
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.foundation.wording import number, up
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.views import CLAIM, RISK, SCALING, TIMELINE, View, covered, risk_case


def caveats(view: View[Any], scenario: Scenario) -> list[str]:
    found = (
        [*risk_of_something_else(scenario), *_risk_beyond_one_use(scenario)] if view is RISK else []
    )
    if view.is_untouched(scenario):  # Nobody should sign for numbers that came with the product.
        example = "Its inputs are still the starting example. Check that they are yours."
        found.append("This claim is the made-up example." if view is CLAIM else example)
    elif view is SCALING and scenario.scaling.groups == Scenario().scaling.groups:
        found.append("Its list of groups is still the made-up example.")
    return found


def risk_of_the_plan(scenario: Scenario, plan: TimelineResult) -> tuple[str, str]:
    """The ε that the timeline spends, and how often in 100 the attack is then right at worst."""
    attack = risk_case(scenario).attack
    records = records_per_person(scenario, scenario.guarantee.unit)
    success = attack.success_after(plan.spent_at_most, plan.chosen.delta_of_budget, records)
    return up(plan.spent_at_most, plan.inputs.budget), in_100(success)


def records_per_person(scenario: Scenario, unit: str) -> int:
    return scenario.scaling.rows_per_person if unit == "record" else 1


def _risk_beyond_one_use(scenario: Scenario) -> list[str]:
    if TIMELINE not in covered(scenario):
        return []
    epsilon, right = risk_of_the_plan(scenario, TIMELINE.assess(scenario))
    if float(right) <= risk_case(scenario).success:
        return []
    return [
        f"Against the timeline's total of ε = {epsilon}, they are right up to {right} times in 100."
    ]


def risk_of_something_else(scenario: Scenario) -> list[str]:
    case, own = risk_case(scenario), scenario.guarantee.epsilon
    if case.is_scenarios_own or case.stated.epsilon >= own:
        return []
    judged = "the training run's" if scenario.risk.subject == "training" else "a typed-in"
    return [
        f"The risk is that of {judged} ε = {up(case.stated.epsilon)}. Anything released at the "
        f"scenario's ε = {number(own)} carries more."
    ]
