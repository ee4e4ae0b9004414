"""Rehearsed errors, their causes, and the fixes."""

import numpy as np
import pandas as pd
import pytest

from epsilon_desk.foundation.findings import Status
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.fingerprint import fingerprint
from epsilon_desk.release.measurement import answers, measure
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.rehearsal import explanation
from epsilon_desk.release.rehearsal.demands import GoodEnough, HidingRule
from epsilon_desk.release.rehearsal.errors import Cause
from epsilon_desk.release.rehearsal.fixes import epsilon_stops
from epsilon_desk.release.rehearsal.rehearser import Rehearser
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.release.rehearsal.study import Study, StudyInputs
from epsilon_desk.release.statistics import StatisticKind
from tests.ledger.books import opened
from tests.release.making import BUDGET, SeededNoise, draft_for, records_of

RANDOM = np.random.default_rng(0)
# In team B everyone has four rows, and a tenth of all pay is above 100.
STAFF = pd.DataFrame(
    {
        "who": [*range(1000, 1400), *np.repeat(range(100), 4)],
        "team": ["A"] * 400 + ["B"] * 400,
        "pay": np.rint(RANDOM.lognormal(4, 0.45, 800)),
    }
)
MONTHS = {
    "by": "",
    "more": [{"column": "team", "kind": "months", "first": "2026-01", "last": "2026-12"}],
}


def records(table=STAFF):
    return records_of(*(";".join(map(str, row)) for row in table.itertuples(index=False)))


def rehearser(table=STAFF, **choices):
    plan = draft_for(**choices).plan(BUDGET)
    return Rehearser(PlacedRows.of(records(table), plan), plan)


def assessed(table=STAFF, **choices):
    own = rehearser(table, **choices)
    return Assessment(own.at(own.plan.epsilon), GoodEnough())


def fixes(table, good, budget=100, **choices):
    own = rehearser(table, **choices)
    study = Study(records(table), own.rows, own.plan)
    asked = StudyInputs(draft_for(**choices), opened(budget), good, HidingRule())
    study.find_fixes(asked, lambda _: None)
    return study.fixes(asked)


@pytest.mark.parametrize("kind", StatisticKind)
@pytest.mark.parametrize("with_totals", [False, True])
def test_a_rehearsal_estimates_just_what_a_release_publishes(kind, with_totals):
    own = rehearser(statistics=[kind], with_totals=with_totals, person="who", cap=2)
    noise, (statistic,) = SeededNoise(own.plan), own.plan.statistics
    noisy = answers(own.rows.used(2), noise)[statistic.query]
    figures = statistic.figures(noisy, noise)
    rounding = (figures.high - figures.low) / 100 if kind in ("mean", "share") else 0
    assert (abs(statistic.estimates(noisy, noise) - figures.value) <= rounding).all()


@pytest.mark.parametrize(
    "choices",
    [
        {"statistics": ["count", "sum", "mean", "share"], "with_totals": True, "gap": "g0"},
        {"statistics": ["histogram"], "noise": "gaussian", "high": 200},
        {"statistics": ["median"], "interval_share": 0, "epsilon": 0.3},
        {"statistics": ["mean", "count"], "person": "who", "cap": 2, "high": 200},
    ],
    ids=["totals and gaps", "gaussian", "median", "cap"],
)
def test_rehearsed_errors_match_those_of_real_releases(choices):
    # OpenDP takes no seed, so there are enough figures for a quarter to be over six deviations.
    table = STAFF.iloc[np.tile(range(800), 8)].assign(
        team=[f"g{each}" for each in np.repeat(range(40), 160)], who=np.arange(6400) // 3
    )
    own = rehearser(table, groups=",".join(table.team.unique()), **choices)
    real = [measure(own.rows, Noise(own.plan)).tables() for _ in range(40)]
    for errors in own.at(own.plan.epsilon).tables:
        if errors.subject.is_gap:  # All share one reference's noise, which 40 runs cannot pin down.
            continue
        published = [[each.value for each in run[errors.subject]] for run in real]
        misses = np.array(published) - errors.truth[errors.is_figure]
        assert np.sqrt(np.mean(misses**2)) == pytest.approx(errors.rms, rel=0.25)
        assert 0.88 < np.mean(abs(misses) <= errors.margin[errors.is_figure] + 1e-9) < 0.99


def test_the_error_is_split_as_pandas_splits_it():
    found = assessed(statistics=["sum", "median"], person="who", cap=2)
    total, median = found.rehearsal.tables
    weight = np.minimum(1, 2 / STAFF.groupby("who").pay.transform("size"))
    truth, capped, bounded = (
        each.groupby(STAFF.team).sum()
        for each in (STAFF.pay, weight * STAFF.pay, weight * STAFF.pay.clip(0, 100))
    )
    assert total.truth.ravel() == pytest.approx(truth)
    assert total.rms_from[Cause.CAP] == pytest.approx(np.sqrt(((capped - truth) ** 2).mean()))
    assert total.rms_from[Cause.BOUNDS] == pytest.approx(np.sqrt(((bounded - capped) ** 2).mean()))
    # Laplace's deviation, for half of ε = 1.
    assert total.rms_from[Cause.NOISE] == pytest.approx(2**0.5 * 2 * 100 / 0.5, rel=0.2)
    assert median.truth.ravel() == pytest.approx(STAFF.groupby("team").pay.median())
    assert (found.rehearsal.rows, found.rehearsal.rows_counted) == (800, 600)


