"""Where the ledger rounds or assumes, it must err toward more privacy loss."""

import math
from datetime import timedelta
from fractions import Fraction
from types import SimpleNamespace

import pytest

from epsilon_desk.accounting import ApproxDP, Laplace, PureDP, epsilon_from_renyi
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger import rules, totals
from epsilon_desk.ledger.admission import Fit
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.rules import Addition, Charge, RenyiFilter, in_full
from epsilon_desk.ledger.totals import TightTotal, guaranteed, lifetime, tight_total
from tests.ledger.books import TODAY, carry_out, opened, plan, spend, terms, void

THIRD = Fraction(1, 3)
WHOLE = Charge(Fraction(1))


@pytest.mark.parametrize(
    ("rule", "spent", "left"),
    [
        (Addition(WHOLE), "ε = 0.3333334", "ε = 0.3333333"),
        (RenyiFilter(WHOLE, 2), "33.34%", "33.33%"),
    ],
)
def test_what_is_spent_is_written_up_and_what_is_left_down(rule, spent, left):
    assert (rule.written(THIRD), rule.written(THIRD, is_left=True)) == (spent, left)
    assert Fit(rule, Charge(THIRD), Charge(2 * THIRD)).left_afterwards == left
    assert in_full(THIRD) == "0.3333334"


def test_a_refusal_does_not_flatter_what_remains():
    fit = Fit(Addition(WHOLE), Charge(2 * THIRD, 2 * THIRD), Charge(THIRD, THIRD))
    assert fit.refusal == (
        "Requested ε = 0.6666667, remaining ε = 0.3333333, shortfall ε = 0.3333334. "
        "Requested δ = 0.6666667, remaining δ = 0.3333333, shortfall δ = 0.3333334."
    )


@pytest.mark.parametrize("epsilon", [0.1, 0.3, 0.7])
def test_a_filter_charges_no_less_than_the_loss(epsilon):
    charge = RenyiFilter(WHOLE, 3).charge_for_noise(Laplace(epsilon), Charge())
    assert charge.loss >= Fraction(Laplace(epsilon).renyi_at(3))


def test_a_filter_refuses_what_has_no_finite_loss():
    with pytest.raises(InputError, match="no finite cost"):
        RenyiFilter(WHOLE, 3).charge_for_noise(ApproxDP(1, 1e-6), Charge())


def test_a_filter_is_confirmed_by_the_accountant_within_its_delta(monkeypatch):
    asked, confirmed = terms(2, rule="renyi", delta=1.23456789012345e-6), []

    def convert(loss, *, order, delta):
        confirmed.append(delta)
        return epsilon_from_renyi(loss, order=order, delta=delta)

    monkeypatch.setattr(rules, "epsilon_from_renyi", convert)
    rule = RenyiFilter.best_for(asked)
    assert Fraction(confirmed[0]) + rule.allowance.delta <= Fraction(asked.delta)
    monkeypatch.setattr(rules, "epsilon_from_renyi", lambda *_, **__: 2.001)
    with pytest.raises(InputError, match="Use addition"):
        RenyiFilter.best_for(asked)


@pytest.mark.parametrize(
    ("values", "mechanism", "words"),
    [
        ({"noise": "laplace"}, PureDP(0.1), "ε = 0.1"),
        ({"noise": "gaussian"}, PureDP(0.1), "ε = 0.1"),
        (
            {"kind": "queries", "noise": "laplace"},
            Laplace(0.1) * 12,
            "12 queries at ε = 0.1 each, with Laplace noise",
        ),
        (
            {"kind": "queries", "noise": "laplace", "delta": 1e-9},
            ApproxDP(0.1, 1e-9) * 12,
            "12 queries at ε = 0.1, δ = 1e-9 each",
        ),
    ],
)
def test_only_queries_with_no_delta_get_credit_for_their_noise(values, mechanism, words):
    cost = cost_of(Request(epsilon=0.1, **values), opened().budget)
    assert (cost.mechanism, cost.description) == (mechanism * 1, words)


def test_a_request_with_no_epsilon_has_no_price():
    with pytest.raises(InputError, match="Enter the ε"):
        cost_of(Request(), opened().budget)


def test_only_a_plan_is_carried_out_and_it_is_marked_only_if_it_no_longer_fits():
    with pytest.raises(InputError, match="Entry 1 is not a plan"):
        carry_out(spend(opened(1), 0.1), 1)
    planned = plan(opened(1), 0.6)
    assert not carry_out(planned, 1).entries[-1].is_over_budget
    overtaken = spend(planned, 0.6, already_happened=True)
    assert carry_out(overtaken, 1, already_happened=True).entries[-1].is_over_budget


def test_a_colleague_may_be_one_day_ahead():
    book = opened(1)
    tomorrow = book.budget.stamp.day + timedelta(days=1)
    assert spend(book, 0.1, day=tomorrow).entries[0].day == tomorrow


def test_an_entry_is_found_by_its_request_id():
    book = spend(spend(opened(1), 0.1), 0.2)
    assert [book.entry_with(each.stamp.id) for each in book.entries] == list(book.entries)


def test_a_day_counts_while_any_groups_spend_on_it_does():
    book = spend(spend(opened(1, groups=("A", "B")), 0.1, group="A"), 0.2, group="B")
    assert [day for day, _ in void(book, 1).days("spent")] == [TODAY]


@pytest.mark.parametrize(
    ("values", "delta", "expected"),
    [
        ({}, 1e-5, TightTotal(Fraction("0.1"), is_tight=False)),
        ({"delta": 0}, 0, TightTotal(Fraction("0.1"), is_tight=True)),
        ({}, 2e-5, None),
        ({"rule": "renyi"}, 0, None),
    ],
)
def test_past_the_accountant_only_a_valid_sum_stands_in(values, delta, expected, monkeypatch):
    monkeypatch.setattr(totals, "_epsilon", lambda *_: (math.inf, False))
    book = spend(plan(opened(5, **values), 0.3), 0.1, delta=delta, already_happened=True)
    assert tight_total(book) == expected


@pytest.mark.parametrize(
    ("are_tight", "are_rounded", "expected"),
    [
        ([True, True], [False, False, False], True),
        ([True, False], [False, False, False], False),
        ([True, True], [False, True, False], False),
        ([True, True], [True, False, False], False),
    ],
)
def test_a_total_is_tight_only_if_every_part_is(are_tight, are_rounded, expected, monkeypatch):
    tight, rounded = iter(are_tight), iter(are_rounded)
    monkeypatch.setattr(totals, "_epsilon", lambda *_: (0.1, next(tight)))
    monkeypatch.setattr(totals, "composed_coarsely", lambda _: (SimpleNamespace(), next(rounded)))
    book = spend(spend(opened(1, groups=("A", "B")), 0.1, group="A"), 0.1, group="B")
    assert tight_total(book).is_tight is expected


def test_a_lifetime_counts_no_plan_and_only_an_exceeded_filter_voids_it():
    added = spend(plan(opened(1), 0.5), 2, already_happened=True)
    filtered = spend(opened(1, rule="renyi", name="B"), 9, already_happened=True)
    assert guaranteed(added).loss == 2
    assert lifetime(added, [added]).is_guaranteed
    assert not lifetime(added, [added, filtered]).is_guaranteed
