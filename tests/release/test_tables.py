"""Tables with several groupings: their cells, totals, and every kind of interval."""

import itertools
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.foundation.figures import exact
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.measurement import measure
from tests.release.making import noise_for, placed, records_of, seeded

SEXES = {"column": "sex", "groups": "Women, Men"}
AGES = {"column": "age", "kind": "bands", "bands": "0, 18, 65"}
EVERY_KIND = ["mean", "sum", "count", "histogram", "median", "share"]


def label_of(cell, **grouping):
    plan = noise_for(statistics=["count"], groupings=[{"column": "pay", **grouping}]).plan
    (place,) = PlacedRows.of(records_of(f"x;A;{cell}"), plan).cells
    return (*plan.groupings[0].labels, None)[place]


@pytest.mark.parametrize(
    ("cell", "label"),
    [
        ("0", "0 to under 18"),
        ("17.9", "0 to under 18"),
        ("18", "18 to under 65"),
        ("120", "65 and over"),
        ("-1", None),
        ("", None),
        ("No", None),
    ],
)
def test_a_band_runs_from_its_edge_up_to_the_next(cell, label):
    assert label_of(cell, kind="bands", bands="0,18,65") == label
    assert label_of(cell, kind="bands", bands="0,18,65", has_others=True) == (
        label or "Everyone else"
    )


@pytest.mark.parametrize(
    "cell",
    [
        "2026-04-30",
        "2026-04-01 00:00:00",
        "30/04/2026",
        "1 April 2026",
        "46120",
        "20260415",
        "2026-04",
        "Apr 2026",
    ],
)
def test_a_date_has_its_month_quarter_and_year_however_it_is_written(cell):
    spans = {
        "months": ("2026-01", "2026-12"),
        "quarters": ("2025-Q4", "Q2 2026"),
        "years": ("2026", "2026"),
    }
    found = [
        label_of(cell, kind=kind, first=first, last=last) for kind, (first, last) in spans.items()
    ]
    assert found == ["2026-04", "2026-Q2", "2026"]


@pytest.mark.parametrize(
    "cell", ["2025-12-31", "2027-01-01", "2026", "2026-Q1", "soon", "31/02/2026"]
)
def test_what_is_not_within_one_of_the_months_has_no_cell(cell):
    assert label_of(cell, kind="months", first="2026-01", last="2026-12") is None


@given(
    st.lists(st.integers(0, 11), max_size=40),
    st.sampled_from([-100, -50, 0, 20]),
    st.sampled_from([0.05, 1]),
)
def test_counts_are_whole_and_not_negative_and_all_that_adds_does_so_exactly(cells, low, epsilon):
    table = {"more": [AGES, SEXES], "with_totals": True, "impossible": "B | * | Men"}
    noise = seeded(
        statistics=["sum", "count", "histogram"], low=low, high=low + 100, epsilon=epsilon, **table
    )
    cells = [each for each in cells if noise.table.is_possible.flat[each]]
    for results in measure(placed(cells, np.full(len(cells), low + 70)), noise).tables().values():
        added = defaultdict(int)
        for each in (each for each in results if all(each.groups)):
            for total in itertools.product(*((label, "") for label in each.groups)):
                added[total, each.bin] += exact(each.value)
        for each in results:
            assert exact(each.value) == added[each.groups, each.bin]
            assert each.low <= each.value <= each.high
            assert each.statistic == "sum" or (each.value >= 0 and each.value.is_integer())
            assert each.is_impossible == (each.groups[::2] == ("B", "Men"))
            assert not each.is_impossible or each.high == 0


def test_the_total_of_a_sparse_table_is_not_inflated():
    noise = seeded(statistics=["count"], groups=",".join(map(str, range(1000))), with_totals=True)
    totals = [measure(placed([0] * 500, [1] * 500), noise).results[-1].value for _ in range(30)]
    assert np.mean(totals) == pytest.approx(500, abs=25)  # Raising cells to 0 would give 1,000.


def truth_of(noise, cells, values):
    """Worked out plainly, by the labels of each figure."""
    labels = list(itertools.product(*(each.labels for each in noise.plan.groupings)))

    def own(groups):
        wanted = [
            at
            for at, each in enumerate(labels)
            if all(a in ("", b) for a, b in zip(groups, each, strict=True))
        ]
        return values[np.isin(cells, wanted)]

    def true(result):
        rows, average = (
            own(result.groups),
            {"mean": np.mean, "median": np.median}.get(result.statistic),
        )
        if average:
            reference = own((*result.groups[:-1], "Men")) if result.is_gap else rows
            if not (len(rows) and len(reference)):
                return None
            return (
                100 * (1 - average(rows) / average(reference)) if result.is_gap else average(rows)
            )
        if result.statistic == "share":
            whole = len(own((*result.groups[:-1], "")))
            return 100 * len(rows) / whole if whole else None
        if result.bin:
            return np.count_nonzero((result.bin[0] <= rows) & (rows < result.bin[1]))
        return rows.sum() if result.statistic == "sum" else len(rows)

    return true


