"""What one person can change, and what that costs."""

import math
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epsilon_desk.accounting import PureDP, calibrate_noise
from epsilon_desk.foundation.figures import exact
from epsilon_desk.release import mechanisms, medians, private_bounds
from epsilon_desk.release.measurement import measure
from epsilon_desk.release.mechanisms import mapped_epsilon
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.tables.questions import OpenQuestionError
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from tests.ledger.books import opened
from tests.release.making import (
    BUDGET,
    FOUR_KINDS,
    noise_for,
    only_query,
    placed,
    released,
    steps,
    true_totals,
    used,
)

CELLS = [
    *("0", "100", "-1e300", "1e300", "1,234", "1.234", "7,5", "NaN", "inf", "", "x", "$50", "007"),
    *("$ -", "-", "3%", "TRUE", "37:30", "Total", "#SPILL!", "Notes:", '"', "pay", "---", "é"),
    *("2026-03-01", "01/02/2025", "13/02/2026", "46095", "2026"),
]
TEAMS = ["A", " a ", "B", "C", "", "Total", "Subtotal", "1.0", "Sales", "Slaes", "team", "Łódź"]
# Each person's identifier, as different programs would write it.
SPELLINGS = ["{}", "00{}", "{}.0", "'{}", " {} ", "{},00"]
NOBODY = ["", "N/A", "Total", "Total payroll", "Notes:", "who", "---"]
lines_of_one_person = st.lists(
    st.tuples(
        st.sampled_from(SPELLINGS * 3 + NOBODY[:2]),
        st.sampled_from(TEAMS),
        st.sampled_from(CELLS)
        | st.text(st.characters(exclude_characters=";\r\n\0", codec="utf-8")),
    ),
    max_size=5,
)
BANDS = {"column": "pay", "kind": "bands", "bands": "0, 5, 1000"}
YEARS = {"column": "pay", "kind": "years", "first": "2025", "last": "2026", "has_others": True}
plans = st.fixed_dictionaries(
    {
        "statistics": st.sets(st.sampled_from(StatisticKind), min_size=1)
        .filter(lambda each: each != {"median"})
        .map(sorted),
        "more": st.sampled_from([[], [BANDS], [BANDS | {"has_others": True}], [YEARS]]),
        "with_totals": st.booleans(),
        "impossible": st.sampled_from(["", "B"]),
        "noise": st.sampled_from(["laplace", "gaussian"]),
        "person": st.just("who"),
        "cap": st.integers(1, 3),
        "low": st.sampled_from([-300, 0, 0.9]),
        "high": st.sampled_from([1, 100]),
        "groups": st.just("A,B,1,Sales,Łódź"),
        "decimal": st.sampled_from(["point", "comma"]),
        "percent": st.sampled_from(["shares", "points"]),
        "similar_groups": st.sampled_from(["same", "different"]),
        "similar_people": st.sampled_from(["same", "different"]),
    }
)


def lines_of(who, own):
    return [f"{spelling.format(1001 + who)};{team};{pay}" for spelling, team, pay in own]


@st.composite
def files(draw):
    """People, with totals and remarks among them."""
    people = draw(st.lists(lines_of_one_person, max_size=4))
    extras = draw(st.lists(st.tuples(*map(st.sampled_from, (NOBODY, TEAMS, CELLS))), max_size=3))
    lines = [line for who, own in enumerate([*people, extras], 1) for line in lines_of(who, own)]
    return draw(st.permutations(lines))


def distance(noise, first, second):
    """Exactly: the L1 norm, and the square of the L2."""
    one, other = steps(noise, *first), steps(noise, *second)
    moves = [int(each) for total in one for each in (one[total] - other[total]).flat]
    return sum(map(abs, moves)), sum(each**2 for each in moves)


@settings(max_examples=120)
@given(files(), lines_of_one_person, plans, st.randoms())
def test_no_person_moves_the_totals_by_more_than_is_paid_for(others, own, plan, order):
    noise, lines = noise_for(**plan), list(others)
    for line in lines_of(0, own):
        lines.insert(order.randint(0, len(lines)), line)
    first, second = distance(noise, lines, others)
    is_laplace = plan["noise"] == "laplace"
    assert first <= noise.sensitivity if is_laplace else second <= noise.sensitivity**2


