"""The training run on the budget timeline."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epsilon_desk.accounting import Gaussian, Poisson, PureDP
from epsilon_desk.checks.timeline.curves import curve, days_worth_drawing
from epsilon_desk.checks.timeline.explanation import explain
from epsilon_desk.checks.timeline.inputs import TimelineInputs
from epsilon_desk.checks.timeline.model import assess, total_in_a_ledger
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.ledger.requests import Request, cost_of
from tests.ledger.books import opened
from tests.strategies import inputs_of, training_inputs

TRAINING = TrainingInputs(records=10_000, batch_size=100, epochs=10, noise_multiplier=1)
RUN = Poisson(Gaussian(1), 0.01) * 1000


def result(training=TRAINING, **values):
    plan = {"training_repeats": "quarterly", "queries_per_day": 20, "method": "optimal", **values}
    return assess(TimelineInputs(**plan), Guarantee(), training)


def test_optimal_composition_takes_runs_and_queries_together_at_one_delta():
    outlook = result().chosen
    together = (RUN * 4 | PureDP(0.01) * 7300).epsilon_at(1e-5)
    assert float(outlook.epsilon_at_horizon) == together
    assert together < 0.8 * ((RUN * 4).epsilon_at(1e-5) + (PureDP(0.01) * 7300).epsilon_at(1e-5))
    assert outlook.delta_at_horizon == outlook.delta_of_budget == Fraction("1e-5")
    (caution,) = explain(result()).cautions
    assert caution.startswith("A ledger that uses addition would refuse")


def test_a_plan_is_priced_as_a_ledger_would_charge_for_it():
    plan = result(queries_per_day=0)
    charged = cost_of(Request(kind="training"), opened(10).budget, TRAINING).epsilon
    assert total_in_a_ledger(plan) == 4 * charged
    for budget, is_warned in ((4 * charged, False), (4 * charged - Fraction("0.001"), True)):
        cautions = explain(result(queries_per_day=0, budget=float(budget))).cautions
        assert any("ledger" in each for each in cautions) is is_warned


def test_the_verdict_says_when_it_counts_a_training_run():
    assert explain(result()).verdict.sentence.endswith("This counts a quarterly training run.")
    assert "training" not in explain(result(training_repeats="never")).verdict.sentence


def test_a_delta_too_large_for_the_run_is_pointed_out_here_too():
    large = TRAINING.edited({"records": 100_000})
    assert "too large for 100,000 records" in explain(result(large)).cautions[0]
    assert explain(result(large, training_repeats="never", queries_per_day=1)).cautions == ()


def test_the_other_methods_add_each_runs_epsilon_and_delta():
    basic, advanced, _ = result().outlooks.values()
    assert float(basic.epsilon_at_horizon) == pytest.approx(4 * RUN.epsilon_at(1e-5) + 73)
    assert (basic.delta_at_horizon, advanced.delta_at_horizon) == (
        Fraction("4e-5"),
        Fraction("5e-5"),
    )
    assert "δ adds up too" in explain(result(method="basic")).cautions[0]


def test_the_run_that_does_not_fit_is_named_and_can_be_made_rarer():
    found = result(training_repeats="monthly", queries_per_day=0, budget=5)
    runs = found.chosen.run_out.runs
    assert (RUN * runs).epsilon_at(1e-5) <= 5 < (RUN * (runs + 1)).epsilon_at(1e-5)
    assert f"“Training run” number {runs + 1} does not fit" in explain(found).verdict.sentence
    assert explain(found).fixes[0].inputs.training_repeats == "quarterly"


def test_queries_get_what_the_runs_leave():
    outlook = result(training_repeats="once", queries_per_day=10_000).chosen

    def cost(queries, each=0.01):
        return (RUN | PureDP(each) * round(queries)).epsilon_at(1e-5)

    assert cost(outlook.queries_that_fit) <= 10 < cost(outlook.queries_that_fit * 1.005)
    each = float(outlook.epsilon_per_query_that_lasts)
    assert cost(3_650_000, each) <= 10 < cost(3_650_000, each * 1.005)


def test_a_run_after_the_horizon_leaves_the_total_there_alone():
    later, never = result(training_first_after=365), result(training_repeats="never")
    assert later.chosen.epsilon_at_horizon == never.chosen.epsilon_at_horizon
    assert later.chosen.run_out.days < never.chosen.run_out.days


def test_beyond_the_accountants_limits_a_looser_total_is_used_and_said_to_be():
    long_run = TrainingInputs(records=10**6, batch_size=1000, epochs=4000, noise_multiplier=3)
    found = result(long_run, queries_per_day=0)
    half = Poisson(Gaussian(3), 0.001) * 8_000_000
    assert half.epsilon_at(1e-5) * 2**0.5 < found.chosen.epsilon_at_horizon < 7.5
    assert any("looser rule" in each for each in explain(found).cautions)


@settings(max_examples=25)
@given(
    inputs_of(TimelineInputs),
    st.sampled_from(["once", "monthly", "yearly"]),
    inputs_of(Guarantee),
    training_inputs(),
)
def test_the_curve_and_the_numbers_agree(inputs, repeats, guarantee, training):
    found = assess(inputs.edited({"training_repeats": repeats}), guarantee, training)
    until, ceiling = days_worth_drawing(found), max(inputs.budget, inputs.epsilon_already_spent)
    for method, outlook in found.outlooks.items():
        days, totals = zip(*curve(found, method, until), strict=True)
        assert list(totals) == sorted(totals)
        assert totals[-1] <= ceiling * (1 + 1e-9)
        assert days[-1] == (min(until, outlook.run_out.days) if outlook.run_out else until)
        assert outlook.reaches_horizon == (float(outlook.epsilon_at_horizon) <= inputs.budget)
