from playwright.sync_api import expect

from tests.browser.steps import choose, expect_accessible, press, settle, type_into, verdict

ROWS = [f"E{each},{40 + each}" for each in range(20)]
IN_THOUSANDS = "\n".join(["employee,pay", *ROWS, ",", "Prepared by the pay office,"]).encode()


def test_a_double_click_answers_one_question_and_the_review_fits_a_laptop(visit):
    page = visit("release")
    upload = {"name": "pay.csv", "mimeType": "text/csv", "buffer": IN_THOUSANDS}
    page.locator("input[type=file]").set_input_files(upload)
    choose(page, "Of the column", "pay")
    type_into(page, "Highest value", "200,000")
    expect(verdict(page)).to_contain_text("notes under the table")
    expect_accessible(page)
    press(page, "Leave out")
    following = page.get_by_role("button", name="The bounds are right")
    following.wait_for()
    # A new button ignores clicks for a moment. That is replayed, since a busy machine may miss it.
    assert (
        following.evaluate("""button => {
        button.style.animationName = "none";
        getComputedStyle(button).animationName;
        button.style.animationName = "";
        return getComputedStyle(button).pointerEvents;
    }""")
        == "none"
    )
    following.click()
    expect(verdict(page)).to_contain_text("Ready, with a warning")
    settle(page)
    press(page, "Review and release")
    expect(page.get_by_role("button", name="Spend ε = 1")).to_be_in_viewport(ratio=1)
