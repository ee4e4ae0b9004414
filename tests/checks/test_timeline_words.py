import pytest
from hypothesis import given

from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.inputs import EXAMPLE_PLAN, TimelineInputs
from epsilon_desk.checks.timeline.words import from_words, in_words
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.scenario import Scenario
from tests.strategies import inputs_of


def read(typed):
    plan = from_words(typed, EXAMPLE_PLAN)
    spends = [(each.name, each.how_many, each.repeats) for each in plan.scheduled]
    return [*spends, *([plan.queries_per_day] if plan.queries_per_day else [])]


def test_the_page_opens_on_twelve_tables_and_a_model():
    assert in_words(Scenario().timeline) == "12 monthly tables and a yearly model"
    outlook = TIMELINE.assess(Scenario()).chosen
    assert outlook.epsilon_at_horizon == 12 * 0.5 + 5
    assert outlook.run_out.days == 304  # The eleventh table, on 1 November.


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("We publish Twelve monthly tables.", [("Tables", 1, "monthly")]),
        ("12 tables a month", [("Tables", 12, "monthly")]),
        ("12 tables monthly", [("Tables", 12, "monthly")]),
        ("3 monthly tables", [("Tables", 3, "monthly")]),
        ("a report twice a year; one-off model", [("Report", 2, "yearly"), ("Model", 1, "once")]),
        ("2 charts 3 times a week", [("Charts", 6, "weekly")]),
        ("an annual survey, 10,000 queries a day", [("Survey", 1, "yearly"), 10_000]),
        ("a daily map + a yearly map", [("Map", 1, "daily"), ("Map (yearly)", 1, "yearly")]),
        ("365 daily queries", [365]),
        ("a yearly map & a daily R&D log", [("Map", 1, "yearly"), ("R&D log", 1, "daily")]),
        ("", []),
    ],
)
def test_words_are_read_as_meant_or_else_as_the_costlier(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("12 tables", "How often"),
        ("a table every 2 weeks", "How often"),
        ("a few tables a month", "not understood"),
        ("twenty tables a month", "not understood"),
        ("2-3 tables a month", "not understood"),
        ("1.5 tables a month", "not understood"),
        ("0 tables a month", "not understood"),
        ("monthly tables for each region", "not understood"),
        ("a billion queries a day", "not understood"),
        ("10 k queries a day", "not understood"),
        ("daily queries", "How many"),
        ("a single model retrained nightly", "not understood"),
        ("a monthly table with a model", "not understood"),
        ("weekly tables on Mondays", "not understood"),
        ("multiple tables a month", "not understood"),
        ("9999999 tables a day", "from 1 to 1,000,000"),
    ],
)
def test_a_quantity_is_never_dropped_or_guessed(typed, cause):
    with pytest.raises(InputError, match=cause):
        read(typed)


def test_a_spend_keeps_her_cost_and_a_new_one_is_marked_as_assumed():
    hers = EXAMPLE_PLAN.edited({"scheduled.0.epsilon": 0.2})
    table, survey = from_words("a weekly table and a yearly survey", hers).scheduled
    assert from_words("monthly reports", hers).scheduled[0].epsilon == 0.2
    assert from_words("9 queries a month", hers).scheduled[0].epsilon == 0.01
    assert (table.epsilon, table.is_confirmed, survey.is_confirmed) == (0.2, True, False)


def test_twelve_monthly_is_asked_about_unless_the_plan_is_a_year():
    with pytest.raises(InputError, match="can mean two things"):
        from_words("12 monthly tables", EXAMPLE_PLAN.edited({"horizon": 90}))


def test_a_second_spend_of_one_name_has_her_cost_but_not_the_first_ones_late_start():
    hers = EXAMPLE_PLAN.edited({"scheduled.1.epsilon": 8, "scheduled.1.first_after": 400})
    spends = from_words("a yearly model and a monthly model", hers).scheduled
    assert [(each.epsilon, each.first_after) for each in spends] == [(8, 400), (8, 0)]


@given(inputs_of(TimelineInputs))
def test_a_plan_reads_back_from_its_own_words(plan):
    again = from_words(in_words(plan), plan)
    assert (again.scheduled, again.queries_per_day) == (plan.scheduled, plan.queries_per_day)


def test_of_several_at_a_time_those_that_fit_are_made():
    plan = from_words("3 tables a day", EXAMPLE_PLAN.edited({"budget": 4}))
    run_out = TIMELINE.assess(Scenario().with_part(plan)).chosen.run_out
    assert (run_out.days, run_out.epsilon, run_out.refused.ordinal) == (2, 4, 9)
