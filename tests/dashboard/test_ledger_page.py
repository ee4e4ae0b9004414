from datetime import date
from fractions import Fraction

import pytest

from epsilon_desk.release.drafts import files
from epsilon_desk.services.requests import reject
from epsilon_desk.storage.database import configured
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk_ui.access import visitors
from epsilon_desk_ui.access.policy import Visitor
from epsilon_desk_ui.ledger.requesting import OVER_BUDGET
from tests.dashboard.desk import Desk
from tests.ledger.books import TESTER, ask, open_in, record, terms
from tests.release.making import draft_for
from tests.storage.tampering import tamper

EPSILON = "ε to spend, exact value"


@pytest.fixture
def ledger():
    return Ledger(configured())


@pytest.fixture
def budget(ledger):
    return open_in(ledger, terms(1))


def request(desk, epsilon, purpose="Pay report"):
    desk.set("text_input", EPSILON, epsilon)
    desk.widget("text_input", "Purpose").set_value(purpose)


def test_the_example_leaves_the_real_ledger_empty(ledger):
    desk = Desk("ledger")
    desk.press("Try a made-up example")
    request(desk, "0.5")
    desk.press("Record as spent")
    assert "Recorded entry 8" in desk.text
    desk.press("Leave the example")
    assert "It has no budget yet" in desk.text
    assert ledger.budgets() == []


def test_a_refused_form_keeps_what_was_typed_and_the_next_period_follows(ledger):
    desk = Desk("ledger")
    desk.widget("text_input", "Budget name").set_value("Staff")
    desk.widget("text_area", "Groups of people").set_value("North\n\n South ")
    desk.press("Open the budget")
    assert "“Total budget ε” must be a number" in desk.text
    desk.widget("text_input", "Total budget ε").set_value("2,5")
    desk.press("Open the budget")
    desk.app.session_state["Open another budget"] = True  # Opening a budget closes this fold.
    desk.run()
    desk.widget("text_input", "Budget name").set_value("Staff, next year")
    desk.press("Open the budget")
    first, second = (each.terms for each in ledger.budgets())
    assert (
        (second.epsilon, second.groups)
        == (first.epsilon, first.groups)
        == (2.5, ("North", "South"))
    )
    year = date.today().year + 1
    assert (second.starts_on, second.ends_on) == (date(year, 1, 1), date(year, 12, 31))


def test_going_over_budget_takes_a_deliberate_step(ledger, budget):
    desk = Desk("ledger")
    request(desk, "1.5")
    desk.press("Record as spent")
    assert (
        "Refused: it does not fit. Requested ε = 1.5, remaining ε = 1, shortfall ε = 0.5"
        in desk.text
    )
    assert ledger.book(budget).entries == ()
    desk.widget("checkbox", OVER_BUDGET).check()
    desk.press("Record as spent")
    assert "Exceeded." in desk.text
    assert "Spent over budget" in desk.text


def test_a_yes_that_a_colleague_has_overtaken_is_refused(ledger, budget):
    desk = Desk("ledger")
    request(desk, "0.6")
    assert "Yes: it fits" in desk.text
    record(ledger, budget, 0.6)
    desk.press("Record as spent")
    assert "Refused" in desk.text
    assert len(ledger.book(budget).entries) == 1


def test_plan_carry_out_and_void(ledger, budget):
    desk = Desk("ledger")
    request(desk, "0.4")
    desk.press("Reserve as planned")
    desk.widget("selectbox", "Plan").set_value(1)
    desk.press("Record it as spent")
    assert ledger.book(budget).spent.on().loss == Fraction("0.4")
    desk.press("Void it")
    assert "Choose an entry" in desk.text
    desk.widget("selectbox", "Entry, from those listed").set_value(2)
    desk.widget("text_input", "Reason").set_value("It was never run")
    desk.press("Void it")
    assert ledger.book(budget).left().loss == 1


