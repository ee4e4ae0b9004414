from playwright.sync_api import expect

from tests.browser.steps import choose, download, press, verdict
from tests.trials.making import contents, people

MARKDOWN = "![](//a.test)$x$"


def test_a_trial_draws_as_it_goes_and_can_be_cancelled(visit):
    table = people(20_000).replace("Legal", MARKDOWN).rename(columns={"left": MARKDOWN})
    upload = {"name": "staff.csv", "mimeType": "text/csv", "buffer": contents(table)}
    page = visit("model-trial")
    page.locator("input[type=file]").set_input_files(upload)
    choose(page, "Column to predict", MARKDOWN)
    press(page, "Run the trial")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(verdict(page)).to_contain_text("Yes: a private model is useful")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Finish the trial")).to_be_visible()
    expect(page.locator("svg.marks").first).to_be_in_viewport(ratio=1)
    choose(page, "Compare the groups in", "team")
    expect(page.locator(".ed-table").first).to_contain_text(MARKDOWN)
    expect(page.locator("img, .katex")).to_have_count(0)
    report = download(page, "Download the report")
    assert b"\nprivate,accuracy," in report
    assert b"pate at epsilon 10," not in report
