from datetime import date, timedelta
from fractions import Fraction

import pytest
from hypothesis import given

from epsilon_desk.accounting.composition import METHODS
from epsilon_desk.checks.timeline.curves import curve, days_worth_drawing
from epsilon_desk.checks.timeline.explanation import explain, lifespan
from epsilon_desk.checks.timeline.inputs import ScheduledSpend, TimelineInputs
from epsilon_desk.checks.timeline.model import assess
from epsilon_desk.checks.timeline.schedule import Schedule
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.guarantee import Guarantee
from tests.strategies import inputs_of

# Totals with a training run are exact only to 0.5%; test_timeline_training.py has their properties.
WITHOUT_TRAINING = inputs_of(TimelineInputs).map(
    lambda each: each.edited({"training_repeats": "never"})
)


def result(**values):
    return assess(TimelineInputs(**values), Guarantee())


def retraining(repeats, **values):
    spend = ScheduledSpend(name="Retraining", epsilon=1.4, repeats=repeats, **values)
    return result(
        queries_per_day=0,
        epsilon_already_spent=4.2,
        starts_on=date(2027, 4, 1),
        horizon=275,
        scheduled=[spend],
    )


def test_defaults():
    outlooks = result().outlooks.values()
    assert [each.queries_that_fit for each in outlooks] == [1000, 24_605, 40_022]
    assert [lifespan(each) for each in outlooks] == ["2.4 hours", "2.46 days", "4 days"]
    assert [each.status for each in outlooks] == ["hours", "days", "days"]
    assert [each.queries_per_day_that_last for each in outlooks] == [2, 67, 109]
    assert [float(each.epsilon_per_query_that_lasts) for each in outlooks] == pytest.approx(
        [2.7397e-6, 8.2180e-4, 1.04708e-3], rel=2e-5
    )


@pytest.mark.parametrize(
    ("per_day", "status", "reaches"),
    [
        (1001, "hours", False),
        (1000, "days", False),
        (34, "days", False),
        (33, "days", False),
        (3, "days", False),
        (2, "sustainable", True),
        (0, "sustainable", True),
    ],
)
def test_status_and_horizon(per_day, status, reaches):
    outlook = result(queries_per_day=per_day).chosen
    assert (outlook.status, outlook.reaches_horizon) == (status, reaches)


def test_a_budget_spent_exactly_at_the_horizon_reaches_it():
    assert result(budget=3.65, queries_per_day=1).chosen.reaches_horizon


def test_quarterly_retraining_ends_the_year_at_8_4():
    outlook = retraining("quarterly").chosen
    assert outlook.reaches_horizon
    assert outlook.epsilon_at_horizon == Fraction("8.4")


def test_the_eighth_monthly_run_in_august_does_not_fit():
    found = retraining("monthly")
    assert 3 + found.chosen.run_out.refused.ordinal == 8
    assert found.chosen.run_out.epsilon == Fraction("9.8")
    assert "1 August 2027" in explain(found).verdict.sentence
    assert explain(found).fixes[0].label == "Make Retraining quarterly"


def test_other_spends_leave_less_for_queries_and_add_their_delta():
    spend = ScheduledSpend(name="Run", epsilon=1, delta=2e-6, repeats="once")
    found = result(
        method="optimal", epsilon_already_spent=2, delta_already_spent=1e-6, scheduled=[spend]
    )
    assert found.chosen.queries_that_fit == result(budget=7).outlooks["optimal"].queries_that_fit
    assert found.chosen.delta_at_horizon == Fraction("1.3e-5")
    assert "0.000013" in explain(found).cautions[0]


def test_an_overspent_budget_refuses_everything():
    found = result(epsilon_already_spent=11)
    assert [each.queries_that_fit for each in found.outlooks.values()] == [0, 0, 0]
    assert explain(found).verdict.label == "Already over budget"
    assert found.lifetime_epsilon == 51