@given(files(), lines_of_one_person, plans, st.integers(0, 700))
def test_no_person_moves_a_medians_scores_or_the_search_for_bounds_by_more(
    others, own, plan, point
):
    noise = noise_for(**plan | {"statistics": ["median"], "noise": "laplace"})
    (median,), both = noise.plan.statistics, [*lines_of(0, own), *others]
    rows = [used(noise, *lines) for lines in (both, others)]
    bins = [private_bounds.steps_in_each_bin(each, "pay") for each in rows]
    assert np.abs(bins[0] - bins[1]).sum() <= noise.sensitivity
    for level in noise.table.levels:
        points = widths = 0
        weights = (medians.weights_on_the_grid(each, median, noise, level) for each in rows)
        for (_, with_them), (_, without) in zip(*weights, strict=True):
            raised = medians.point_scores(with_them) - medians.point_scores(without)
            assert raised.min() >= 0
            one, other = (
                medians.width_scores(each, point, median.half_widths, 2**31)
                for each in (with_them, without)
            )
            points, widths = points + raised.max(), widths + np.abs(one - other).max()
        assert max(points, widths) <= noise.sensitivity


@pytest.mark.parametrize("kind", ["laplace", "gaussian"])
def test_the_maps_of_all_that_a_release_draws_add_up_to_its_charge(kind, monkeypatch):
    measures = [
        {"column": "pay", "statistics": ["mean", "median", "count"], "bounds_from": "private"},
        {"column": "age", "statistics": ["median", "histogram"], "high": 100},
    ]
    noise = noise_for(measures=measures, noise=kind, more=[BANDS], with_totals=True, epsilon=3)
    mapped, drawn, picker = [], Noise.drawn, Noise.picker

    def spy_on_sums(self, kind, scale, secret):
        mapped.append(mapped_epsilon(kind, scale, self.sensitivity, self.plan.delta))
        return drawn(self, kind, scale, secret)

    def spy_on_picks(self, scale, **how):
        mapped.append(mechanisms.picking(scale, **how).map(self.sensitivity))
        return picker(self, scale, **how)

    monkeypatch.setattr(Noise, "drawn", spy_on_sums)
    monkeypatch.setattr(Noise, "picker", spy_on_picks)
    rows = placed([0] * 900, [40] * 900)
    assert measure(
        replace(rows, values=dict.fromkeys(("pay", "age"), rows.values["pay"])), noise
    ).results
    assert len(mapped) == 1 + 1 + 2 * 4 * 2  # Bounds, sums, and two picks at four levels, twice.
    assert 3 * (1 - 1e-9) <= sum(map(Fraction, mapped)) <= noise.cost("", BUDGET).charge.loss == 3


@given(files(), st.tuples(*map(st.sampled_from, (NOBODY, TEAMS, CELLS))), plans, st.randoms())
def test_no_row_moves_the_totals_by_more_than_one_person_may(others, cells, plan, order):
    noise, lines = noise_for(**plan | {"person": ""}), list(others)
    lines.insert(order.randint(0, len(lines)), ";".join(cells))
    first, second = distance(noise, lines, others)
    is_laplace = plan["noise"] == "laplace"
    assert first <= noise.sensitivity if is_laplace else second <= noise.sensitivity**2


@given(files(), plans, st.randoms())
def test_the_order_of_the_rows_changes_no_total(lines, plan, order):
    assert distance(noise_for(**plan), lines, order.sample(lines, len(lines))) == (0, 0)


def test_both_sensitivities_grow_with_the_cap_and_are_reached():
    for kind, norm, power in (("laplace", 0, 1), ("gaussian", 1, 2)):
        noise = noise_for(statistics=FOUR_KINDS, noise=kind, person="who", cap=3)
        moved = distance(noise, ["Ann;A;100", "ANN ;A;100"] * 4, [])[norm]
        assert moved == pytest.approx(noise.sensitivity**power)
        assert noise.scale == pytest.approx(3 * noise_for(statistics=FOUR_KINDS, noise=kind).scale)


def test_the_cap_is_across_groups_and_a_row_with_no_person_is_left_out():
    noise = noise_for(statistics=["count"], person="who", cap=2)
    lines = "Ann;A;1", "Ann;B;1", "Ann;B;1", "Ann;C;1", ";A;1", "N/A;A;1"
    assert true_totals(noise, *lines)[0] == pytest.approx([2 / 3, 4 / 3])


def test_the_cap_invents_no_collapse_at_the_end_of_a_sorted_file():
    noise = noise_for(statistics=["count"], person="who", groups="Jan,Dec")
    lines = [f"p{who};{month};1" for month in ("Jan", "Dec") for who in range(40)]
    assert true_totals(noise, *lines)[0] == [20, 20]