@pytest.mark.parametrize("kind", ["laplace", "gaussian"])
@pytest.mark.parametrize("table", ["full", "sparse", "tied"])
def test_every_kind_of_interval_covers_the_truth_in_cells_and_in_totals(kind, table):
    random = np.random.default_rng(1)
    sizes = random.choice([0, 0, 0, 1, 3, 40, 400] if table == "sparse" else [300, 900], 18)
    cells = np.repeat(range(18), sizes)
    values = np.clip(random.lognormal(3.5, 0.4, len(cells)), 1, 99)
    values = np.round(values / 15) * 15 + 0.33 if table == "tied" else values
    values = np.minimum(values, 99)
    choices = {"groups": "A,B,C", "more": [AGES, SEXES], "with_totals": True, "gap": "Men"}
    noise = seeded(statistics=EVERY_KIND, noise=kind, epsilon=6, **choices)
    releases = [measure(placed(cells, values), noise).results for _ in range(130)]
    true, hits = truth_of(noise, cells, values), defaultdict(list)
    for same in zip(*releases, strict=True):
        if (wanted := true(same[0])) is not None:
            hits[same[0].subject.name, all(same[0].groups)] += [
                (each.low is None or each.low <= wanted)
                and (each.high is None or wanted <= each.high)
                for each in same
            ]
    assert len(hits) == 16
    assert {key: rate for key, each in hits.items() if (rate := np.mean(each)) < 0.93} == {}


@pytest.mark.parametrize(
    "pay", [[30] * 45 + [42] * 10 + [70] * 45, [42] * 80 + [90] * 20, [20] * 48 + [42] * 52]
)
def test_a_median_among_ties_is_the_tied_value_with_real_noise(pay):
    (result,) = measure(
        placed([0] * 2000, pay * 20), noise_for(statistics=["median"], by="")
    ).results
    assert result.value == 42
    assert result.low <= 42 <= result.high


def test_a_gap_is_in_per_cent_of_the_reference_and_costs_nothing_more():
    choices = {"statistics": ["mean", "median"], "groups": "Women,Men", "epsilon": 500}
    noise = seeded(gap="men", with_totals=True, **choices)
    results = measure(placed([0, 1] * 999, [40, 50] * 999), noise).results
    gaps = [(each.subject.name, each.groups, each.value) for each in results if each.is_gap]
    assert gaps == [
        (f"{kind} gap", ("Women",), pytest.approx(20, abs=0.02)) for kind in ("mean", "median")
    ]
    assert noise.plan.shares == noise_for(**choices).plan.shares


@pytest.mark.parametrize(
    ("values", "bounds"), [([20, 70, 100], (16, 128)), ([-3, 0, 0.3], (-4, 0.5))]
)
def test_private_bounds_span_the_bins_that_stand_out_and_not_one_persons(values, bounds):
    rows = placed([0] * 1501, [*values * 500, 1e9])
    release = measure(rows, seeded(by="", bounds_from="private"))
    assert (release.found_bounds, release.plan.measures[0].bounds) == ({"pay": bounds}, None)
    assert release.results[0].value == pytest.approx(np.mean(values), abs=1)


@pytest.mark.parametrize(("reference", "other"), [(10, -20), (-10, -20), (-10, 20)])
def test_a_gap_with_found_bounds_below_zero_is_right_or_absent(reference, other):
    noise = seeded(gap="A", bounds_from="private", epsilon=5)
    gap = measure(placed([0, 1] * 999, [reference, other] * 999), noise).results[-1]
    if reference < 0:
        assert (gap.value, gap.low, gap.high) == (None, None, None)
    else:
        assert gap.low < 300 < gap.high


def test_a_shares_interval_allows_for_noise_in_whole_rows():
    noise, rows = seeded(statistics=["share"], epsilon=3), placed([0] * 20 + [1] * 980, [0] * 1000)
    shares = [measure(rows, noise).results[0] for _ in range(600)]
    assert np.mean([each.low <= 2 <= each.high for each in shares]) >= 0.95


def test_a_median_with_next_to_no_epsilon_has_the_bounds_for_its_interval():
    settings = {"epsilon": 0.001, "person": "who", "cap": 1000, "interval_share": 1}
    noise = seeded(statistics=["median"], with_totals=True, **settings)
    results = measure(placed([0, 1], [5, 6]), noise).results
    assert {(each.low, each.high) for each in results} == {(0, 100)}


def test_private_bounds_follow_a_tail_that_would_not_stand_out_alone():
    rows = placed([0] * 1080, [40] * 1000 + [70] * 80)
    assert measure(rows, seeded(by="", bounds_from="private")).found_bounds == {"pay": (32, 128)}


def test_a_vague_gap_is_flagged_although_its_figures_are_not():
    *means, gap = measure(placed([0, 1] * 100, [10, 12] * 100), seeded(gap="B")).results
    assert [each.is_small for each in (*means, gap)] == [False, False, True]