def test_budgets_add_up_over_a_lifetime():
    found = result(method="optimal", budgets_in_a_lifetime=3)
    assert (found.lifetime_epsilon, found.lifetime_delta) == (30, Fraction("3e-5"))


def test_the_lifetime_delta_counts_spends_after_the_horizon():
    spend = ScheduledSpend(name="Run", epsilon=1, delta=0.001, first_after=40, repeats="monthly")
    found = result(queries_per_day=1, horizon=30, scheduled=[spend])
    assert found.chosen.delta_at_horizon == 0
    assert found.lifetime_delta >= 5 * Fraction("0.007")
    assert "δ adds up too" in explain(found).cautions[0]


def test_room_for_queries_sets_aside_the_spends_still_to_come():
    outlook = result(scheduled=[ScheduledSpend(name="Run", epsilon=1.4, first_after=30)]).chosen
    assert (outlook.queries_that_fit, outlook.room_for_queries) == (1000, 440)


def test_a_spend_on_the_31st_falls_on_the_last_day_of_a_shorter_month():
    start, spend = date(2028, 1, 31), ScheduledSpend(name="Run", epsilon=1, repeats="monthly")
    days = Schedule(TimelineInputs(starts_on=start, scheduled=[spend])).days_with_spends(91)
    assert [(start + timedelta(day)).day for day in days] == [31, 29, 31, 30]


@given(WITHOUT_TRAINING, inputs_of(Guarantee))
def test_the_curve_and_the_number_agree(inputs, guarantee):
    found = assess(inputs, guarantee)
    until = days_worth_drawing(found)
    ceiling = max(inputs.budget, inputs.epsilon_already_spent) * (1 + 1e-9)
    for method, outlook in found.outlooks.items():
        days, totals = zip(*curve(found, method, until), strict=True)
        assert list(totals) == sorted(totals)
        assert totals[-1] <= ceiling
        assert days[-1] == (min(until, outlook.run_out.days) if outlook.run_out else until)
        if (run_out := outlook.run_out) and run_out.days <= until:
            costs = {spend.name: spend.epsilon for spend in inputs.scheduled}
            next_cost = costs[run_out.refused.name] if run_out.refused else inputs.epsilon_per_query
            assert totals[-1] == run_out.epsilon
            assert totals[-1] + 2 * exact(next_cost) > inputs.budget * (1 - 1e-9)


@given(inputs_of(TimelineInputs), inputs_of(Guarantee))
def test_reaching_the_horizon_means_the_total_there_fits(inputs, guarantee):
    for outlook in assess(inputs, guarantee).outlooks.values():
        assert outlook.reaches_horizon == (outlook.epsilon_at_horizon <= exact(inputs.budget))


@given(WITHOUT_TRAINING)
def test_a_larger_budget_or_a_tighter_method_never_lasts_less(inputs):
    def days(plan):
        outlooks = assess(plan, Guarantee()).outlooks
        run_outs = (outlooks[method].run_out for method in METHODS)
        return [each.days if each else float("inf") for each in run_outs]

    before, after = days(inputs), days(inputs.edited({"budget": min(500, inputs.budget * 1.5)}))
    assert before == sorted(before)
    assert all(less <= more for less, more in zip(before, after, strict=True))


@pytest.mark.parametrize(
    ("values", "label"),
    [
        ({"scheduled": [{"name": "A", "epsilon": 30, "repeats": "once"}]}, "Spend ε = 10 on “A”"),
        (
            {"scheduled": [{"name": name, "epsilon": 20, "repeats": "once"} for name in "AB"]},
            "Cut each scheduled spend to 25%",
        ),
        ({"budget": 1, "training_repeats": "once"}, "Drop the training runs"),
    ],
)
def test_a_spend_that_fits_at_no_pace_still_has_a_fix(values, label):
    assert [each.label for each in explain(result(queries_per_day=0, **values)).fixes] == [label]
