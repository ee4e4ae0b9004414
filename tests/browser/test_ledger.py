import pytest
from playwright.sync_api import expect

from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.scenarios import links
from tests.browser.steps import (
    LAG,
    choose,
    download,
    expect_accessible,
    follow,
    open_every_fold,
    press,
    request_spend,
    settle,
    type_into,
    verdict,
)
from tests.launching import serving
from tests.ledger.books import open_in, record, terms


def test_from_a_spend_to_a_refusal_an_export_and_the_timeline(visit, ledger):
    open_in(ledger, terms(10))
    page = visit()
    follow(page, "Can we afford this spend")
    expect(verdict(page)).to_contain_text("ε = 10 is left")
    page.get_by_text("How this was worked out").scroll_into_view_if_needed()
    request_spend(page, "4.2", "Pay gap report")
    press(page, "Record as spent")
    expect(verdict(page)).to_contain_text("ε = 5.8 is left")
    expect(page.get_by_text("Recorded entry 1")).to_be_in_viewport()

    page.reload()
    type_into(page, "Requested ε, exact value", "6")
    expect(verdict(page)).to_contain_text("Requested ε = 6, remaining ε = 5.8, shortfall ε = 0.2")
    expect(page.locator(".ed-chart svg.marks")).to_be_in_viewport(ratio=1)
    press(page, "Request ε = 5.8")
    expect(verdict(page)).to_contain_text("Yes: it fits")
    assert download(page, "All entries") == entries_csv(ledger.book(ledger.budget("Staff")))

    press(page, "Plan on the timeline")
    expect(page.get_by_role("heading", level=1)).to_contain_text("How long will")
    expect(page.get_by_text("From the ledger on")).to_be_visible()
    settle(page)
    assert links.from_link(page.url).timeline.epsilon_already_spent == 4.2


@pytest.mark.parametrize(("lag", "pause"), [(0, 0), (300, 100)])
def test_a_double_click_records_once(visit, ledger, lag, pause):
    budget = open_in(ledger, terms(1))
    page = visit("ledger", before=lambda page: page.add_init_script(LAG % lag))
    request_spend(page, "0.25", "Headcount")
    page.get_by_role("button", name="Record as spent").click(click_count=2, delay=pause)
    expect(verdict(page)).to_contain_text("ε = 0.75 is left")
    type_into(page, "Requested ε, exact value", "0.5")
    expect(verdict(page)).to_contain_text("leaves ε = 0.25")
    assert len(ledger.book(budget).entries) == 1


def test_users_text_stays_text_and_a_reload_keeps_the_budget(visit, ledger):
    short, text = "![](//a.b)", "![](//a.test)$x$ <img src=//a.test>"
    budget = open_in(ledger, terms(name=short, population=text, groups=(text, "$x$")))
    open_in(ledger, terms(name="B"))
    record(ledger, budget, 0.1, purpose=text, team=text, group=text)
    page = visit("ledger", viewport={"width": 390, "height": 844}, color_scheme="dark")
    page.get_by_text("Budget", exact=True).wait_for()
    choose(page, "Budget", short)
    expect(page.get_by_role("cell", name=text).first).to_be_visible()
    settle(page)
    page.reload()
    choose(page, "Whose data", text)
    open_every_fold(page)
    expect_accessible(page)
    request_spend(page, "0.1", text)
    expect(verdict(page)).to_contain_text(text)
    expect(page.locator("img, .katex, a[href*='a.test']")).to_have_count(0)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth - e.clientWidth") == 0


def test_a_saved_scenario_outlives_a_restart(browser, own_database):
    page = browser.new_page()
    with serving(database=f"sqlite:///{own_database}") as first:
        page.goto(f"{first.url}/scenarios")
        type_into(page, "Scenario name", "Kept")
        press(page, "Save")
        expect(page.get_by_text("Saved “Kept”")).to_be_visible()
    with serving(database=f"sqlite:///{own_database}") as second:
        page.goto(f"{second.url}/scenarios")
        expect(page.locator(".st-key-saved-scenarios")).to_contain_text("Kept")
    page.close()
