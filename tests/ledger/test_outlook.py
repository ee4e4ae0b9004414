"""The forecast, the answer to a request, and the way to the timeline."""

import contextlib
import csv
import io
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.accounting import from_json
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.errors import EpsilonDeskError, InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.ledger.chart import ledger_plot
from epsilon_desk.ledger.example import example_books
from epsilon_desk.ledger.explanation import explain
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.ledger.forecast import forecast
from epsilon_desk.ledger.model import assess
from epsilon_desk.ledger.requests import Request
from epsilon_desk.scenarios.from_ledger import with_budget
from epsilon_desk.scenarios.scenario import Scenario
from tests.ledger.books import RUN, TODAY, YEAR, carry_out, opened, plan, spend, void
from tests.strategies import inputs_of

FEBRUARY = date(2026, 2, 1)


def result_of(book, today=TODAY, run=RUN, **request):
    return assess(book, [book], today, Request(**request), run)


def test_a_surge_is_forecast_at_the_recent_rate_after_the_plans():
    book = plan(spend(opened(10, **YEAR), 4.5), 1, day=date(2026, 12, 1))
    assert forecast(book, TODAY).runs_out_on == TODAY + timedelta(days=90)


def test_a_quiet_quarter_is_forecast_at_the_average_rate():
    book = spend(opened(10, **YEAR), 5, day=FEBRUARY)
    assert forecast(book, TODAY).runs_out_on == TODAY + timedelta(days=181)


def test_delta_can_run_out_first():
    outlook = forecast(spend(opened(10, **YEAR), 0.1, delta=5e-6), TODAY)
    assert (outlook.is_delta_first, outlook.days_left) == (True, 90)


def test_a_voided_spend_sets_no_rate():
    assert forecast(void(spend(opened(), 0.5), 1), TODAY) is None


@pytest.mark.parametrize(
    ("book", "label"),
    [
        (opened(10, **YEAR), "Within budget"),
        (spend(opened(10, **YEAR), 6), "Running out"),
        (plan(opened(1), 1), "Used up"),
        (spend(plan(opened(1), 1), 0.5, already_happened=True), "Too much is planned"),
        (spend(opened(1), 2, already_happened=True), "Exceeded"),
        (opened(1, ends_on=FEBRUARY), "Ended"),
    ],
)
def test_with_no_request_the_verdict_is_the_budgets_standing(book, label):
    assert explain(result_of(book)).verdict.label == label


def test_a_request_is_told_the_most_that_would_fit():
    findings = explain(result_of(spend(opened(10), 7.2), kind="queries", count=52, epsilon=0.1))
    assert findings.verdict.status is Status.FAIL
    assert findings.verdict.sentence.endswith("28 queries or ε = 0.05384 each.")


@pytest.mark.parametrize("rule", ["addition", "renyi"])
@pytest.mark.parametrize(
    "request_",
    [
        {"epsilon": 5},
        {"kind": "queries", "count": 400, "epsilon": 0.1},
        {"kind": "queries", "noise": "gaussian", "count": 400},
        {"kind": "queries", "noise": "laplace", "count": 4, "epsilon": 0.6},
        {"kind": "training"},
    ],
)
def test_each_fix_fits_and_a_little_more_does_not(rule, request_):
    book = spend(opened(2, rule=rule), 0.2)
    fixes = explain(result_of(book, **request_)).fixes
    assert fixes
    for fix in fixes:
        is_run = not isinstance(fix.inputs, Request)
        original = RUN if is_run else Request(**request_)
        values = ((name, getattr(fix.inputs, name)) for name in original.fields())
        ((name, value),) = [pair for pair in values if pair[1] != getattr(original, pair[0])]
        more = {"count": value + 1, "epsilon": value * 1.01, "noise_multiplier": value / 1.01}[name]
        for tried, fits in ((value, True), (more, False)):
            changed = {"run": RUN.edited({name: tried})} if is_run else {name: tried}
            assert result_of(book, **request_ | changed).quote.fit.fits is fits


