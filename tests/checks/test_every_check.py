import re
from contextlib import suppress

import pytest
from hypothesis import given, settings

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Number, Switch
from epsilon_desk.foundation.findings import Status
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.own_work import covered
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.bundle import bundled
from tests.strategies import inputs_of


def statuses(scenario):
    return {check.run(scenario).findings.verdict.status for check in CHECKS}


def test_the_first_example_passes_everything():
    assert statuses(EXAMPLES[0]) == {Status.PASS}


def test_every_default_verdict_that_is_bad_comes_with_a_fix():
    bad = [
        check
        for check in CHECKS
        if check.run(Scenario()).findings.verdict.status is not Status.PASS
    ]
    assert {check.route for check in bad} == {
        "scaling-wall",
        "accuracy-frontier",
        "defense-waterfall",
        "budget-timeline",
        "training-run",
        "risk",
    }
    assert all(check.run(Scenario()).findings.fixes for check in bad)


@settings(max_examples=150)
@given(inputs_of(Scenario))
def test_every_fix_passes_and_every_number_is_one(scenario):
    for check in CHECKS:
        findings = check.run(scenario).findings
        for fix in findings.fixes:
            assert check.run(scenario.with_part(fix.inputs)).findings.verdict.status is Status.PASS
        numbers = [each.value for each in findings.figures if isinstance(each.value, int | float)]
        shown = [each.value for each in findings.highlights]
        assert not re.search(r"\b(nan|inf|infinity)\b", f"{numbers} {shown}", re.IGNORECASE)


def test_a_document_can_cover_any_view_and_always_covers_the_risk():
    assert covered(Scenario()) == CHECKS
    assert covered(Scenario().edited({"documents.covers": []})) == (RISK,)


def other_values(field, value):
    if isinstance(field, Choice):
        return [each for each in field.options if each != value]
    if isinstance(field, Number):
        candidates = (field.low, *(field.slider or ()), field.high, (value or 1) * 2)
        return [each for each in candidates if each != value]
    return [not value] if isinstance(field, Switch) else ["Other"]


def with_another(inputs, name):
    for value in other_values(inputs.fields()[name], getattr(inputs, name)):
        with suppress(InputError):
            return inputs.edited({name: value})
    pytest.fail(f"No other value of {name} is valid.")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"scaling.statistic": "count", "risk.attack": "reconstruction", "risk.covers": "day"},
        {"scaling.statistic": "sum", "claim.kind": "release", "claim.noise": "laplace"},
        {"techniques.goal": "model", "claim.kind": "release", "claim.noise": "gaussian"},
    ],
)
def test_a_setting_that_documents_leave_out_changes_no_verdict(changes):
    scenario = Scenario().edited(changes)
    idle = [(check, name) for check in CHECKS for name in check.run(scenario).inputs.idle_fields]
    assert len(idle) > 10
    for check, name in idle:
        before = check.run(scenario)
        after = check.run(scenario.with_part(with_another(before.inputs, name)))
        assert after.findings.verdict == before.findings.verdict, name


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.route)
def test_each_has_a_page_and_a_part_of_the_scenario(check):
    assert bundled(f"pages/{check.route.replace('-', '_')}.py").is_file()
    assert check.is_untouched(Scenario())
