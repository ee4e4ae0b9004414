"""Each statistic's own arithmetic, on given totals."""

import math

import numpy as np
import pytest

from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.measurement import figures_from
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.count import Count
from epsilon_desk.release.statistics.statistic import Estimate, Total
from epsilon_desk.release.statistics.sum import Sum
from tests.release.making import FOUR_KINDS, noise_for, reading_of, records_of, true_figures

LN_20 = math.log(20)  # Laplace noise of scale 1 stays within this, 95 times in 100.


def estimate(kind, noisy, **choices):
    noise = noise_for(statistics=[kind], **choices)
    return StatisticKind(kind).definition(noise.plan).estimate(noisy, noise)


@pytest.mark.parametrize(
    ("kind", "low", "high", "sensitivities"),
    [
        ("count", 0, 100, [1]),
        ("histogram", 0, 100, [1]),
        ("sum", 20, 100, [100]),
        ("sum", -300, 100, [300]),
        ("mean", 20, 100, [40, 1]),
        ("mean", -300, 100, [200, 1]),
    ],
)
def test_sensitivities(kind, low, high, sensitivities):
    plan = noise_for(statistics=[kind], low=low, high=high).plan
    assert [total.sensitivity for total in plan.shares] == sensitivities


def test_exact_totals_clamp_centre_and_bin_each_value():
    lines = [f"x;A;{pay}" for pay in (0, 30, 60, 900, "")] + ["x;B;59"]
    found = true_figures(noise_for(statistics=FOUR_KINDS, low=20), *lines)
    expected = [[-30, -1], [4, 1], [210, 59], [5, 1], [2, 2, 1, 0]]
    assert list(found.values()) == [pytest.approx(each, abs=1e-5) for each in expected]


def test_an_amount_above_the_stated_sensitivity_is_cut_to_it(monkeypatch):
    monkeypatch.setattr(Sum, "totals", (Total("careless", lambda values: values, 5),))
    found = true_figures(noise_for(statistics=["sum"]), "x;A;70", "x;B;-70")
    assert found == {"careless": [5, -5]}


def test_two_totals_cannot_share_a_name(monkeypatch):
    monkeypatch.setattr(Sum, "totals", (Total("the count", np.abs),))
    with pytest.raises(AssertionError, match="a name of its own"):
        noise_for(statistics=["sum", "count"])


def test_a_statistic_may_need_a_column_and_no_bounds(monkeypatch):
    monkeypatch.setattr(Count, "needs_column", True)
    plan = noise_for(statistics=["count"]).plan
    inspection = Inspection.of(reading_of("a;A;3%", "b;B;70"), plan, "person")
    assert (plan.bounds, inspection.questions, inspection.remarks) == (None, (), ())


@pytest.mark.parametrize(
    ("similar_people", "weights"), [("different", [1, 1, 1, 1, 0]), ("same", [0.5] * 4 + [0])]
)
def test_a_persons_rows_share_the_contribution_cap(similar_people, weights):
    plan = noise_for(person="who", cap=2, similar_people=similar_people).plan
    records = records_of("E-001;A;1", "E-001;B;1", "E1;A;1", "E1;A;1", "E1;unlisted;1")
    assert PlacedRows.of(records, plan).weights(plan.cap).tolist() == weights


@pytest.mark.parametrize(
    ("kind", "choices", "intervals"),
    [
        ("count", {}, [(37, 43), (38, 44)]),
        ("count", {"person": "who", "by": ""}, [(37, 43), (38, 44)]),
        ("count", {"person": "who"}, [(37, 44), (37, 44)]),
        ("histogram", {"person": "who", "by": ""}, [(37, 44), (37, 44)]),
    ],
)
def test_a_counts_ends_move_outward_where_it_may_hold_fractions(kind, choices, intervals):
    found = [estimate(kind, [noisy], **choices) for noisy in (40.3, 40.7)]
    assert [(each.low, each.high) for each in found] == intervals
    assert [each.value for each in found] == [40, 41]


