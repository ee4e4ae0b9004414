"""Seven decisions, each from the home page of a fresh install to its end."""

from datetime import date

from playwright.sync_api import expect

from epsilon_desk.scenarios import links
from tests.browser import road
from tests.browser.steps import (
    box,
    choose,
    download,
    follow,
    go_to,
    press,
    printed_pages,
    settle,
    tab_to,
    type_into,
    verdict,
)

MARKDOWN = "![](//a.test)$x$"
LINES = [f"Secret {n:06};Sales;71.317,50 €" for n in range(60_000)] + [f"Secret;{MARKDOWN};1"] * 8
SHEET = "\r\n".join(["Pay report", "Name;Department;Salary", *LINES, "Total;;1"]).encode("cp1252")
MOST_ACTIONS = 7


def test_a_group_of_eight_by_keyboard_alone(visit):
    page = visit()
    tab_to(page, page.get_by_role("link", name="Is this group large enough"))
    page.keyboard.press("Enter")
    tab_to(page, box(page, "People in the group, exact value"))
    page.keyboard.type("8\n")
    expect(verdict(page)).to_contain_text("No: unusable. With 8 people")
    expect(verdict(page)).to_contain_text("off by $25,000")
    tab_to(page, page.get_by_role("button", name="Use 2,000 people"))
    page.keyboard.press("Space")
    expect(verdict(page)).to_contain_text("Yes: the figure is useful")


def test_a_stack_that_keeps_dp_sgd_at_700_tokens_a_second(visit):
    page = visit()
    follow(page, "Is the service fast enough")
    type_into(page, "Speed you need (tokens/s), exact value", "700")
    choose(page, "Layers you must keep", "DP-SGD")
    page.keyboard.press("Escape")
    expect(verdict(page)).to_contain_text("No: target missed")
    press(page, "Use this")
    expect(verdict(page)).to_contain_text("handles 723.8 tokens/s; you need 700")
    expect(page.locator("svg.marks")).to_contain_text("DP-SGD")


def test_quarterly_retraining_after_4_point_2_of_10_and_recording_the_next_run(visit, ledger):
    page = visit()
    follow(page, "How long will the privacy budget last?")
    type_into(page, "What will you publish?", "a few models a year")
    expect(page.get_by_text("is not understood")).to_be_visible()
    expect(box(page, "What will you publish?")).to_have_value("a few models a year")
    type_into(page, "What will you publish?", "quarterly retraining")
    type_into(page, "Retraining (1 a quarter), ε each, exact value", "1.4")
    page.get_by_text("Already spent, and each spend in detail").click()
    type_into(page, "Must last for", "275")
    settle(page)
    page.get_by_role("spinbutton", name="year").press_sequentially("20270401")
    type_into(page, "ε already spent", "4.2")
    expect(verdict(page)).to_contain_text("8.4 of the budget of ε = 10 is spent")
    expect(verdict(page)).to_contain_text("This counts 3 × “Retraining”")

    page.get_by_role("link", name="Take this plan to the ledger").click()
    box(page, "Budget name").fill("Staff")
    expect(box(page, "Total budget ε")).to_have_value("10")
    press(page, "Open the budget")
    expect(page.get_by_text("Your timeline counts more as spent")).to_be_visible()
    for request, purpose, left in (
        ("What was already", "To March", 5.8),
        ("Retraining", "Q2", 4.4),
    ):
        press(page, request)
        expect(verdict(page)).to_contain_text("Yes: it fits")
        press(page, "Record this spend")
        box(page, "Purpose").fill(purpose)
        press(page, "Record as spent")
        expect(verdict(page)).to_contain_text(f"ε = {left} is left")
    expect(page.get_by_text("Your timeline counts more as spent")).to_have_count(0)
    entries = ledger.book(ledger.budget("Staff")).entries
    assert [(each.purpose, float(each.cost.epsilon)) for each in entries] == [
        ("To March", 4.2),
        ("Q2", 1.4),
    ]


def test_mean_pay_from_a_semicolon_export_takes_seven_actions_and_leaves_no_row_behind(
    visit, server, ledger, database_file
):
    assert len(SHEET) > 2**20  # Large enough for Starlette to want a temporary file.
    page, upload = visit(), {"name": "pay.csv", "mimeType": "text/csv", "buffer": SHEET}
    follow(page, "What can we publish from a spreadsheet?")
    actions = [
        lambda: page.locator("input[type=file]").set_input_files(upload),
        lambda: type_into(page, "Highest value", "€200,000"),
        lambda: type_into(page, "Groups, with commas", f"Sales, {MARKDOWN}"),
        lambda: press(page, "decimal comma"),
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


def test_two_options_become_one_page_for_the_board(visit):
    page = visit()
    for name, people, epsilon in (("By division", "5,000", "0.8"), ("By team", "400", "5")):
        go_to(page, "Scaling wall")
        type_into(page, "People in the group, exact value", people)
        type_into(page, "Privacy loss ε, exact value", epsilon)
        expect(verdict(page)).to_contain_text(f"With {people} people at ε = {epsilon},")
        go_to(page, "Home")
        follow(page, "What do we sign, or hand to the board?")
        if name == "By division":
            press(page, "Confirm as mine")
        type_into(page, "Scenario name", name)
        press(page, "Save")
        expect(page.get_by_text(f"Saved “{name}”")).to_be_visible()
    expect(verdict(page)).to_contain_text("“By division” comes first. It passes 1 of 1 question")
    on_screen = verdict(page).inner_text()

    page.set_content(download(page, "One page for the board").decode())
    expect(page.locator(".answer")).to_contain_text(on_screen)
    expect(page.locator("header")).to_contain_text(str(date.today().year))
    expect(page.locator(".signature")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Starting point")
    assert printed_pages(page, "A4") == 1
    address = page.get_by_role("link", name="By team").get_attribute("href")
    assert address.startswith(page.url.partition("scenarios")[0] + "?s=")
    assert links.from_link(address).scaling.people == 400


def test_from_a_file_through_a_rehearsal_and_a_request_to_a_signed_record(visit, ledger):
    ana = visit()
    for stage, page in road.stages(ana, visit):
        # The rehearsal's colours must not stay on the plan's slider.
        assert bool(page.locator("[data-track]").count()) == (stage in ("rehearse", "request"))
    brief = download(ana, "Decision brief, to sign").decode()
    for fact in ("Asked by Ana", "Approved by Ben", str(ledger.seal()), 'class="signature"'):
        assert fact in brief
    (book,) = ledger.books(ledger.budgets())
    assert (len(book.requests), book.left().loss) == (1, 2)
