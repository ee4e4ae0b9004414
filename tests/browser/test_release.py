import io

import openpyxl
from playwright.sync_api import expect

from epsilon_desk.release.examples import EXAMPLES
from tests.browser.steps import (
    box,
    choose,
    download,
    drag,
    expect_accessible,
    expect_live,
    press,
    printed_pages,
    settle,
    type_into,
    verdict,
)

ROWS = [f"E{each},{40 + each}" for each in range(20)]
IN_THOUSANDS = "\n".join(["employee,pay", *ROWS, ",", "Prepared by the pay office,"]).encode()


def test_a_double_click_answers_one_question_and_the_review_fits_a_laptop(visit):
    page = visit("release")
    upload = {"name": "pay.csv", "mimeType": "text/csv", "buffer": IN_THOUSANDS}
    page.locator("input[type=file]").set_input_files(upload)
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


def upload(chooser, name, content):
    chooser.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_pasted_list_and_a_saved_plan_give_a_workbook_by_ward_and_month(visit):
    page, admissions = visit("release"), EXAMPLES["admissions"].contents()
    upload(page.locator("input[type=file]"), "admissions.csv", admissions)
    box(page, "Groups, with commas").evaluate("""box => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "Medical\\r\\nSurgical\\r\\nEar, nose\\r\\n");
        box.focus();
        const options = {clipboardData, bubbles: true, cancelable: true};
        box.dispatchEvent(new ClipboardEvent("paste", options));
    }""")
    box(page, "Groups, with commas").press("Enter")
    press(page, "Group further")
    choose(page, "Then by", "admitted")
    type_into(page, "First month", "2026-01")
    type_into(page, "Last month", "2026-12")
    page.get_by_text("With totals").click()
    choose(page, "Who is protected", "Each patient")
    expect(verdict(page)).to_contain_text("Ready")
    page.get_by_text("Save this plan, or use").click()
    plan = download(page, "Save this plan")

    press(page, "Close the file")
    expect(page.get_by_text("Or try it first")).to_be_visible()
    settle(page)
    upload(page.locator("input[type=file]"), "next month.csv", admissions)
    expect(verdict(page)).to_contain_text("List the groups")
    page.get_by_text("Save this plan, or use").click()
    upload(page.locator("input[type=file]"), "plan.json", plan)
    expect(verdict(page)).to_contain_text("No row is in “Ear, nose”")
    press(page, "Review and release")
    box(page, "Total budget ε").fill("3")
    press(page, "Spend ε = 1")
    expect(page.locator(".ed-pivot tbody tr")).to_have_count(4)
    expect_accessible(page)
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Download workbook")))
    assert [cell.value for cell in book["Count"]["A"][4:]] == [
        "Medical",
        "Surgical",
        "Ear, nose",
        "Total",
    ]


def test_a_rehearsal_follows_its_slider_and_gives_a_one_page_summary(visit):
    page = visit("release")
    press(page, "Made-up admissions")
    press(page, "Rehearse, for free")
    expect_live(page)
    expect(page.get_by_text("So the hidden count is")).to_be_visible()
    expect_accessible(page)
    summary = download(page, "Summary for a manager")
    drag(page, "ε for the whole release", 0)
    expect(verdict(page)).to_contain_text("Not good enough")
    expect(page.locator('.ed-map [data-shade="u"][data-next="n"]').first).to_be_visible()
    page.mouse.up()
    expect(page.locator(".ed-map [data-next]")).to_have_count(0)
    settle(page)
    page.go_back()
    expect(box(page, "ε for the whole release, exact")).to_have_value("0.01")
    expect(verdict(page)).to_contain_text("Ready to rehearse")
    page.goto("about:blank")
    page.set_content(summary.decode())
    assert printed_pages(page, "A4") == printed_pages(page, "Letter") == 1
