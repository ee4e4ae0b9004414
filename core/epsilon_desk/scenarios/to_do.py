"""What stands between a scenario and a signature."""

from collections.abc import Iterator

from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import counted
from epsilon_desk.scenarios.next_steps import NextStep
from epsilon_desk.scenarios.own_work import guarantee_in_use, not_hers, own_outcomes
from epsilon_desk.scenarios.saved_scenarios import SavedScenarios
from epsilon_desk.scenarios.scenario import Scenario


def left_to_do(scenario: Scenario, saved: SavedScenarios) -> Iterator[NextStep]:
    if not (checks := scenario.checks):
        return
    for outcome in own_outcomes(scenario):
        check, rest = outcome.check, not_hers(scenario, [outcome.check])
        if rest.values:
            values = counted(len(rest.values), "example value")
            yield NextStep(check.route, f"Change or confirm {values} ({check.section})")
        elif rest.made_up:
            yield NextStep(check.route, f"Replace what is made up ({check.section})")
        elif outcome.findings.verdict.status is not Status.PASS:
            yield NextStep(check.route, f"Look into what does not pass ({check.section})")
    if RISK not in checks and "epsilon" in guarantee_in_use(scenario, checks):
        yield NextStep(RISK.route, "See what your ε risks for a person")
    if scenario not in saved.scenarios:
        yield NextStep("scenarios", "Save this scenario")
    if not not_hers(scenario, checks).is_draft:
        yield NextStep("scenarios", "Download the brief, and sign it")
