"""Hands that are quicker than a rerun, and a connection that goes away."""

import pytest
from playwright.sync_api import expect

from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.examples import EVERY_CHECK
from epsilon_desk.scenarios.saved_scenarios import SavedScenarios
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.storage.saved_scenarios import ScenarioStore
from tests.browser.steps import (
    LAG,
    box,
    expect_address,
    from_menu,
    go_to,
    settle,
    type_into,
    verdict,
)
from tests.launching import serving
from tests.scenarios.making import typed_on

PEOPLE, EPSILON = "People in the group, exact value", "Privacy loss ε, exact value"
PURPOSE, HARM = "What is being assessed", "Who could be harmed"


def test_a_double_click_acts_once_and_can_be_undone(visit, ledger):
    store = ScenarioStore(ledger.database, "")
    first = SavedScenarios(tuple(Scenario(name=name) for name in "ABC"))
    store.change(lambda _: first)
    groups = [{"name": name, "people": 9} for name in "XYZ"]
    page = visit("scenarios", typed_on(SCALING, {"name": "A", "scaling.groups": groups}))
    for label, said, left in (("Delete", "Deleted “A”", "BC"), ("Save", "Replaced the", "ABC")):
        settle(page)
        # Slow enough for the page to be redrawn between the two halves.
        page.get_by_role("button", name=label).first.click(click_count=2, delay=300)
        expect(page.get_by_text(said)).to_be_visible()
        settle(page)
        assert "".join(each.name for each in store.read().scenarios) == left
        page.get_by_role("button", name="Undo").press("Enter")
        expect(page.get_by_text(said)).to_have_count(0)
        assert store.read() == first

    go_to(page, "Scaling wall")
    page.get_by_role("button", name="Remove").first.click(click_count=2, delay=300)
    expect(page.get_by_text("Removed.")).to_be_visible()
    settle(page)
    expect(page.get_by_role("button", name="Remove")).to_have_count(2)


@pytest.mark.parametrize(("lag", "how"), [(0, "click"), (200, "tap")])
def test_a_value_typed_just_before_a_link_is_kept(visit, lag, how):
    page = visit(
        "scaling-wall", before=lambda page: page.add_init_script(LAG % lag), has_touch=how == "tap"
    )

    def leave_for(title):
        getattr(page.get_by_test_id("stSidebar").locator("a", has_text=title), how)()

    settle(page)
    box(page, PEOPLE).fill("77")
    leave_for("Accuracy frontier")
    expect(verdict(page)).to_contain_text("At your limit")
    on_the_wall = typed_on(SCALING, {"scaling.people": 77})
    expect_address(page, on_the_wall)

    box(page, EPSILON).fill("lots")
    leave_for("Scaling wall")
    expect(page.get_by_role("alert")).to_contain_text("is not a number")
    settle(page)
    type_into(page, EPSILON, "3")
    leave_for("Scaling wall")
    expect(verdict(page)).to_contain_text("With 77 people at ε = 3")


def test_a_typed_date_counts_without_leaving_the_field(visit):
    page = visit("budget-timeline", EVERY_CHECK)
    page.get_by_text("Already spent, and each spend in detail").click()
    settle(page)
    page.get_by_role("spinbutton", name="year").press_sequentially("20270401")
    expect(verdict(page)).to_contain_text("on 1 April 2027")
    settle(page)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(verdict(page)).to_contain_text("on 2 April 2027")


def test_an_open_page_keeps_its_scenario_and_answers_when_the_server_forgets_it(browser):
    """As it does after two minutes offline. A restart does the same, sooner."""
    page = browser.new_page()
    mine = typed_on(SCALING, {"scaling.people": 77})
    with serving() as first:
        page.goto(f"{first.url}/scaling-wall")
        type_into(page, PEOPLE, "77")
        expect_address(page, mine)
        go_to(page, "Sign and share")
        page.get_by_text("Your answers for the impact assessment").click()
        box(page, PURPOSE).fill("Pay by site")
        box(page, HARM).fill("Half a sent")
        page.wait_for_timeout(500)
        session = page.evaluate("edAnswers.session")
    with serving(port=first.port):
        page.wait_for_function("old => edAnswers.session !== old", arg=session, timeout=60_000)
        expect(box(page, PURPOSE)).to_have_value("Pay by site")
        settle(page)
        type_into(page, "Scenario name", "The first edit")
        expect_address(page, mine.edited({"name": "The first edit"}))
        answers = files.from_file(from_menu(page, "Scenario file")).answers
        assert (answers.purpose, answers.bias) == ("Pay by site", "Half a sent")
    page.close()
