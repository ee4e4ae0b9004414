from playwright.sync_api import expect

from epsilon_desk.checks.claims.check import CLAIM
from tests.browser.steps import (
    box,
    choose,
    expect_accessible,
    expect_link_and_report,
    follow,
    press,
    settle,
    type_into,
    verdict,
)
from tests.claims.mangling import MANGLINGS, SAMPLES

ADMISSION = "We also publish the raw counts."


def paste(page, text, button):
    page.locator("textarea").fill(text)
    page.wait_for_timeout(500)  # Or the click would be taken for part of the last double click.
    page.get_by_role("button", name=button).dblclick()


def test_from_an_engineers_email_to_a_request_in_the_ledger(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    follow(page, "Does this vendor's ε hold")
    paste(page, MANGLINGS["a whole thread"](SAMPLES["opacus-one-phase"]), "Read it")
    expect(verdict(page)).to_contain_text("Send it back: how batches were drawn is not shown")
    expect(page.locator("svg.marks")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("row", name="Sample rate")).to_contain_text("[(1.1, 0.03125, 192)]")
    expect(page.get_by_role("row", name="Records per person")).to_contain_text("Not stated")
    type_into(page, "Your limit on ε", "3")
    settle(page)

    paste(page, "steps: 500", "Add to this claim")
    expect(page.get_by_role("alert")).to_contain_text("contradict each other")
    expect(page.locator("textarea")).to_have_value("steps: 500")
    paste(
        page,
        f"vendor: ![](//a.test)\nsampling: Poisson\nrecords per person: 1\n{ADMISSION}",
        "Add to this claim",
    )
    expect(verdict(page)).to_contain_text("Accept: within your limit")
    expect(page.get_by_role("listitem").filter(has_text=ADMISSION)).to_be_visible()
    settle(page)
    page.reload()
    expect(page.get_by_role("row", name="How batches")).to_contain_text("sampling: Poisson")
    expect(page.locator("img")).to_have_count(0)
    press(page, "These values are right")
    page.locator(".st-key-letter").get_by_role("button").click()
    assert "We can accept your claim" in page.evaluate("navigator.clipboard.readText()")
    expect_accessible(page)
    expect_link_and_report(page, visit, CLAIM)

    press(page, "Charge it to a budget")
    press(page, "Try a made-up example")
    press(page, "The accepted claim")
    expect(box(page, "ε to spend")).to_have_value("2.363")
    page.get_by_role("button", name="Record this spend").click()
    expect(box(page, "Purpose")).to_have_value("![](//a.test): a trained model")


def test_a_typed_claim_holds_nothing_of_the_made_up_one(visit):
    page = visit("claim-check")
    type_into(page, "Claimed ε", "1.83")
    expect(verdict(page)).to_contain_text("Send it back: cannot be checked")
    choose(page, "How batches are drawn", "By lottery")
    for label, text in (
        ("Claimed δ", "1/48,000"),
        ("Their noise multiplier", "3"),
        ("Records", "48,000"),
        ("Epochs", "10"),
        ("Batch size", "96,000"),
    ):
        type_into(page, label, text)
        settle(page)
    column = page.get_by_test_id("stColumn").filter(has=box(page, "Batch size"))
    expect(column.get_by_role("alert")).to_contain_text("cannot be drawn from only 48,000")
    expect(verdict(page)).to_contain_text("They do not state the batch size")

    type_into(page, "Batch size", "9,600")
    expect(verdict(page)).to_contain_text("Send it back: not reproduced")
    press(page, "Confirm as mine")
    letter = page.locator(".st-key-letter")
    expect(letter).to_contain_text("1. From your settings we get ε = 1.96")
    for made_up in ("Draft", "made-up", "9 tuning", "3 records"):
        expect(letter).not_to_contain_text(made_up)
    type_into(page, "Claimed ε", "2.160")
    expect(verdict(page)).to_contain_text("Send it back: δ is too large")
    press(page, "Clear the claim")
    expect(verdict(page)).to_contain_text("No claim has been entered")
