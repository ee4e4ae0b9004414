"""Intervals, flags and previews."""

import numpy as np
import pytest

from epsilon_desk.checks.scaling.inputs import ScalingInputs
from epsilon_desk.checks.scaling.model import assess
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.from_data import with_bounds_from_data, with_groups_from_data
from epsilon_desk.release.examples import EXAMPLES
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.measurement import measure
from epsilon_desk.release.preview import Preview, explain
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from tests.ledger.books import opened
from tests.release.making import (
    BUDGET,
    FOUR_KINDS,
    SeededNoise,
    draft_for,
    noise_for,
    placed,
    reading_of,
    records_of,
    released,
)

MANY = ",".join(f"g{each}" for each in range(200))
MONTHS = {"column": "day", "kind": "months", "first": "2026-01", "last": "2026-12"}
KINDS = ("laplace", "gaussian")


def simulated(noise, size, mean, rounds=5):
    rows, noise = (
        placed(np.repeat(range(200), size), np.full(200 * size, mean)),
        SeededNoise(noise.plan),
    )
    return [each for _ in range(rounds) for each in measure(rows, noise).results]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("size", "mean"), [(1, 100), (8, 0), (8, 60), (40, 90), (900, 50), (900, 95), (900, 99)]
)
def test_a_means_interval_covers_it_and_stays_within_bounds(kind, size, mean):
    results = list(simulated(noise_for(noise=kind, groups=MANY), size, mean))
    assert all(0 <= each.low <= each.value <= each.high <= 100 for each in results)
    assert all(each.low < each.high for each in results)
    covered = np.mean([each.low <= mean <= each.high for each in results])
    # One that reaches a bound cannot miss on that side.
    is_cut = any(each.high == 100 or each.low == 0 for each in results)
    assert 0.93 <= covered <= (1 if is_cut else 0.97)


@pytest.mark.parametrize("kind", KINDS)
def test_real_releases_cover_the_truth_for_every_statistic(kind):
    noise = noise_for(statistics=FOUR_KINDS, noise=kind, groups=MANY)
    lines = [f"x;g{group};{pay}" for group in range(200) for pay in (20, 70, 300) * 100]
    rows = PlacedRows.of(records_of(*lines), noise.plan)
    results = [each for _ in range(6) for each in measure(rows, noise).results]
    truth = {"mean": 190 / 3, "sum": 19_000, "count": 300, (0, 50): 100, (50, 100): 200}
    for key, true in truth.items():
        hits = [e.low <= true <= e.high for e in results if (e.bin or e.statistic) == key]
        # Of 1,200, each limit is passed by chance less than once in a billion runs.
        assert 0.905 <= np.mean(hits) <= 0.992, key


@pytest.mark.parametrize(
    ("statistics", "true", "times"),
    [
        (["mean"], 50, 0.75),
        (["mean", "count", "sum"], 97, 0.97),
        (["count"], 50, 1),
        (["count", "mean"], 50, 1.9),
        (["sum"], 50, 1),
        (["sum", "mean"], 50, 1),
    ],
)
def test_how_a_release_compares_with_the_scaling_wall(statistics, true, times):
    first = statistics[0]
    inputs = ScalingInputs().edited({"people": 2000, "upper_bound": 100, "statistic": first})
    wall = assess(inputs, Guarantee(epsilon=0.2)).current.typical
    results = simulated(noise_for(statistics=statistics, epsilon=0.2, groups=MANY), 2000, true, 15)
    truth = {"mean": true, "count": 2000, "sum": 2000 * true}[first]
    error = np.mean([abs(each.value - truth) for each in results if each.statistic == first])
    assert error / float(wall) == pytest.approx(times, rel=0.06)


def test_small_and_empty_groups_are_flagged_and_large_ones_are_not():
    noise = noise_for(groups=MANY)
    for size, is_small in ((0, True), (8, True), (200, False)):
        assert {each.is_small for each in simulated(noise, size, 50, rounds=1)} == {is_small}


def test_the_flag_follows_the_noisy_size_not_the_true_one():
    assert {each.is_small for each in simulated(noise_for(groups=MANY), 41, 50, 1)} == {True, False}


def test_with_hardly_any_noise_the_figures_are_the_clamped_truth():
    noise = noise_for(statistics=FOUR_KINDS, epsilon=500)
    lines = ["x;A;10", "x;a;50", "x;A;900", "x;A;?", "x;A;soon", "x;C;1", "Total;A;960"] * 100
    values = [each.value for each in released(noise, *lines).results if each.groups == ("A",)]
    assert values == pytest.approx([160 / 3, 16_000, 500, 100, 200], rel=0.005)


