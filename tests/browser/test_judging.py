from playwright.sync_api import expect

from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.techniques.check import TECHNIQUES
from tests.browser.steps import box, choose, expect_link_and_report, press, type_into, verdict


def test_from_a_risk_that_is_too_high_to_a_year_of_events(visit):
    page = visit("risk")
    expect(verdict(page)).to_contain_text("right 74 times in 100, against 50 with no release")
    expect(page.get_by_role("button", name="Raise")).to_have_count(0)
    page.get_by_role("button", name="Lower ε to").click()
    expect(verdict(page)).to_contain_text("Within what you accept")
    expect(page.get_by_test_id("stMain")).not_to_contain_text("$")
    page.get_by_role("link", name="confirm your own figure on the scaling wall").click()
    expect(verdict(page)).to_contain_text("the published mean")
    press(page, "Confirm as mine")
    expect(page.get_by_text("Confirmed as your own")).to_be_visible()
    page.get_by_role("link", name="See what this ε risks").click()
    press(page, "Gather")
    expect(page.get_by_test_id("stMain")).to_contain_text("ε from 0.84")
    page.get_by_text("Where this ε stands among real deployments").click()
    expect(page.locator(".ed-own")).to_contain_text("Yours")

    choose(page, "This ε covers", "One event")
    expect(verdict(page)).to_contain_text("No guarantee for a person")
    expect(page.locator(".ed-own")).to_have_count(0)
    type_into(page, "Cap on a person's events", "2")
    expect(page.locator(".ed-entries")).to_contain_text("2 events a day on 365 days")
    expect_link_and_report(page, visit, RISK)
    choose(page, "Guarantee to judge", "A guarantee that I type in")
    expect(verdict(page)).to_contain_text("At worst, an attacker")
    expect(box(page, "Cap on a person's events")).to_have_count(0)


def test_from_a_combination_to_not_differential_privacy(visit):
    page = visit("techniques")
    type_into(page, "Organisations with data", "3")
    choose(page, "Who must not see the raw records", "Partner organisations")
    page.keyboard.press("Escape")
    expect(verdict(page)).to_contain_text("Yes, in combination. Use secure multi-party")
    expect(page.get_by_role("link", name="MP-SPDZ")).to_be_visible()

    page.get_by_text("The results are published or shared", exact=True).click()
    expect(verdict(page)).to_contain_text("are not published")
    page.get_by_text("Exact answers about individuals are needed", exact=True).click()
    expect(verdict(page)).to_contain_text("Not differential privacy. Its noise would spoil")
    page.get_by_text("The rules", exact=True).click()
    expect(page.locator(".ed-own")).to_have_count(7)
    expect_link_and_report(page, visit, TECHNIQUES)
