import re

from playwright.sync_api import expect

from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.scenarios import links
from tests.browser.steps import box, expect_accessible, go_to, press, settle, type_into, verdict
from tests.scenarios.making import typed_on


def test_four_guesses_lead_to_what_was_learned(visit):
    mine = typed_on(TIMELINE, {"timeline.budget": 3, "guesses.on": True})
    page = visit("budget-timeline", mine)
    expect(verdict(page)).to_contain_text("budget of ε = 3 runs out")  # Her page, and no quiz.
    go_to(page, "Lesson")
    chart = page.locator(".ed-chart svg.marks")
    for guess, answer, onward in (
        ("$500", "$25,000", "Next question"),
        ("72", "53%", "Next question"),
        ("600", "574.2 tokens/s", "Next question"),
        ("200", "8 hours", "See what you learned"),
    ):
        box(page, "Your guess").wait_for()
        settle(page)
        expect(chart).to_have_count(0)
        expect(page.get_by_test_id("stMain")).not_to_contain_text(answer)
        box(page, "Your guess").fill(guess)
        page.keyboard.press("Enter")
        expect(verdict(page)).to_contain_text(f"The answer is {answer}")
        expect(chart).to_contain_text(f"Your guess: {guess}")
        expect(chart).to_be_in_viewport(ratio=1)
        settle(page)
        expect_accessible(page)
        if answer == "8 hours":
            press(page, "Try this case with the sliders")
            type_into(page, "Total budget ε, exact value", "20")
            expect(verdict(page)).to_contain_text("after 16 hours")
            page.reload()
        page.get_by_role("button", name=onward).press("Enter")
    expect(page.get_by_role("heading", name="What you learned")).to_be_visible()
    page.wait_for_url(re.compile("lesson=4_"))
    settle(page)
    assert links.from_link(page.url) == mine
    page.go_back()
    expect(verdict(page).first).to_contain_text("You guessed 200 days")