def test_an_old_entry_can_be_found(ledger, budget):
    for number in range(20):
        record(ledger, budget, 0.01, purpose=f"Table {number:02}")
    desk = Desk("ledger")
    assert "Table 00" not in desk.text
    desk.set("text_input", "Find a purpose, team or entry number", "table 00")
    assert "Table 00" in desk.text


def test_a_fix_for_a_training_run_changes_its_noise(budget):
    desk = Desk("ledger")
    desk.set("selectbox", "Kind of spend", "training")
    (fix,) = [each.label for each in desk.app.button if each.label.startswith("Try a noise")]
    desk.press(fix)
    assert "Yes: it fits" in desk.text


def test_a_reader_is_offered_no_way_to_write(budget, monkeypatch):
    monkeypatch.setattr(visitors, "visitor", lambda: Visitor("bob@example.org"))
    desk = Desk("ledger")
    desk.set("text_input", EPSILON, "0.5")
    assert "Yes: it fits" in desk.text
    assert [each.label for each in desk.app.button] == ["Plan on the timeline", "Check", "Sign out"]


def test_with_a_damaged_database_the_planning_pages_go_on(own_database):
    own_database.write_text("Not a database. " * 99)
    desk = Desk("ledger")
    assert "The database is damaged" in desk.text
    desk.go("scaling_wall")
    assert "With 1,000 people" in desk.text


def test_without_sign_in_two_typed_names_ask_and_approve(ledger):
    budget, desk = open_in(ledger, terms(1, needs_approval=True)), Desk("ledger")
    request(desk, "0.5")
    desk.widget("text_input", "Your name").set_value("Ana")
    desk.press("Send the request")
    assert "names are not verified" in desk.text
    desk.press("Approve request 1")
    assert "someone else must approve it" in desk.text
    desk.widget("text_input", "Your name").set_value(" ")
    desk.press("Approve request 1")
    assert "Give your name" in desk.text
    desk.widget("text_input", "Your name").set_value("Ben")
    desk.press("Approve request 1")
    desk.press("Record request 1 as spent")
    authors = [each.stamp.author for each in ledger.book(budget).entries]
    assert (authors, "ε = 0.5 is left" in desk.text) == (["Ben (not signed in)"] * 2, True)


def test_a_refusal_is_shown_even_if_its_form_has_left_the_page(ledger, budget):
    ask(ledger, budget, 0.5)
    desk = Desk("ledger")
    reject(ledger, TESTER, budget, 1, "No")
    desk.press("Approve request 1")
    assert "Request 1 was already rejected" in desk.text
    assert "was rejected by tester: No" in desk.text


def test_a_limit_is_set_and_a_closed_budget_leaves_the_list(ledger, budget):
    open_in(ledger, terms(5, name="Later"))
    desk = Desk("ledger")
    desk.widget("text_input", "Limit ε").set_value("2")
    desk.press("Set the limit")
    assert "Only ε = 2 is left, since these people have a limit" in desk.text
    desk.press("Close it for good")
    assert "closed it on" in desk.text
    assert Desk("ledger").widget("selectbox", "Budget").options == ["Staff"]


def test_a_record_that_does_not_verify_shows_no_figure(ledger, budget):
    record(ledger, budget, 0.9)
    tamper(ledger, "DELETE FROM desk_entries")
    desk = Desk("overview")
    assert "The ledger does not verify" in desk.text
    desk.go("ledger")
    assert "Entry 1 of “Staff” is missing" in desk.text
    assert "is left" not in desk.text


def test_a_saved_plan_is_requested_without_its_table(ledger, budget):
    desk = Desk("ledger")
    desk.press("Send the plan for approval")
    assert "Choose the plan's file" in desk.text
    desk.app.file_uploader[1].upload("plan.json", files.to_file(draft_for(epsilon=0.5)))
    desk.widget("text_input", "Purpose").set_value("Pay by team")
    desk.press("Send the plan for approval")
    assert "Request 1: Pay by team" in desk.text
    assert "2 groups: “A” and “B”. Bounds of pay: 0 to 100." in desk.text