@pytest.mark.parametrize("rule", ["addition", "renyi"])
def test_the_timeline_runs_out_in_the_ledgers_week_by_any_method(rule):
    book = spend(opened(10, rule=rule, **YEAR), 4.2, purpose="Secret")
    book = plan(book, 0.5, day=date(2026, 7, 10), purpose="Secret")
    scenario = with_budget(Scenario(), book, TODAY)
    days = TIMELINE.assess(scenario).chosen.run_out.days
    assert 0 <= forecast(book, TODAY).days_left - days <= 7
    outlooks = TIMELINE.assess(scenario).outlooks.values()
    assert {each.run_out.days for each in outlooks} == {days}
    assert scenario.timeline.epsilon_already_spent >= 4.2
    assert scenario.timeline.horizon == 185
    assert "Secret" not in scenario.model_dump_json()


def test_the_timeline_gets_the_fastest_rate_even_if_delta_runs_out_first():
    book = spend(spend(opened(10, **YEAR), 5, day=FEBRUARY), 0.01, delta=6e-6)
    scenario = with_budget(Scenario(), book, TODAY)
    assert scenario.timeline.scheduled[-1].epsilon >= 7 * 5.01 / 181
    assert "does not limit δ, which runs out on 29 August 2026" in scenario.notes


def test_an_exceeded_group_and_an_overlapping_budget_are_named():
    book = spend(opened(1, groups=("EU", "US"), **YEAR), 1.5, group="EU", already_happened=True)
    others = [opened(name="Always"), opened(name="Earlier", ends_on=date(2025, 12, 31))]
    findings = explain(assess(book, [book, *others], TODAY, Request(), RUN))
    assert "by ε = 0.5 for “EU”." in findings.verdict.sentence
    assert "also under “Always” for" in findings.cautions[0]
    assert not result_of(book, epsilon=0.1, group="eu").quote.fit.fits


def test_more_plans_than_the_timeline_has_rows_are_all_counted():
    book = opened(10)
    for days in range(20):
        book = plan(book, 0.25, day=TODAY + timedelta(days=days))
    assert (
        sum(each.epsilon for each in with_budget(Scenario(), book, TODAY).timeline.scheduled) == 5
    )


def test_an_ended_budget_has_nothing_to_plan():
    with pytest.raises(InputError, match="has ended"):
        with_budget(Scenario(), opened(ends_on=FEBRUARY), TODAY)


def test_the_export_has_a_row_for_each_entry_and_text_stays_text():
    book = spend(opened(5), 0.1, kind="queries", count=3, purpose="=1+1", team="@x")
    book = void(carry_out(plan(book, 1e-7, delta=1e-9), 2), 3)
    rows = list(csv.DictReader(io.StringIO(entries_csv(book).decode("utf-8-sig"))))
    assert [(row["status"], row["epsilon"], row["purpose"]) for row in rows] == [
        ("spent", "0.3", "'=1+1"),
        ("carried out", "0.0000001", "Report"),
        ("voided", "0.0000001", "Report"),
        ("void", "", "Typed twice"),
    ]
    assert from_json(rows[0]["mechanism"]) == book.entry(1).cost.mechanism


def test_the_example_has_a_past_a_plan_and_room():
    books = example_books(date.today())
    result = assess(books[-1], books, date.today(), Request(), RUN)
    assert explain(result).verdict.label == "Within budget"
    assert books[-1].days("planned")
    assert result.lifetime.total.loss > books[-1].spent.on().loss


REQUESTS = inputs_of(Request).map(lambda request: request.edited({"group": ""}))


@given(
    st.fixed_dictionaries(
        {
            "epsilon": st.sampled_from([0.1, 8, 500]),
            "delta": st.sampled_from([1e-12, 1e-5, 0.01]),
            "rule": st.sampled_from(["addition", "renyi"]),
            "starts_on": st.sampled_from([None, date(2000, 1, 1), TODAY]),
            "ends_on": st.sampled_from([None, TODAY, date(2100, 1, 1)]),
        }
    ),
    st.lists(REQUESTS, max_size=2),
    REQUESTS,
    st.sampled_from([date(2026, 1, 1), TODAY, date(2030, 1, 1)]),
)
def test_any_request_on_any_book_gets_an_answer_and_a_chart(values, earlier, request, today):
    book = opened(**values)
    for each in earlier:
        with contextlib.suppress(EpsilonDeskError):
            book = spend(book, **dict(each), already_happened=True)
    result = assess(book, [book], today, request, RUN)
    is_yes = explain(result).verdict.label.startswith("Yes")
    assert is_yes == bool(result.quote and result.quote.fit.fits and not result.has_ended)
    assert ledger_plot(result).rows["lines"]
