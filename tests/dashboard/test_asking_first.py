"""Asking for approval from the release page, with a budget that is opened on the way."""

import pytest

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk.services import requests
from epsilon_desk.services.actor import Actor
from epsilon_desk.storage import database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk_ui.access import stores
from tests.dashboard.desk import Desk
from tests.dashboard.test_uploading_pages import PAY, planned

ASK = "Ask for approval first"


@pytest.fixture
def ledger():
    return Ledger(database.configured())


def asked(total="3", name="Ana"):
    desk = planned()
    desk.widget("text_input", "Total budget ε").set_value(total)
    desk.widget("text_input", "Your name").set_value(name)
    desk.press(ASK)
    return desk


def test_it_opens_a_budget_that_needs_approval_and_spends_nothing(ledger):
    assert "Request 1 is waiting for approval" in asked().text
    (book,) = ledger.books(ledger.budgets())
    assert book.budget.terms.needs_approval
    assert ([each.stamp.author for each in book.requests], len(book.entries)) == (
        ["Ana (not signed in)"],
        0,
    )


@pytest.mark.parametrize(
    ("total", "name", "cause"), [("0.5", "Ana", "does not fit"), ("3", " ", "Give your name")]
)
def test_a_refusal_leaves_no_budget_behind(ledger, total, name, cause):
    assert cause in asked(total, name).text
    assert not ledger.budgets()


def test_the_page_gives_the_reason_for_a_rejection_and_lets_her_ask_again(ledger):
    desk = asked()
    requests.reject(ledger, Actor("Ben", may_write=True), ledger.budgets()[0], 1, "Use a smaller ε")
    desk.run()
    assert "Request 1 was rejected. Ben said: Use a smaller ε" in desk.text
    desk.press("Send the request")
    assert "Request 2 is waiting for approval" in desk.text


def test_a_reload_while_it_waits_keeps_the_plan():
    address = asked().app.query_params
    desk = Desk("release", budget=address["budget"], request=address["request"])
    assert "Request 1 is waiting" in desk.text
    desk.app.file_uploader[0].upload("file.csv", PAY)
    desk.run()
    assert "Request 1 is waiting for approval" in desk.text


def test_a_changed_plan_still_names_its_request_and_can_be_restored():
    desk = asked()
    desk.set("text_input", "Highest value", "90,000")
    assert "no longer the plan of request 1, which is waiting" in desk.text
    desk.press("Restore its plan")
    assert "Request 1 is waiting for approval" in desk.text


def test_home_leads_straight_to_an_approved_release(ledger):
    asked()
    requests.approve(ledger, Actor("Ben", may_write=True), ledger.budgets()[0], 1)
    links = [each.proto for each in Desk("overview").app.get("page_link")]
    (link,) = [each for each in links if "Make the approved release" in each.label]
    assert (link.page, "request=1" in link.query_string) == ("release", True)


def test_losing_access_while_it_waits_hides_the_request(monkeypatch):
    desk = asked()

    def refuse():
        raise AccessError("Your sign-in has expired.")

    monkeypatch.setattr(stores, "ledger", refuse)
    desk.run()
    assert "Request 1" not in desk.text
    assert "Nothing is spent until you release" in desk.text
