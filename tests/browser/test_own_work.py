"""From one question to a brief that holds only the officer's own work."""

from lxml import html
from playwright.sync_api import expect

from epsilon_desk.checks.frontier.check import FRONTIER
from tests.browser.steps import (
    box,
    follow,
    from_menu,
    go_to,
    press,
    type_into,
    verdict,
)
from tests.ledger.books import open_in, record, terms
from tests.scenarios.making import answering

PEOPLE = "People in the group, exact value"


def main(page):
    return page.get_by_test_id("stMain")


def brief_text(page):
    return (
        html.fromstring(from_menu(page, "Decision brief").decode()).find(".//main").text_content()
    )


def is_tagged(page, label):
    tag = "label => getComputedStyle(label, '::after').content"
    return (
        page.get_by_test_id("stWidgetLabel").filter(has_text=label).first.evaluate(tag)
        == '"example"'
    )


def test_one_question_ends_in_a_brief_to_sign_and_is_there_on_her_return(visit, ledger):
    page = visit()
    expect(main(page).get_by_role("link").first).to_contain_text("What can we publish")
    expect(verdict(page)).to_have_count(0)
    follow(page, "Is this group large enough")
    page.get_by_text("Which of several groups").click()
    expect(page.get_by_role("row", name="Legal")).to_be_visible()
    type_into(page, PEOPLE, "5,000")
    expect(verdict(page)).to_contain_text("Yes: the figure is useful")
    expect(main(page)).not_to_contain_text("Legal")
    assert [is_tagged(page, each) for each in ("People in the", "Highest value")] == [False, True]
    draft = brief_text(page)
    assert "Draft, not for signing" in draft
    assert "Highest value: $200,000" in draft
    assert "Signature" not in draft

    page.locator(".stForm input").first.fill("Night shift")
    page.locator(".stForm input").last.fill("30")
    press(page, "Add")
    expect(verdict(page)).to_contain_text("Not for every group")
    expect(page.get_by_role("row", name="Night shift")).to_contain_text("1,970 more people")
    press(page, "Confirm as mine")
    expect(page.get_by_text("Confirmed as your own")).to_be_visible()
    signed = brief_text(page)
    assert [each in signed for each in ("Signature", "Night shift", "Draft")] == [True, True, False]

    press(page, "Release these figures from your file")
    expect(page.get_by_text("Lowest value: 0; Highest value: 200,000")).to_be_visible()
    go_to(page, "Sign and share")
    type_into(page, "Scenario name", "Pay by shift")
    press(page, "Save")
    expect(page.get_by_text("Saved “Pay by shift”")).to_be_visible()
    press(page, "Drop")
    expect(page.get_by_text("This scenario is empty")).to_be_visible()

    record(ledger, open_in(ledger, terms(10)), 4.2)
    again = visit()
    expect(main(again)).to_contain_text("ε = 5.8 is left")
    press(again, "Open")
    expect(main(again).get_by_role("link", name="Look into what does not pass")).to_be_visible()
    expect(verdict(again)).to_contain_text("Night shift")


def test_the_frontier_and_the_timeline_agree_with_their_pages(visit):
    trial = {"points": [{"epsilon": 0.1, "accuracy": 78}, {"epsilon": 1, "accuracy": 84}]}
    changes = {
        "frontier.measured": trial,
        "frontier.series": "measured",
        "timeline.queries_per_day": 0,
        "timeline.scheduled": [
            {"name": "Census", "epsilon": 30, "repeats": "once", "first_after": 90}
        ],
    }
    page = visit("accuracy-frontier", answering(FRONTIER, changes=changes))
    expect(verdict(page)).to_contain_text("your trial's model has 84% accuracy")
    page.get_by_text("Your own results", exact=True).last.click()
    page.locator(".stForm input").first.fill("1")
    page.locator(".stForm input").last.fill("55")
    press(page, "Add")
    expect(verdict(page)).to_contain_text("Not with this model. At your limit of ε = 1, your model")

    go_to(page, "Budget timeline")
    expect(verdict(page)).to_contain_text("runs out after 90 days")
    expect(box(page, "What will you publish?")).to_have_value("a one-off census")
    for word in ("sustainable", "Basic", "Raise the budget"):
        expect(main(page)).not_to_contain_text(word)
    press(page, "Spend ε = 10 on")
    expect(verdict(page)).to_contain_text("Long enough")
    expect(page.locator(".ed-summary")).to_contain_text("Accuracy frontier and budget timeline")
    page.get_by_role("link", name="Take this plan to the ledger").click()
    press(page, "Try a made-up example")
    expect(page.locator(".ed-highlights")).to_contain_text("Planned")
    expect(main(page)).not_to_contain_text("Committed")