def test_a_cap_that_bends_a_comparison_is_named_and_never_green():
    found = assessed(statistics=["count"], person="who", cap=2)
    assert list(explanation.cautions(found)) == [
        "The cap of 2 rows for each “who” removes 25% of the rows.",
        "The cap distorts comparisons by “team”: the count is 50% too small for “B”, but "
        "unchanged for “A”.",
    ]
    lenient = Assessment(found.rehearsal, GoodEnough(within=60))
    assert (lenient.usable, explanation.verdict(lenient).status) == (2, Status.MARGINAL)
    sound = explanation.verdict(assessed(statistics=["count"], person="who", cap=4))
    assert (sound.status, sound.sentence) == (
        Status.PASS,
        "At ε = 1, 2 of your 2 figures would be within 10%.",
    )


def test_bounds_that_bend_a_gap_are_named():
    table = STAFF.assign(pay=STAFF.pay * np.where(STAFF.team == "A", 1.5, 1))
    found, means = assessed(table, gap="A"), table.groupby("team").pay.mean()
    distortion, gap = explanation.cautions(found)
    assert distortion.startswith("The bounds distort comparisons by “team”: the mean is")
    assert f"for “B” is truly {100 * (1 - means.B / means.A):.1f}%, but would" in gap
    assert not any("%" in each for each in explanation.cautions(found, with_sizes=False))


def test_a_cap_can_bend_one_bin_and_bends_nothing_that_it_scales_alike():
    # Those with two rows are paid well in one team, and badly in the other.
    pay = [90] * 100 + [10] * 100 + [90] * 100 + [10] * 100
    who = [*np.repeat(range(50), 2), *range(100, 300), *np.repeat(range(300, 350), 2)]
    table = pd.DataFrame({"who": who, "team": ["A"] * 200 + ["B"] * 200, "pay": pay})
    assert assessed(table, statistics=["histogram"], person="who").distortions[0].bin
    signed = table.assign(who=np.arange(400) // 2, pay=[50] * 200 + [-50] * 200)
    assert not assessed(signed, statistics=["sum"], low=-100, person="who").distortions


def test_rows_that_name_nobody_and_huge_values_are_told_as_they_are():
    table = STAFF.assign(who=[""] * 200 + list(range(600)), pay=[50] * 799 + [1e200])
    found = assessed(table, person="who")
    assert next(explanation.cautions(found)) == "25% of the rows have no “who”, and are left out."
    assert found.rehearsal.capped_share == 0
    assert np.isfinite(found.rehearsal.tables[0].rms)


def test_above_her_limit_the_only_fix_is_to_come_down():
    choices = {"statistics": ["count"], "person": "who", "epsilon": 3}
    (fix,) = fixes(STAFF, GoodEnough(epsilon_limit=0.1), **choices)
    assert fix.candidate.changes == {"epsilon": 0.1}
    (fix,) = fixes(STAFF, GoodEnough(), 0.005, statistics=["count"], epsilon=0.01)
    assert fix.candidate.changes == {"epsilon": 0.005}


def test_a_search_for_bounds_that_fails_counts_against_every_figure():
    found = assessed(STAFF[:20], bounds_from="private")
    assert (found.usable, found.rehearsal.failed_runs) == (0, 200)


@pytest.mark.parametrize(
    ("table", "choices", "label"),
    [
        (STAFF, {"statistics": ["count"], "person": "who"}, "Set the cap to 4 rows"),
        (STAFF, {"high": 5000}, "Bound “pay” by "),
        (
            STAFF.assign(team=["A"] * 760 + ["B"] * 20 + ["C"] * 20),
            {"statistics": ["count"], "groups": "A,B,C"},
            "Merge “B” and “C” into “Everyone else”",
        ),
        (
            STAFF[:240].assign(team=[f"2026-{1 + each % 12:02}-15" for each in range(240)]),
            {"statistics": ["count"], "impossible": "2026-02", **MONTHS},
            "Use quarters instead of months",
        ),
        (
            STAFF.assign(team=[10] * 390 + [20] * 10 + [30] * 400),
            {
                "statistics": ["count"],
                "by": "",
                "more": [{"column": "team", "kind": "bands", "bands": "0, 20, 30"}],
            },
            "Merge “0 to under 20” and “20 to under 30”",
        ),
    ],
    ids=["cap", "bounds", "groups", "quarters", "bands"],
)
def test_a_fix_has_the_effect_that_it_states(table, choices, label):
    fix = fixes(table, GoodEnough(), **choices)[0]
    assert fix.candidate.label.startswith(label)
    plan = draft_for(**choices).edited(fix.candidate.changes).plan(BUDGET)
    after = Assessment(Rehearser(PlacedRows.of(records(table), plan), plan).at(1), GoodEnough())
    assert (after.usable, after.figures) == (fix.after.usable, fix.after.figures)
    assert after.is_good_enough
    assert not assessed(table, **choices).is_good_enough


@pytest.mark.parametrize(
    ("limit", "budget", "is_offered"), [(1, 9, True), (0.05, 9, False), (1, 0.05, False)]
)
def test_the_smallest_epsilon_is_within_her_limit_and_her_budget(limit, budget, is_offered):
    choices = {"statistics": ["count"], "epsilon": 0.01}
    offered = fixes(STAFF, GoodEnough(epsilon_limit=limit), budget, **choices)
    own = rehearser(**choices)
    good = [
        each for each in epsilon_stops() if Assessment(own.at(each), GoodEnough()).is_good_enough
    ]
    assert [each.candidate.changes for each in offered] == [
        {"epsilon": good[0] if is_offered else 0.05}
    ]
    assert offered[0].after.is_good_enough == is_offered


def test_a_fingerprint_ignores_the_order_of_rows_and_notices_a_cell():
    assert (
        fingerprint(records())
        == fingerprint(records(STAFF[::-1]))
        != fingerprint(records(STAFF[1:]))
    )
