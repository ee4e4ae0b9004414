import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.accounting import Gaussian, PureDP
from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.totals import lifetime, tight_total
from tests.ledger.books import opened, plan, spend, void

GAUSSIAN = {"kind": "queries", "noise": "gaussian"}


def with_the_worked_year(book):
    for count, epsilon in ((52, 0.1), (12, 0.25), (4, 0.5)):
        book = spend(book, epsilon, kind="queries", noise="laplace", count=count)
    return book


def test_the_worked_year_added_up_and_tight():
    book = with_the_worked_year(opened(11, delta=1e-6))
    assert book.spent.on().loss == Fraction("10.2")
    assert float(tight_total(book).epsilon) == pytest.approx(6.57, abs=0.015)


def test_the_worked_year_under_a_filter():
    book = with_the_worked_year(opened(8, delta=1e-6, rule="renyi", delta_set_aside=0))
    assert book.budget.rule.order == 4.42
    assert book.budget.rule.written(book.spent.on().loss) == "81.39%"


@given(st.floats(0.05, 500), st.sampled_from([1e-12, 1e-5, 0.01]), st.integers(0, 90))
def test_a_filters_whole_allowance_converts_to_at_most_its_budget(epsilon, delta, set_aside):
    rule = opened(epsilon, delta=delta, rule="renyi", delta_set_aside=set_aside).budget.rule
    order, kept = rule.order, delta - float(rule.allowance.delta)
    converted = rule.allowance.loss + math.log(1 - 1 / order) - math.log(kept * order) / (order - 1)
    assert epsilon * 0.999 < converted <= epsilon


def test_a_filter_filled_with_gaussian_noise_keeps_its_promise():
    book = opened(3, rule="renyi")
    fit = int(book.left().loss / Fraction(book.budget.rule.order / 2 / 20**2))
    full = spend(book, count=fit, noise_multiplier=20, **GAUSSIAN)
    assert full.spent.on().delta == 0
    assert 2.7 < (Gaussian(20) * fit).epsilon_at(1e-5) <= 3
    with pytest.raises(OverBudgetError, match=r"shortfall .*%"):
        spend(full, count=1, noise_multiplier=20, **GAUSSIAN)


def test_under_a_filter_a_stated_delta_comes_from_the_share_set_aside():
    book = spend(opened(8, rule="renyi"), 0.5, delta=1e-6)
    assert float(book.spent.on().loss) == pytest.approx(
        PureDP(0.5).renyi_at(book.budget.rule.order)
    )
    with pytest.raises(OverBudgetError, match="remaining δ = 0,"):
        spend(book, 0.5, delta=1e-9)


def test_a_budget_too_small_for_a_filter_is_refused():
    with pytest.raises(InputError, match="Use addition"):
        opened(0.001, delta=1e-12, rule="renyi")


def test_a_training_run_fixes_a_hundredth_of_the_budgets_delta_unless_told():
    assert spend(opened(9), kind="training").spent.on().delta == Fraction(1, 10**7)
    told = spend(opened(9), kind="training", delta=1e-5).spent.on()
    assert 2.382 <= told.loss <= 2.39
    assert told.delta == Fraction(1, 10**5)


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"delta": 0}, "opened with δ = 0"), ({"unit": "household"}, "households")],
)
def test_a_training_run_that_cannot_be_priced_says_why(values, cause):
    with pytest.raises(InputError, match=cause):
        spend(opened(9, **values), kind="training")


def test_the_tight_total_is_that_of_the_costliest_groups_live_spends():
    book = spend(opened(20, groups=("A", "B")), 0.1, kind="queries", count=50)
    book = spend(book, 0.1, kind="queries", count=50, group="A")
    book = plan(void(spend(spend(book, 1, group="B"), 5), 4), 2)
    assert float(tight_total(book).epsilon) == (PureDP(0.1) * 100).epsilon_at(1e-5)


def test_too_many_kinds_of_spend_give_an_upper_bound():
    book = opened(50)
    for step in range(300):
        book = spend(book, round(0.05 + step / 10**5, 5))
    total = tight_total(book)
    least, most = ((PureDP(each) * 300).epsilon_at(1e-5) for each in (0.0514, 0.0541))
    assert not total.is_tight
    assert least < total.epsilon < most


def test_a_lifetime_counts_what_was_added_and_the_whole_of_a_filter():
    added, filtered = spend(opened(10), 4), spend(opened(8, rule="renyi"), 0.1)
    unused, records = opened(5, rule="renyi"), spend(opened(3, unit="record"), 3)
    total = lifetime(added, [added, filtered, unused, records])
    assert (total.total.loss, total.total.delta) == (12, Fraction(1, 10**5))
    assert total.left_out == (records,)
    assert total.is_guaranteed


def test_an_exceeded_filter_counts_for_more_and_guarantees_nothing():
    book = spend(opened(1, rule="renyi"), 3, already_happened=True)
    assert lifetime(book, [book]).total.loss >= 3
    assert not lifetime(book, [book]).is_guaranteed


@pytest.mark.parametrize("typed", ["0.30000000000000000001", "1e-400", "1e-" + "9" * 30])
def test_digits_that_would_be_lost_are_refused(typed):
    with pytest.raises(InputError, match="too many digits"):
        Request.fields()["epsilon"].read(typed)
