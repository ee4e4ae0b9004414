"""Which checks a document answers."""

from typing import Any

from epsilon_desk.checks.check import Check, Outcome
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.scenarios.scenario import Scenario


def covered(*scenarios: Scenario) -> tuple[Check[Any], ...]:
    """Those that any of these scenarios asks for, and those that they rest on."""
    wanted = set()
    for scenario in scenarios:
        for check in CHECKS:
            if check.section in scenario.documents.covers or not check.is_optional:
                wanted |= {check, *check.rests_on(scenario)}
    return tuple(check for check in CHECKS if check in wanted)


def covered_outcomes(scenario: Scenario) -> list[Outcome[Any]]:
    checks = covered(scenario)
    return [check.run(scenario, beside=checks) for check in checks]