@pytest.mark.parametrize(
    "intruder",
    [
        "x;C;1.234,56",
        "x;C;word",
        b"J\xfcrg;C;1",
        'x;C; "1"',
        "x;C",
        "Total;Café;9",
        "Subtotal;B;9",
        "who;team;pay",
    ],
)
def test_one_row_does_not_change_how_the_others_are_read(intruder):
    noise = noise_for(statistics=FOUR_KINDS, groups="Café,B", high=5000)
    others = ["a;Café;1,234", "b;B;2,000", "c;B;2.5"]
    assert distance(noise, others, [intruder, *others]) == (0, 0)
    above_the_low_bound = np.multiply(true_totals(noise, *others)[0][::3], 5000)
    assert above_the_low_bound == pytest.approx([1234, 2002.5], abs=0.01)


def test_a_mean_a_sum_a_count_and_a_share_each_get_the_whole_epsilon():
    noise = noise_for(statistics=["mean", "sum", "count", "share"], low=20, high=220, epsilon=0.5)
    assert noise.scale_of(only_query(noise)) == pytest.approx(1 / 0.5)


@pytest.mark.parametrize("kind", ["laplace", "gaussian"])
@pytest.mark.parametrize("epsilon", [0.001, 0.1, 0.7, 3, 50])
def test_the_charge_is_what_the_privacy_map_gives(kind, epsilon):
    noise = noise_for(noise=kind, epsilon=epsilon, person="who", cap=7)
    charge = noise.cost("", BUDGET).charge
    mapped = Fraction(mapped_epsilon(kind, noise.scale, noise.sensitivity, noise.plan.delta))
    assert mapped <= charge.loss == exact(epsilon) <= mapped * (1 + 1e-11)
    assert charge.delta == (Fraction("1e-7") if kind == "gaussian" else 0)


def test_gaussian_noise_is_a_little_more_than_the_exact_figure():
    noise = noise_for(statistics=["count"], noise="gaussian")
    least = calibrate_noise(epsilon=1, delta=1e-7)
    assert least < noise.scale_of(only_query(noise)) < 1.1 * least


def test_a_renyi_filter_charges_rho_and_gives_no_credit_for_continuous_laplace():
    budget = opened(10, rule="renyi").budget
    order, gaussian = budget.rule.order, noise_for(statistics=["count"], noise="gaussian")
    rho = 0.5 / gaussian.scale_of(only_query(gaussian)) ** 2
    assert order * rho <= gaussian.cost("", budget).charge.loss <= order * rho * (1 + 1e-9)
    assert noise_for().cost("", budget).charge.loss >= PureDP(1).renyi_at(order)


def test_no_seed_repeats_the_noise():
    def figures():
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        return released(noise_for(statistics=["sum"], low=-100, groups="A,B,C,D,E,F"), "a;A;1")

    assert figures() != figures()


@pytest.mark.parametrize(
    ("kind", "mean_size"), [("laplace", 1), ("gaussian", math.sqrt(2 / math.pi))]
)
def test_the_noise_has_the_stated_scale(kind, mean_size):
    noise = noise_for(statistics=["sum"], noise=kind, groups=",".join(map(str, range(10_000))))
    total = only_query(noise)
    drawn = noise.added_to({total: np.zeros((10_000, 1), int)})[total] / noise.scale_of(total)
    # Seven standard errors: this fails by chance less than once in a billion runs.
    assert abs(drawn).mean() == pytest.approx(mean_size, abs=0.07)
    assert drawn.mean() == pytest.approx(0, abs=0.1)


def test_a_stray_quotation_mark_cannot_silently_swallow_other_people():
    data = b'who,note\na,"tall\nb,\nc,6\'2"\n'
    with pytest.raises(OpenQuestionError, match="join lines of row 2"):
        Reading(data, {}, Contents.PEOPLE).require_layout()
    assert len(Reading(data, {"line_breaks": "end-rows"}).records) == 3


@pytest.mark.parametrize(
    ("text", "answers", "count"),
    [
        ("team,who,pay\nA,Ann,1\nA,Subtotal,1\nA,Bo,2", {}, 2),
        ("rating,pay\nGood,1\nAverage,1", {}, 2),
        ("team,pay\nA,1\nA,2\n,99", {"last_row": "leave-out"}, 2),
        ("name,\n" + "Ann\n" * 30 + "Bob,on leave\n" + "Cy\n" * 30, {}, 61),
    ],
)
def test_totals_are_left_out_and_people_are_not(text, answers, count):
    assert len(Reading(text.encode(), answers, Contents.PEOPLE).records) == count