@pytest.mark.parametrize("bounds", [(-1e15, 1e15), (0, 1e-6), (-50, -40), (1e6, 1e6 + 2)])
@pytest.mark.parametrize(("epsilon", "cap"), [(0.001, 1000), (500, 1)])
def test_the_extremes_give_ordered_figures(bounds, epsilon, cap):
    low, high = bounds
    choices = {"low": low, "high": high, "epsilon": epsilon, "person": "who", "cap": cap}
    results = released(noise_for(statistics=FOUR_KINDS, **choices), "a;A;1", "b;A;-45").results
    assert all(each.low <= each.value <= each.high for each in results)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"high": None}, "lowest and highest"),
        ({"high": -1}, "must be above"),
        ({"groups": " , "}, "List the groups"),
        ({"groups": "A, B, a"}, "listed twice"),
        (
            {"groups": MANY, "more": [MONTHS | {"last": "2035-01"}]},
            "21,800 cells .200 × 109.; the limit",
        ),
        ({"more": [MONTHS | {"last": "2025-12"}]}, "before the first"),
        ({"more": [MONTHS | {"last": "2026-13"}]}, "written as 2026-01"),
        ({"more": [MONTHS | {"kind": "quarters", "first": "2026-02"}]}, "start of a calendar"),
        ({"more": [{"column": "age", "kind": "bands", "bands": "0,65,18"}]}, "“age” overlap"),
        ({"more": [{"column": "age", "kind": "bands", "bands": "0-18,18-65"}]}, "none can overlap"),
        ({"more": [{"column": "Team", "groups": "A"}]}, "grouped by twice"),
        ({"more": [MONTHS | {"column": each} for each in "xyz"]}, "limit is 3"),
        ({"gap": "Men"}, "against “Men” needs that group in “team”"),
        ({"gap": "A", "statistics": ["count"]}, "needs a mean or a median"),
        ({"gap": "A", "low": -1}, "no bound below 0"),
        ({"impossible": "C"}, "“C”, which is not one of"),
        ({"impossible": "A\nB"}, "Every cell"),
        ({"impossible": "A", "more": [{"column": "x", "groups": "A"}]}, "no clear place"),
        ({"statistics": ["share"], "by": ""}, "needs groups"),
        (
            {"statistics": ["median"], "groups": MANY, "more": [MONTHS | {"last": "2028-12"}]},
            "7,200 medians",
        ),
        ({"statistics": ["median"], "noise": "gaussian"}, "Choose Laplace"),
        ({"statistics": ["histogram"], "bounds_from": "private"}, "list the edges"),
        ({"statistics": []}, "at least one"),
        ({"statistics": ["histogram"], "bins": "5,5,9"}, "each above"),
        ({"statistics": ["histogram"], "bins": "51"}, "from 2 to 50"),
        ({"noise": "gaussian", "epsilon": 500}, "at most 50"),
        ({"person": "Team"}, "one person"),
    ],
)
def test_a_draft_names_what_is_wrong(choices, cause):
    with pytest.raises(InputError, match=cause):
        noise_for(**choices)


def test_lists_as_people_type_them():
    plan = noise_for(statistics=["histogram"], bins="0, 25,000, $50,000", groups='"R, D", B,').plan
    assert (plan.measures[0].edges, plan.groupings[0].listed) == (
        (0, 25_000, 50_000),
        ("R, D", "B"),
    )


def test_groups_from_the_data_are_sorted_merged_and_marked():
    reading = reading_of("x;b;1", 'x;"R; ""D""";1', "x;B;1", "x;?;1", "x;A;1")
    plan = with_groups_from_data(draft_for(), 0, reading).plan(BUDGET)
    assert (plan.groupings[0].listed, plan.from_data) == (("A", "B", 'R; "D"'), ("groups",))


def test_a_previews_fix_makes_it_fit_the_budget():
    book, draft = opened(0.4), draft_for(by="")

    def findings(draft):
        return explain(Preview.of(draft.plan(book.budget), book), draft)

    assert findings(draft).verdict.status == Status.FAIL
    (fix,) = findings(draft).fixes
    assert findings(fix.inputs).verdict.label == "Ready to rehearse or release"


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_is_labelled_and_matches_its_draft(example):
    reading = Reading(example.contents(), {}, Contents.PEOPLE)
    inspected = Inspection.of(reading, example.draft.plan(BUDGET), "person")
    assert inspected.questions == ()
    assert example.title.startswith("Made-up")
    assert (inspected.rows.cells >= 0).all()
    assert not any(np.isnan(each).any() for each in inspected.rows.values.values())


def test_a_stray_no_among_amounts_is_not_the_lowest_value():
    draft = with_bounds_from_data(draft_for(), 0, reading_of("x;A;31000", "x;A;No", "x;A;52000"))
    assert (draft.measures[0].low, draft.measures[0].high) == (31_000, 52_000)


def test_a_preview_is_never_green_and_speaks_for_its_worst_statistic():
    def preview(*statistics):
        return Preview.of(draft_for(statistics=statistics).plan(BUDGET), opened(10))

    assert preview("mean").smallest_unflagged < 100 < preview("mean", "median").smallest_unflagged
    assert explain(preview("mean"), draft_for()).verdict.status == Status.UNKNOWN
