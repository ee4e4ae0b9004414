"""Intervals, flags and previews."""

import numpy as np
import pytest

from epsilon_desk.checks.scaling.inputs import ScalingInputs
from epsilon_desk.checks.scaling.model import assess
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.draft import Draft
from epsilon_desk.release.examples import EXAMPLES
from epsilon_desk.release.from_data import with_groups_from_data
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.measurement import figures_from, measure
from epsilon_desk.release.preview import Preview, explain
from epsilon_desk.release.statistics.mean import Mean
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from tests.ledger.books import opened
from tests.release.making import BUDGET, FOUR_KINDS, noise_for, reading_of, records_of, released

MANY = ",".join(f"g{each}" for each in range(200))
KINDS = ("laplace", "gaussian")


def simulated(noise, size, mean, rounds=5):
    """With seeded noise of the stated law, which test_privacy shows to be OpenDP's."""
    random = np.random.default_rng(0)
    draw = random.laplace if noise.plan.noise == "laplace" else random.normal
    true = dict(zip(noise.plan.shares, (size * (mean - 50), size), strict=True))
    for _ in range(rounds):
        noisy = {t: true[t] + draw(0, noise.scale_of(t), 200) for t in true}
        yield from figures_from(noisy, noise)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("size", "mean"), [(1, 100), (8, 0), (8, 60), (40, 90), (5000, 50), (5000, 99)]
)
def test_a_means_interval_covers_it_and_stays_within_bounds(kind, size, mean):
    results = list(simulated(noise_for(noise=kind, groups=MANY), size, mean))
    assert all(0 <= each.low <= each.value <= each.high <= 100 for each in results)
    assert all(each.low < each.high for each in results)
    covered = np.mean([each.low <= mean <= each.high for each in results])
    assert 0.93 <= covered <= (0.97 if size == 5000 else 1)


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


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [200, 20_000])
@pytest.mark.parametrize("epsilon", [0.1, 1, 8])
def test_a_mean_costs_at_most_1_4_times_the_scaling_walls_error(kind, size, epsilon):
    noise = noise_for(noise=kind, epsilon=epsilon, groups=MANY)
    inputs = ScalingInputs().edited(
        {"people": size, "upper_bound": 100, "typical_value": 50, "noise": kind}
    )
    wall = assess(inputs, Guarantee(epsilon=epsilon, delta=1e-7)).current.within_95
    assert Mean(noise.plan).expected_error(noise, size) <= 1.4 * wall
    random = np.random.default_rng(1)
    draw = random.laplace if kind == "laplace" else random.normal
    centred_sum, count = noise.plan.shares
    for mean in (0, 20, 50, 75, 95):
        sums = size * (mean - 50) + draw(0, noise.scale_of(centred_sum), 100_000)
        counts = size + draw(0, noise.scale_of(count), 100_000)
        errors = abs(np.clip(50 + sums / counts, 0, 100) - mean)
        assert np.quantile(errors, 0.95) <= 1.4 * wall


def test_small_and_empty_groups_are_flagged_and_large_ones_are_not():
    noise = noise_for(groups=MANY)
    for size, is_small in ((0, True), (8, True), (200, False)):
        assert {each.is_small for each in simulated(noise, size, 50, rounds=1)} == {is_small}


def test_the_flag_follows_the_noisy_size_not_the_true_one():
    assert {each.is_small for each in simulated(noise_for(groups=MANY), 60, 50, 1)} == {True, False}


def test_with_hardly_any_noise_the_figures_are_the_clamped_truth():
    noise = noise_for(statistics=FOUR_KINDS, epsilon=500)
    lines = ["x;A;10", "x;a;50", "x;A;900", "x;A;?", "x;A;soon", "x;C;1", "Total;A;960"] * 100
    values = [each.value for each in released(noise, *lines).results if each.group == "A"]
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
        ({"groups": f"{MANY},more"}, "limit is 200"),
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
    assert (plan.edges, plan.groups) == ((0, 25_000, 50_000), ("R, D", "B"))


def test_groups_from_the_data_are_sorted_merged_and_marked():
    reading = reading_of("x;b;1", 'x;"R; ""D""";1', "x;B;1", "x;?;1", "x;A;1")
    plan = with_groups_from_data(Draft(column="pay", high=1, by="team"), reading).plan(BUDGET)
    assert (plan.groups, plan.from_data) == (("A", "B", 'R; "D"'), ("groups",))


@pytest.mark.parametrize(("budget", "size"), [(0.4, 1000), (10, 20)])
def test_a_previews_fix_makes_it_pass(budget, size):
    book, draft = opened(budget), Draft(column="pay", high=100)

    def findings(draft):
        return explain(Preview.of(draft.plan(book.budget), book, [size]), draft)

    assert findings(draft).verdict.status != Status.PASS
    (fix,) = findings(draft).fixes
    assert findings(fix.inputs).verdict.status == Status.PASS


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_is_labelled_and_matches_its_draft(example):
    reading = Reading(example.contents(), {}, Contents.PEOPLE)
    inspected = Inspection.of(reading, example.draft.plan(BUDGET), "person")
    assert inspected.questions == ()
    assert example.title.startswith("Made-up")
    assert (inspected.rows.groups >= 0).all()
    assert not np.isnan(inspected.rows.values).any()
