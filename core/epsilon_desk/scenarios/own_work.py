"""How a check and its values become the officer's own, and what is still the example's.

`on` is the check whose page she is on, if any.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from epsilon_desk.checks.check import Check, Outcome
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import examples
from epsilon_desk.scenarios.scenario import OwnChecks, Scenario


class NotHers(NamedTuple):
    """What keeps a document a draft: values that she can confirm, and things that nobody can."""

    values: Sequence[Highlight]
    made_up: Sequence[str]

    @property
    def is_draft(self) -> bool:
        return bool(self.values or self.made_up)

    @property
    def named(self) -> list[str]:
        return list(map(str, self.values))


def check_at(route: str) -> Check[Any] | None:
    return next((check for check in CHECKS if check.route == route), None)


def entered(scenario: Scenario, path: str, value: object, on: Check[Any] | None) -> Scenario:
    """Made-up rows go first, so that they cannot be a reason to refuse her value."""
    scenario, (name, _, within) = joined(scenario, on), path.partition(".")
    if not isinstance(before := getattr(scenario, name), Confirmable):
        return scenario.edited({path: value})
    before = before.without_made_up_rows()
    return scenario.with_part(before.edited({within: value}).following(before))


def slid(scenario: Scenario, path: str, value: object, on: Check[Any] | None) -> Scenario:
    """As `entered`, but a slider only plays with an example that is made up as a whole."""
    name = path.partition(".")[0]
    if getattr(scenario, name).is_all_made_up:
        return scenario.with_part(getattr(scenario.edited({path: value}), name).as_example())
    return entered(scenario, path, value, on)


def with_own_part(scenario: Scenario, part: Inputs, on: Check[Any] | None) -> Scenario:
    return joined(scenario.with_part(part), on)


def joined(scenario: Scenario, check: Check[Any] | None) -> Scenario:
    if check is None or check in scenario.checks:
        return scenario
    own = scenario.own.edited({"checks": [*scenario.own.checks, check.section]})
    return without_made_up_rows(scenario.with_part(own), [check])


def dropped(scenario: Scenario, check: Check[Any]) -> Scenario:
    """Its values stay, in case she takes it up again."""
    kept = tuple(each for each in scenario.own.checks if each != check.section)
    return scenario.with_part(OwnChecks(checks=kept))


def confirmed(scenario: Scenario, checks: Sequence[Check[Any]]) -> Scenario:
    """With these checks, and every value on which they rest, as her own."""
    scenario = without_made_up_rows(scenario, checks)
    for check in checks:
        scenario = joined(scenario, check)
        for part, names in check.uses(scenario):
            scenario = scenario.with_part(scenario.part(type(part)).confirming(names))
    return scenario


def without_made_up_rows(scenario: Scenario, checks: Iterable[Check[Any]]) -> Scenario:
    for check in checks:
        scenario = scenario.with_part(scenario.part(check.inputs_type).without_made_up_rows())
    return scenario


def not_hers(scenario: Scenario, checks: Sequence[Check[Any]]) -> NotHers:
    used = (pair for check in checks for pair in check.uses(scenario))
    values = {(type(part), each): each for part, names in used for each in examples(part, names)}
    made_up = [each for check in checks for each in check.made_up(scenario)]
    return NotHers(list(values.values()), made_up)


def guarantee_in_use(scenario: Scenario, checks: Sequence[Check[Any]]) -> list[str]:
    """The guarantee's fields on which any of these checks rests."""
    used = [pair for check in checks for pair in check.uses(scenario)]
    wanted = {name for part, names in used if isinstance(part, Guarantee) for name in names}
    return [name for name in Guarantee.fields() if name in wanted]


def own_outcomes(scenario: Scenario) -> list[Outcome[Any]]:
    return [check.run(scenario, beside=scenario.checks) for check in scenario.checks]
