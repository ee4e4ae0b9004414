import pytest
from playwright.sync_api import expect

from epsilon_desk.ledger import admission
from epsilon_desk.scenarios import links
from epsilon_desk.storage.records import sealed_entries
from epsilon_desk_ui.documents.record import record_brief
from tests.browser.steps import (
    LAG,
    choose,
    download,
    expect_accessible,
    follow,
    open_every_fold,
    press,
    printed_pages,
    request_spend,
    settle,
    type_into,
    verdict,
)
from tests.documents.records import wordiest
from tests.launching import free_port, serving
from tests.ledger.books import open_in, record, terms


def test_from_a_spend_to_a_refusal_an_export_and_the_timeline(visit, ledger):
    budget = open_in(ledger, terms(10))
    page = visit()
    follow(page, "Can we afford this spend")
    expect(verdict(page)).to_contain_text("ε = 10 is left")
    page.get_by_text("How this was worked out").scroll_into_view_if_needed()
    request_spend(page, "4.2", "Pay gap report")
    press(page, "Record as spent")
    expect(verdict(page)).to_contain_text("ε = 5.8 is left")
    expect(page.get_by_text("Recorded entry 1")).to_be_in_viewport()

    page.reload()
    type_into(page, "ε to spend, exact value", "6")
    expect(verdict(page)).to_contain_text("Requested ε = 6, remaining ε = 5.8, shortfall ε = 0.2")
    expect(page.locator(".ed-chart svg.marks")).to_be_in_viewport(ratio=1)
    press(page, "Try ε = 5.8")
    expect(verdict(page)).to_contain_text("Yes: it fits")
    record(ledger, budget, 0.1, purpose="After the page was drawn", make=admission.planning)
    exported = download(page, "All entries")
    assert (exported, b"was drawn" in exported) == (sealed_entries(ledger, budget), True)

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
    type_into(page, "ε to spend, exact value", "0.5")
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


def test_a_restart_keeps_what_was_saved_and_an_open_page_says_what_it_lost(
    browser, ledger, database_file
):
    budget, page, open_form = open_in(ledger, terms(1)), browser.new_page(), browser.new_page()
    same = {"port": free_port(), "database": f"sqlite:///{database_file}"}
    with serving(**same) as server:
        page.goto(f"{server.url}/scenarios")
        type_into(page, "Scenario name", "Kept")
        press(page, "Save")
        expect(page.get_by_text("Saved “Kept”")).to_be_visible()
        open_form.goto(f"{server.url}/ledger")
        request_spend(open_form, "0.5", "Headcount")
    with serving(**same) as server:
        page.goto(f"{server.url}/scenarios")
        expect(page.locator(".st-key-saved-scenarios")).to_contain_text("Kept")
        expect(open_form.get_by_text("may not have been recorded")).to_be_visible(timeout=70_000)
        request_spend(open_form, "0.5", "Headcount")
        press(open_form, "Record as spent")
        expect(verdict(open_form)).to_contain_text("ε = 0.5 is left")
    assert len(ledger.book(budget).entries) == 1
    for each in (page, open_form):
        each.close()


def test_the_brief_has_at_most_three_pages_before_its_appendix(browser, ledger):
    with browser.new_page() as page:
        page.set_content(record_brief(*wordiest(ledger)).decode())
        page.locator("#appendix").evaluate("appendix => appendix.remove()")
        assert max(printed_pages(page, paper) for paper in ("A4", "Letter")) <= 3
