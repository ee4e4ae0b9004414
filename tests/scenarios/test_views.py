import re
from contextlib import suppress

from hypothesis import given, settings

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.views import CLAIM, RISK, TECHNIQUES, VIEWS, covered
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


def test_a_document_can_cover_any_view_and_always_covers_the_risk():
    assert covered(Scenario()) == VIEWS
    assert covered(Scenario().edited({"documents.covers": []})) == (RISK,)


@settings(max_examples=20)
@given(inputs_of(Scenario), inputs_of(Scenario))
def test_a_setting_that_documents_leave_out_changes_no_verdict(scenario, other):
    for view in VIEWS:
        paths = [f"{view.part}.{name}" for name in view.inputs(scenario).idle_fields]
        with suppress(InputError):
            changed = scenario.edited({path: other.value_at(path) for path in paths})
            assert view.findings(changed).verdict == view.findings(scenario).verdict
