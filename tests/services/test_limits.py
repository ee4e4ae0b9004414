"""A limit for the people, over all their budgets."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.explanation import standing
from epsilon_desk.ledger.model import as_it_stands
from epsilon_desk.services.ledger import carry_out, void
from epsilon_desk.services.release import open_budget_for
from tests.ledger.books import TESTER, TODAY, details, limit, open_in, record, terms
from tests.release.making import noise_for


def test_a_second_budget_does_not_escape_it_however_the_people_are_spelt(ledger):
    first = open_in(ledger, terms(1, population="Our staff"))
    limit(ledger, 1.5, "OUR  staff")
    record(ledger, first, 1)
    second = open_in(ledger, terms(1, name="B", population="our Staff"))
    with pytest.raises(
        OverBudgetError, match=r"remaining ε = 0.5.*limit for “Our staff” is ε = 1.5"
    ):
        record(ledger, second, 0.6)
    record(ledger, second, 0.5)
    assert record(ledger, open_in(ledger, terms(9, name="C", population="Patients")), 9)


def test_it_limits_delta_too(ledger):
    first, second = (open_in(ledger, terms(1, name=name)) for name in "AB")
    limit(ledger, 2, delta=1e-5)
    record(ledger, first, 0.1, delta=8e-6)
    with pytest.raises(OverBudgetError, match="shortfall δ"):
        record(ledger, second, 0.1, delta=3e-6)


def test_a_filter_counts_in_full_from_its_first_spend(ledger):
    added, filtered = open_in(ledger, terms(5)), open_in(ledger, terms(3, name="F", rule="renyi"))
    limit(ledger, 4)
    record(ledger, added, 1.1)
    with pytest.raises(OverBudgetError, match="counts in full"):
        record(ledger, filtered, 0.01)
    void(ledger, TESTER, added, 1, "Never ran")
    record(ledger, filtered, 0.01)
    assert ledger.book(added).left().loss == 1


def test_another_unit_is_no_way_round_it(ledger):
    open_in(ledger, terms(1))
    limit(ledger, 1)
    with pytest.raises(OverBudgetError, match="for each record cannot be counted"):
        record(ledger, open_in(ledger, terms(1, name="B", unit="record")), 0.1)


def test_a_change_needs_a_reason_and_every_one_is_kept(ledger):
    budget = open_in(ledger, terms(5))
    assert limit(ledger, 1) == limit(ledger, 1)
    for epsilon in (2, None):
        with pytest.raises(InputError, match="Give a reason"):
            limit(ledger, epsilon)
    limit(ledger, 2, reason="The board agreed")
    assert ledger.book(budget).left().loss == 2
    limit(ledger, None, reason="Lifted")
    book, people = ledger.among_same_people(budget)
    assert [each.reason for each in people.limits] == ["", "The board agreed", "Lifted"]
    assert book.left().loss == 5


def test_a_lowered_limit_stops_a_plan_and_says_when_it_has_been_passed(ledger):
    budget = open_in(ledger, terms(5))
    record(ledger, budget, 2, make=admission.planning)
    limit(ledger, 1)
    with pytest.raises(OverBudgetError, match="The limit for"):
        carry_out(ledger, TESTER, budget, 1, TODAY)
    assert carry_out(ledger, TESTER, budget, 1, TODAY, already_happened=True).is_over_budget
    book = ledger.book(budget)
    assert standing(as_it_stands(book, [book], TODAY)).label == "Past the limit"


def test_a_first_release_opens_no_budget_that_the_limit_would_refuse(ledger):
    record(ledger, open_in(ledger, terms(1)), 0.6)
    limit(ledger, 1.5)
    with pytest.raises(OverBudgetError, match=r"remaining ε = 0.9"):
        open_budget_for(ledger, TESTER, terms(5, name="B"), noise_for(epsilon=1).plan, details())
    assert len(ledger.budgets()) == 1


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_spends_plans_and_voids_passes_it(ledger, seed):
    draw, groups = random.Random(seed), ("", "N", "S")
    budgets = [open_in(ledger, terms(2, name=name, groups=groups[1:])) for name in "ABC"]
    limit(ledger, 3)
    for _ in range(60):
        budget, number = draw.choice(budgets), draw.randint(1, 8)
        make = draw.choice([admission.spending, admission.planning, None])
        with suppress(InputError, OverBudgetError):
            if make:
                record(
                    ledger, budget, draw.randint(1, 6) / 10, make=make, group=draw.choice(groups)
                )
            elif draw.random() < 0.7:
                carry_out(ledger, TESTER, budget, number, TODAY)
            else:
                void(ledger, TESTER, budget, number, "Dropped")
        books = ledger.books(budgets)
        # The worst-off person is in each budget's costliest group.
        total = sum(
            max(
                sum(
                    each.cost.epsilon
                    for each in book.entries
                    if each.cost and each.number not in book.closed_by and each.group in ("", group)
                )
                for group in groups
            )
            for book in books
        )
        assert total <= 3
    assert total > Fraction("2.4")
