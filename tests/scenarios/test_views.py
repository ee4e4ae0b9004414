import re

from hypothesis import given, settings

from epsilon_desk.findings import Status
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.views import CLAIM, TECHNIQUES, VIEWS
from tests.strategies import inputs_of


def statuses(scenario):
    return {view.findings(scenario).verdict.status for view in VIEWS}


def test_the_first_example_passes_everything():
    assert statuses(EXAMPLES[0]) == {Status.PASS}


def test_every_default_verdict_that_is_bad_comes_with_a_fix():
    bad = [view for view in VIEWS if view.findings(Scenario()).verdict.status is not Status.PASS]
    assert set(VIEWS) - set(bad) == {CLAIM, TECHNIQUES}
    assert all(view.findings(Scenario()).fixes for view in bad)


@settings(max_examples=150)
@given(inputs_of(Scenario))
def test_every_fix_passes_and_every_number_is_one(scenario):
    for view in VIEWS:
        findings = view.findings(scenario)
        for fix in findings.fixes:
            assert view.findings(scenario.with_part(fix.inputs)).verdict.status is Status.PASS
        numbers = [each.value for each in findings.figures if isinstance(each.value, int | float)]
        shown = [each.value for each in findings.highlights]
        assert not re.search(r"\b(nan|inf|infinity)\b", f"{numbers} {shown}", re.IGNORECASE)
