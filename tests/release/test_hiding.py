"""Hidden cells, and what can be worked out from the totals."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.rehearsal import attack, hiding
from epsilon_desk.release.rehearsal.comparison import Comparison
from epsilon_desk.release.rehearsal.demands import GoodEnough, HidingRule
from epsilon_desk.release.rehearsal.rehearser import Rehearser
from epsilon_desk.release.rehearsal.result import Assessment
from tests.release.making import BUDGET, placed


def compared(counts, *, with_totals=True, epsilon=1, **rule):
    counts = np.array(counts)
    groupings = [
        {"column": name, "groups": ",".join(f"{name}{at}" for at in range(size))}
        for name, size in zip("abc", counts.shape, strict=False)
    ]
    measures = [{"statistics": ["count"]}]
    draft = Draft.checked(
        {"measures": measures, "groupings": groupings, "with_totals": with_totals}
    )
    cells = np.repeat(range(counts.size), counts.ravel())
    rehearsal = Rehearser(placed(cells, cells), draft.plan(BUDGET)).at(epsilon)
    return Comparison(
        Assessment(rehearsal, GoodEnough()), hiding.hide(rehearsal, HidingRule(**rule))
    )


def pinned(counts, is_hidden, slack=0, *, with_totals=False):
    """The plain way: each hidden cell's least and greatest value, with every cell an unknown."""
    places = list(np.ndindex(counts.shape))
    figures = np.array(
        [
            [
                all(
                    own in (at, size)
                    for own, at, size in zip(figure, cell, counts.shape, strict=True)
                )
                for cell in places
            ]
            for figure in product(*(range(size + 1) for size in counts.shape))
        ],
        float,
    )
    shown = (figures @ counts.ravel())[~is_hidden]
    shown, slack = (5 * np.rint(shown / 5), np.where(shown, slack, 0)) if slack else (shown, 0)
    limits = (
        np.vstack([figures[~is_hidden], -figures[~is_hidden]]),
        np.r_[shown + slack, slack - shown],
    )

    def is_pinned(cell):
        low, high = (linprog(sign * cell, *limits).fun for sign in (1, -1))
        return high is not None and np.ceil(low - 1e-6) == np.floor(1e-6 - high)

    return sum(is_pinned(each) for each in figures[is_hidden] if with_totals or each.sum() == 1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("near", [1400, 8], ids=["whole", "in parts"])
def test_the_attack_finds_what_the_plain_way_does_and_further_cells_stop_it(
    seed, near, monkeypatch
):
    monkeypatch.setattr(attack, "_MOST_NEAR", near)
    random = np.random.default_rng(seed)
    counts = random.poisson(random.lognormal(2.2, 1.1, [(5, 4), (3, 3, 4)][seed % 2]))
    found = compared(counts).hiding
    assert found.hidden_cells == np.count_nonzero((counts > 0) & (counts < 10))
    assert found.worked_out == pinned(counts, found.is_hidden)
    assert pinned(counts, found.is_hidden | found.is_further, with_totals=True) == 0
    rounded = compared(counts, round_to_5=True).hiding
    assert rounded.worked_out == pinned(counts, rounded.is_hidden, slack=2)


def test_a_case_is_traced_in_words():
    found = compared([[3, 20, 31], [40, 50, 60], [70, 80, 90]])
    assert (found.hiding.worked_out, found.hiding.further) == (1, 3)
    assert found.traced == (
        "“a0, b0” is hidden. But “any a, b0” shows 113, and the other figures in that total show "
        "40 and 70. So the hidden count is 3."
    )


def test_a_cell_can_be_exposed_though_no_total_lacks_it_alone():
    found = compared([[1, 2, 3, 20], [4, 5, 20, 20], [20, 20, 6, 7], [20, 20, 8, 9]])
    assert (found.hiding.hidden_cells, found.hiding.worked_out) == (9, 1)
    assert found.traced.startswith("“a0, b2” is hidden. But take")
    assert found.traced.endswith("can only be 3.")


def test_a_hidden_total_is_protected_too():
    found = compared([[2, 2], [8, 8], [20, 20]])
    assert (found.hiding.exposed, found.hiding.exposed_totals) == (0, 1)
    assert found.hiding.further
    assert found.traced.endswith("So the hidden count is 4.")


def test_either_method_can_serve_a_table_better():
    counts = [[3, 20, 31], [40, 50, 60], [70, 80, 90]]
    assert compared(counts, epsilon=0.1).conclusion.startswith("Hiding serves this table better")
    assert compared(counts, epsilon=3).conclusion.startswith("Noise serves this table better")
    assert "With no totals, none can" in compared(counts, with_totals=False).about_the_attack


def test_past_the_limit_a_sample_is_examined_and_it_says_so(monkeypatch):
    monkeypatch.setattr(hiding, "MOST_ATTACKED", 5)
    monkeypatch.setattr(hiding, "SAMPLE", 4)
    found = compared(np.where(np.eye(8), 3, 30))
    assert "In a random sample of 4, 4 can be worked out" in found.about_the_attack
    assert found.side_by_side()[3][2] == "About 8"
