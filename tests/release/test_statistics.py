"""Each statistic's own arithmetic, on given totals."""

import math

import numpy as np
import pytest
from scipy.integrate import trapezoid

from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.margins import unit_margin
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.count import Count
from epsilon_desk.release.statistics.queries import RowContribution
from epsilon_desk.release.statistics.statistic import Figures
from epsilon_desk.release.statistics.sum import Sum
from tests.release.making import FOUR_KINDS, noise_for, reading_of, records_of, true_totals

LN_20 = math.log(20)  # Laplace noise of scale 1 stays within this, 95 times in 100.


def figure(kind, noisy, **choices):
    """Value, low and high, from one cell's noisy parts, in rows."""
    noise = noise_for(statistics=[kind], **{"groups": "A"} | choices)
    (statistic,) = noise.plan.statistics
    parts = np.broadcast_to(np.array(noisy, float), (*noise.table.shape, statistic.query.parts))
    return tuple(each.flat[0] for each in map(np.asarray, statistic.figures(parts, noise)[:3]))


@pytest.mark.parametrize(
    "draws", [(1, 0), (1, 1), (2, 2), (3, 0), (3, 9), (5, 5), (12, 0), (90, 90)]
)
def test_a_margin_is_never_below_the_exact_quantile_nor_2_percent_above(draws):
    t = np.linspace(1e-9, 150, 60_000)

    def chance_within(x, second):
        law = (1 + t**2) ** -draws[0] * (1 + (second * t) ** 2) ** -draws[1]
        return 2 / math.pi * trapezoid(np.sin(x * t) / t * law, t)

    for second in np.linspace(0, 1, 11):
        margin = unit_margin("laplace", (1, draws[0]), (second, draws[1]))
        assert chance_within(margin / 1.02, second) < 0.95 <= chance_within(margin, second) + 2e-6


def test_exact_totals_clamp_scale_and_bin_each_value():
    lines = [f"x;A;{pay}" for pay in (0, 30, 60, 900, "")] + ["x;B;59"]
    found = true_totals(noise_for(statistics=FOUR_KINDS, low=20), *lines)
    expected = [[130 / 80, 190 / 80, 1, 39 / 80, 41 / 80, 0], [2, 2, 1, 0]]
    assert found == [pytest.approx(each, abs=1e-7) for each in expected]


def test_an_amount_above_one_row_is_cut_to_it(monkeypatch):
    monkeypatch.setattr(Sum, "_scaled", lambda _, values: RowContribution(values))
    assert true_totals(noise_for(statistics=["sum"]), "x;A;70", "x;B;-70") == [[1, -1]]


def test_a_statistic_may_need_a_column_and_no_bounds(monkeypatch):
    monkeypatch.setattr(Count, "needs_column", True)
    plan = noise_for(statistics=["count"]).plan
    inspection = Inspection.of(reading_of("a;A;3%", "b;B;70"), plan, "person")
    assert (plan.measures[0].bounds, inspection.questions, inspection.remarks) == (None, (), ())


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
    found = [figure(kind, [noisy], **choices) for noisy in (40.3, 40.7)]
    assert found == [(40, *intervals[0]), (41, *intervals[1])]


def test_a_count_is_never_negative():
    assert figure("count", [-9.0]) == (0, 0, 3)


@pytest.mark.parametrize(
    ("low", "high", "noisy", "expected"),
    [
        (0, 100, 10.004, (1000, 700, 1300)),
        (0, 100, -0.5, (0, 0, 300)),
        (-100, 0, 0.5, (0, -300, 0)),
        (-100, 50, -0.5, (-50, -350, 250)),
    ],
)
def test_a_sum_keeps_the_sign_that_its_bounds_allow(low, high, noisy, expected):
    assert figure("sum", [noisy], low=low, high=high) == expected


def test_a_mean_in_the_middle_has_half_the_sum_of_two_noises():
    value, low, high = figure("mean", [5000, 5000], low=20, high=220)
    # (1 + t/2) exp(−t) = 0.05 at t = 4.113, for the sum of two Laplace noises.
    margin = 200 * 4.113 / 2 / 10_000
    assert (value, 120 - low, high - 120) == pytest.approx((120, margin, margin), rel=0.01)


@pytest.mark.parametrize(
    ("noisy", "epsilon", "value"), [([0.8, 0.1], 500, 50), ([0.8, 0.2], 1, 80), ([9, -6], 1, 100)]
)
def test_a_group_that_could_be_empty_gets_the_whole_range(noisy, epsilon, value):
    assert figure("mean", noisy, epsilon=epsilon) == (value, 0, 100)


def test_the_expected_error_of_a_mean_is_at_most_the_range():
    noise = noise_for()
    (mean,) = noise.plan.statistics
    assert mean.expected_error(noise, 1000) == pytest.approx(100 * LN_20 / 1000)
    assert mean.expected_error(noise, 1) == 100


def test_rounding_keeps_three_digits_of_the_margin_and_widens():
    figures = Figures(
        *np.array([[50.126, 50.126, -0.001], [48.009, 43.009, -2], [52.001, 57.001, 2], [0] * 3])
    )
    value, low, high, _ = figures.rounded(-9, 57)
    assert (low.tolist(), high.tolist()) == ([48, 43, -2], [52.01, 57, 2])
    assert str(value.tolist()) == "[50.13, 50.13, 0.0]"


@pytest.mark.parametrize(("epsilon", "least"), [(500, 10), (1, 10 * LN_20)])
@pytest.mark.parametrize("kind", ["count", "sum"])
def test_a_figure_is_flagged_below_ten_rows_or_ten_margins(kind, epsilon, least):
    noise = noise_for(statistics=[kind], epsilon=epsilon)
    (statistic,) = noise.plan.statistics
    assert statistic.smallest_unflagged(noise) == pytest.approx(least)
    noisy = np.array([[least - 0.01], [least + 0.01]])
    assert statistic.figures(noisy, noise).is_small.tolist() == [True, False]


def test_a_plan_declares_only_what_its_statistics_need():
    spans = {"mean": (20, 100), "histogram": (0, 9), "count": (-math.inf, math.inf)}
    for kind, span in spans.items():
        (measure,) = noise_for(statistics=[kind], low=20, bins="0,5,9").plan.measures
        assert (measure.span, measure.column) == (span, "" if kind == "count" else "pay")


def test_a_repeated_request_may_differ_only_in_its_method():
    plan = noise_for().plan
    older = plan.model_copy(update={"capping": "first rows", "measuring": "separately"})
    assert older.asks_the_same_as(plan)
    assert not noise_for(epsilon=2).plan.asks_the_same_as(plan)


@pytest.mark.parametrize("kind", StatisticKind)
def test_an_additive_figure_has_one_error_at_every_size(kind):
    noise = noise_for(statistics=[kind])
    few, many = (noise.plan.statistics[0].expected_error(noise, n) for n in (100, 1000))
    assert (few == many) is kind.definition.is_additive


@pytest.mark.parametrize(
    ("low", "high", "step"),
    [(0, 200_000, 200), (17, 90, 0.05), (-1, 1, 0.002), (1e6, 1e6 + 2, 0.002)],
)
def test_a_medians_grid_has_round_numbers_and_both_bounds(low, high, step):
    grid = noise_for(statistics=["median"], low=low, high=high).plan.statistics[0].grid
    assert (grid[0], grid[1], grid[-1]) == (low, round(low + step, 9), high)
