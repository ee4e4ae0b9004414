import contextlib
from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.foundation.errors import EpsilonDeskError, InputError, OverBudgetError
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.model import shares_by_team
from epsilon_desk.ledger.rules import Charge
from tests.ledger.books import YEAR, carry_out, opened, plan, spend, terms, void

GROUPS = ("North", "South", "West")


def test_ten_spends_of_a_tenth_fill_a_budget_of_one_exactly():
    book = opened(1)
    for _ in range(10):
        book = spend(book, 0.1)
    assert book.left().loss == 0
    assert not book.is_exceeded
    with pytest.raises(OverBudgetError):
        spend(book, 1e-9)


def test_a_refusal_gives_requested_remaining_and_shortfall():
    with pytest.raises(
        OverBudgetError, match=r"Requested ε = 0.4, remaining ε = 0.3, shortfall ε = 0.1"
    ):
        spend(spend(opened(1), 0.7), 0.4)


def test_delta_adds_up_and_is_enforced():
    book = spend(spend(opened(10), 1), 1, delta=6e-6)
    assert book.spent.on() == Charge(2, Fraction(6, 10**6))
    with pytest.raises(OverBudgetError, match=r"remaining δ = 0.000004, shortfall δ = 0.000001"):
        spend(book, 0.1, delta=5e-6)


def test_a_plan_holds_its_place_until_it_is_carried_out_once():
    book = plan(opened(1), 0.8)
    with pytest.raises(OverBudgetError):
        spend(book, 0.3)
    book = carry_out(book, 1)
    assert book.spent.on() == book.taken.on() == Charge(Fraction("0.8"))
    with pytest.raises(InputError, match="carried out by entry 2"):
        carry_out(book, 1)


def test_only_what_has_happened_can_be_recorded_over_budget():
    book = spend(opened(1), 1.5, already_happened=True)
    assert book.is_exceeded
    assert book.entry(1).is_over_budget
    with pytest.raises(OverBudgetError, match=r"remaining ε = 0, shortfall ε = 0.6"):
        plan(book, 0.1)
    assert not void(book, 1).is_exceeded


def test_a_budget_exceeded_in_delta_admits_not_even_a_bare_epsilon():
    with pytest.raises(OverBudgetError, match="shortfall δ"):
        spend(spend(opened(10), 1, delta=1e-3, already_happened=True), 0.1)


def test_an_overspend_can_take_a_plans_place():
    book = spend(plan(opened(1), 0.8), 0.5, already_happened=True)
    assert book.is_overcommitted
    assert not book.entry(2).is_over_budget
    assert not book.is_exceeded
    with pytest.raises(OverBudgetError, match=r"shortfall ε = 0.3"):
        carry_out(book, 1)
    assert carry_out(book, 1, already_happened=True).is_exceeded


def test_the_total_is_the_shared_entries_plus_the_costliest_group():
    book = spend(opened(3, groups=GROUPS), 1)
    book = spend(spend(book, 2, group="north"), 1.5, group="South")
    assert book.spent.on().loss == 3
    assert [book.left(each).loss for each in GROUPS] == [0, Fraction("0.5"), 2]
    with pytest.raises(OverBudgetError):
        spend(book, 0.1)
    with pytest.raises(InputError, match="no group “East”"):
        spend(book, 0.1, group="East")


def test_a_void_is_a_further_entry():
    book = void(spend(opened(1), 1), 1)
    assert [book.standing_of(each) for each in book.entries] == ["voided", "void"]
    assert book.left().loss == 1
    for number, cause in ((1, "was voided by entry 2"), (2, "itself a void"), (0, "no entry 0")):
        with pytest.raises(InputError, match=cause):
            void(book, number)


def test_a_void_needs_a_reason_and_cannot_undo_a_release():
    with pytest.raises(InputError, match="“Reason” cannot be empty"):
        void(spend(opened(), 1), 1, " ")
    with pytest.raises(InputError, match="cannot be voided"):
        void(spend(opened(), 1, is_release=True), 1)


@pytest.mark.parametrize(
    ("day", "cause"),
    [(date(2025, 12, 31), "outside the budget's period"), (date(2026, 9, 1), "still to come")],
)
def test_a_spend_is_dated_in_the_period_and_not_ahead(day, cause):
    with pytest.raises(InputError, match=cause):
        spend(opened(**YEAR), 0.1, day=day)


def test_a_full_budget_says_so_but_still_takes_a_void(monkeypatch):
    book = spend(opened(), 0.1)
    monkeypatch.setattr(admission, "MOST_ENTRIES", 1)
    with pytest.raises(InputError, match="at most 1 entries"):
        spend(book, 0.1)
    assert len(void(book, 1).entries) == 2


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"groups": ["A", "a "]}, "listed twice"),
        ({"groups": ["A"]}, "from 2 to 30"),
        ({"groups": ["A", "everyone"]}, "always on offer"),
        ({"rule": "renyi", "delta": 0}, "needs a δ above 0"),
        ({"starts_on": "2026-02-01", "ends_on": "2026-01-01"}, "before the first"),
    ],
)
def test_terms_that_make_no_sense_are_refused(values, cause):
    with pytest.raises(InputError, match=cause):
        terms(**values)


def test_a_team_is_one_team_however_it_is_spelled():
    book = plan(spend(spend(opened(5), 1, team="Legal"), 2, team="legal"), 0.5, team="LEGAL")
    ((team, share),) = shares_by_team(book).items()
    assert (team, share.spent.loss, share.planned.loss) == ("Legal", 3, Fraction("0.5"))


@given(
    st.sampled_from(["addition", "renyi"]),
    st.lists(
        st.tuples(
            st.sampled_from([spend, spend, plan, void, carry_out]),
            st.integers(1, 12),
            st.sampled_from(["", *GROUPS]),
            st.sampled_from([0, 0, 4e-7, 4e-6]),
        ),
        max_size=30,
    ),
)
def test_whatever_is_tried_nobody_bears_more_than_the_budget(rule, attempts):
    book = opened(3, rule=rule, groups=GROUPS)
    for act, size, group, delta in attempts:
        with contextlib.suppress(EpsilonDeskError):
            is_new = act in (spend, plan)
            book = act(book, size / 10, group=group, delta=delta) if is_new else act(book, size)
    closed = {each.closes for each in book.entries}
    for group in GROUPS:
        borne = [
            each.cost.charge
            for each in book.entries
            if each.cost and each.number not in closed and each.group in ("", group)
        ]
        assert sum(borne, Charge()) == book.taken.on(group)
        assert book.taken.on(group).is_within(book.budget.rule.allowance)
    assert Book(book.budget).after(book.entries).by_day == book.by_day
