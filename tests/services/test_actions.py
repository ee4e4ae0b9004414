from functools import partial

import pytest

from epsilon_desk.foundation.errors import AccessError, OverBudgetError
from epsilon_desk.ledger.entries import Details
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.spend_rows import read_spends
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.ledger import carry_out, import_spends, open_budget, spend, void
from epsilon_desk.services.release import open_budget_for
from epsilon_desk.services.saved_scenarios import change_saved, read_saved
from epsilon_desk.tables.reading import Reading
from tests.ledger.books import TESTER, TODAY, open_in, terms
from tests.release.making import noise_for, release

READER = Actor("reader@example.org", may_write=False, account="reader@example.org")
WRITER = Actor("writer@example.org", may_write=True, account="writer@example.org")
DETAILS, REQUEST = Details(purpose="Report", day=TODAY), Request(epsilon=0.1)
SPENDS = read_spends(Reading(b"purpose,epsilon\nList,0.1", {}), TODAY)
ACTIONS = {
    "open": lambda ledger, actor, _: open_budget(ledger, actor, terms(name="B")),
    "open for a release": lambda ledger, actor, _: open_budget_for(
        ledger, actor, terms(name="B"), noise_for().plan, DETAILS
    ),
    "spend": lambda *context: spend(*context, REQUEST, DETAILS),
    "plan": lambda *context: spend(*context, REQUEST, DETAILS, is_planned=True),
    "carry out": lambda *context: carry_out(*context, 1, TODAY),
    "void": lambda *context: void(*context, 1, "Dropped"),
    "import": lambda *context: import_spends(*context, SPENDS),
    "release": lambda ledger, actor, budget: release(ledger, budget, "", actor=actor),
}


def authors(ledger):
    books = ledger.books(ledger.budgets())
    return [each.stamp.author for book in books for each in (book.budget, *book.entries)]


@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_a_reader_is_refused_and_a_writer_is_named(ledger, action):
    budget = open_in(ledger, terms(1))
    spend(ledger, TESTER, budget, REQUEST, DETAILS, is_planned=True)
    with pytest.raises(AccessError):
        action(ledger, READER, budget)
    assert authors(ledger) == ["tester", "tester"]
    action(ledger, WRITER, budget)
    assert authors(ledger) == ["tester", "tester", WRITER.name]


def test_only_a_spend_that_has_happened_may_pass_the_budget(ledger):
    context = ledger, TESTER, open_in(ledger, terms(0.05)), REQUEST, DETAILS
    for options in ({}, {"is_planned": True}, {"is_planned": True, "already_happened": True}):
        with pytest.raises(OverBudgetError):
            spend(*context, **options)
    assert spend(*context, already_happened=True).is_over_budget


def test_no_other_action_passes_the_budget_unless_it_has_happened(ledger):
    context = ledger, TESTER, open_in(ledger, terms(0.1))
    spend(*context, REQUEST, DETAILS, is_planned=True)
    spend(*context, REQUEST, DETAILS, already_happened=True)
    for action in (
        partial(carry_out, *context, 1, TODAY),
        partial(import_spends, *context, SPENDS),
    ):
        with pytest.raises(OverBudgetError):
            action()
        action(already_happened=True)
    assert [each.is_over_budget for each in ledger.book(context[2]).entries[2:]] == [True, True]


def test_a_release_is_marked_as_one_under_its_request_id(ledger):
    entry = release(ledger, open_in(ledger, terms(1)), "click").entry
    assert (entry.is_release, entry.stamp.id) == (True, "click")


def test_a_budget_too_small_for_its_release_is_not_opened(ledger):
    with pytest.raises(OverBudgetError):
        open_budget_for(ledger, TESTER, terms(0.9), noise_for(epsilon=1).plan, DETAILS)
    assert ledger.budgets() == []


def test_a_reader_keeps_scenarios_that_nobody_else_sees(ledger):
    change_saved(ledger.database, READER, lambda saved: saved.saving(Scenario()))
    assert read_saved(ledger.database, READER).scenarios == (Scenario(),)
    assert read_saved(ledger.database, WRITER).scenarios == ()
