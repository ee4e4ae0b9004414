from playwright.sync_api import expect

from epsilon_desk.scenarios import links
from tests.browser.steps import box, expect_accessible, follow, settle, verdict


def test_four_guesses_lead_to_what_was_learned(visit):
    page = visit()
    page.get_by_text("Guess first", exact=True).click()
    follow(page, "Make guess 1")
    chart = page.locator(".stVegaLiteChart svg.marks")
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
        page.get_by_role("link", name=onward).press("Enter")
    expect(page.get_by_role("heading", name="What you learned")).to_be_visible()
    settle(page)
    assert links.from_link(page.url).guesses.lifespan == 200 * 24 * 60
