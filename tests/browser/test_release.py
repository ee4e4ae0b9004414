"""From a salary sheet to mean pay by department."""

from playwright.sync_api import expect

from tests.browser.steps import box, choose, download, press, type_into, verdict

MARKDOWN = "![](//a.test)$x$"
LINES = [f'Secret {n:06},Sales,"$71,317"' for n in range(60_000)] + [f"Secret,{MARKDOWN},1"] * 8
SHEET = "\r\n".join(["Pay report", "Name,Department,Salary", *LINES, "Total,,1"]).encode()
MOST_ACTIONS = 10


def test_ten_actions_give_figures_that_survive_a_reload_and_leave_no_row_behind(
    visit, server, ledger, database_file
):
    assert len(SHEET) > 2**20  # Large enough for Starlette to want a temporary file.
    page, upload = visit(), {"name": "pay.csv", "mimeType": "text/csv", "buffer": SHEET}
    actions = [
        lambda: page.get_by_role("link", name="Start from a spreadsheet").click(),
        lambda: page.locator("input[type=file]").set_input_files(upload),
        lambda: choose(page, "Of the column", "salary"),
        lambda: type_into(page, "Highest value", "$200,000"),
        lambda: choose(page, "Grouped by", "department"),
        lambda: type_into(page, "Groups, with commas", f"Sales, {MARKDOWN}"),
        lambda: press(page, "Review and release"),
        lambda: box(page, "Total budget ε").fill("3"),
        lambda: page.get_by_role("button", name="Spend ε = 1 and release").dblclick(),
    ]
    assert len(actions) <= MOST_ACTIONS
    for action in actions:
        action()
    expect(verdict(page)).to_contain_text(f"Do not rely on “{MARKDOWN}”")
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    expect(page.locator("svg.marks")).to_contain_text("Sales: 71,")
    expect(page.locator("img, .katex")).to_have_count(0)
    first, table = download(page, "Download (CSV)"), page.locator(".ed-table").inner_text()
    page.reload()
    expect(page.locator(".ed-table")).to_have_text(table, use_inner_text=True)
    assert download(page, "Download (CSV)") == first

    (book,) = ledger.books(ledger.budgets())
    assert (len(book.entries), book.left().loss) == (1, 2)
    assert b"Secret" not in first + database_file.read_bytes() + server.output().encode()
    assert "SPOOLED" not in server.output()