def test_a_count_is_never_negative():
    assert estimate("count", [-9.0]) == (0, 0, 3, -9)


@pytest.mark.parametrize(
    ("low", "high", "noisy", "expected"),
    [
        (0, 100, 1000.4, (1000, 700, 1300, 10)),
        (0, 100, -50, (0, 0, 300, 0)),
        (-100, 0, 50, (0, -300, 0, 0)),
        (-100, 50, -50, (-50, -350, 250, 0.5)),
    ],
)
def test_a_sum_keeps_the_sign_that_its_bounds_allow(low, high, noisy, expected):
    assert estimate("sum", [noisy], low=low, high=high) == expected


def test_a_mean_in_the_middle_of_a_large_group_has_the_error_of_its_sum():
    found = estimate("mean", [0, 10_000], low=20, high=220)
    margin = 100 / 0.5 * LN_20 / 10_000
    assert found.value == 120
    assert (120 - found.low, found.high - 120) == pytest.approx((margin, margin), rel=0.01)


@pytest.mark.parametrize(
    ("noisy", "epsilon", "value"), [([30, 0.9], 500, 50), ([30, 1], 1, 80), ([900, 8], 1, 100)]
)
def test_a_group_that_could_be_empty_gets_the_whole_range(noisy, epsilon, value):
    assert estimate("mean", noisy, epsilon=epsilon)[:3] == (value, 0, 100)


def test_the_expected_error_of_a_mean_is_at_most_the_range():
    noise = noise_for()
    mean = StatisticKind.MEAN.definition(noise.plan)
    # (1 + t/2) exp(−t) = 0.05 at t = 4.113, for the sum of two Laplace noises.
    assert mean.expected_error(noise, 1000) == pytest.approx(50 / 0.5 * 4.113 / 1000, rel=1e-4)
    assert mean.expected_error(noise, 1) == 100


def test_rounding_keeps_three_digits_of_the_margin_and_widens():
    assert Estimate(50.126, 48.009, 52.001, 7).rounded(0, 100) == (50.13, 48, 52.01, 7)
    assert Estimate(50.126, 43.009, 57.001, 7).rounded(0, 57) == (50.13, 43, 57, 7)
    assert str(Estimate(-0.001, -2, 2, 7).rounded(-9, 9).value) == "0.0"


@pytest.mark.parametrize(("epsilon", "least"), [(500, 10), (1, 10 * LN_20)])
def test_a_figure_is_flagged_below_ten_rows_or_ten_margins(epsilon, least):
    noise = noise_for(statistics=["sum"], epsilon=epsilon)
    assert Sum(noise.plan).smallest_unflagged(noise) == pytest.approx(least)
    noise = noise_for(statistics=["count"], epsilon=epsilon)
    least = Count(noise.plan).smallest_unflagged(noise)
    noisy = dict.fromkeys(noise.plan.shares, np.array([least - 0.01, least]))
    assert [each.is_small for each in figures_from(noisy, noise)] == [True, False]


def test_a_plan_declares_only_what_its_statistics_need():
    spans = {"mean": (20, 100), "histogram": (0, 9), "count": (-math.inf, math.inf)}
    for kind, span in spans.items():
        plan = noise_for(statistics=[kind], low=20, bins="0,5,9").plan
        assert (plan.span, plan.column) == (span, "" if kind == "count" else "pay")


def test_a_repeated_request_may_differ_only_in_its_way_of_capping():
    plan = noise_for().plan
    assert plan.model_copy(update={"capping": "first rows"}).asks_the_same_as(plan)
    assert not noise_for(epsilon=2).plan.asks_the_same_as(plan)


def test_an_additive_figure_has_one_error_at_every_size():
    for kind in StatisticKind:
        noise = noise_for(statistics=[kind])
        few, many = (kind.definition(noise.plan).expected_error(noise, n) for n in (100, 1000))
        assert (few == many) is kind.definition.is_additive
