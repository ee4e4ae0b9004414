from playwright.sync_api import expect

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.reports import comparison_csv, report_csv
from epsilon_desk.scenarios.scenario import Scenario
from tests.browser.steps import (
    box,
    choose,
    download,
    expect_accessible,
    expect_address,
    follow,
    from_menu,
    go_to,
    open_every_fold,
    overlapping_labels,
    press,
    settle,
    type_into,
    verdict,
)
from tests.scenarios.making import answering, typed_on

# Short enough for the shortest text field.
MARKDOWN = "![](//a.test)$x$"


def test_home_leads_to_views_that_fit_a_laptop_and_follow_their_sliders(visit):
    page = visit()  # One tab for all, since a new one costs more than the check.
    for check in CHECKS:
        go_to(page, "Home")
        follow(page, check.question)
        expect(page.get_by_role("heading", level=1)).to_have_text(check.question)
        chart = page.locator(".ed-chart svg.marks")
        expect(chart, check.route).to_be_in_viewport(ratio=1)
        expect(verdict(page), check.route).to_be_in_viewport(ratio=1)
        before = chart.text_content()
        page.get_by_role("slider").first.press("ArrowRight")
        expect(chart, check.route).not_to_have_text(before)


def test_every_page_fits_a_phone_and_is_accessible_in_the_dark(visit):
    page = visit(viewport={"width": 390, "height": 844}, color_scheme="dark")
    examples = {
        "Ledger": "Try a made-up example",
        "Release statistics": "Made-up salaries",
        "Model trial": "Made-up hospital stays",
    }
    for title in ("Home", *(check.title for check in CHECKS), "Sign and share", *examples):
        go_to(page, title)
        if title in examples:
            expect_accessible(page)
            press(page, examples[title])
            expect(page.locator("svg.marks").first).to_be_visible()
        if title == "Model trial":
            press(page, "Cancel")  # Or it would go on redrawing, and slow the other tests.
            expect(page.get_by_role("button", name="Finish the trial")).to_be_visible()
        settle(page)
        main = page.get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollWidth - main.clientWidth") == 0, title
        assert overlapping_labels(page) == [], title
        expect_accessible(page)


def test_from_the_frontier_to_a_training_run_and_onto_the_timeline(visit):
    plan = {"timeline.scheduled": [], "timeline.queries_per_day": 100}
    page = visit("accuracy-frontier", Scenario().edited(plan))
    page.get_by_role("link", name="Plan a training run within this ε").click()
    expect(verdict(page)).to_contain_text("Over your limit")
    page.get_by_role("button", name="Use noise multiplier").click()
    expect(verdict(page)).to_contain_text("Within your limit")
    press(page, "See what this run risks")
    expect(page.get_by_text("Taken from the training run")).to_be_visible()
    expect(page.get_by_role("slider", name="Noise multiplier")).to_be_visible()
    # By keyboard: it is where the last button was, so a click this soon would be half of a double.
    page.get_by_role("link", name="Change the rest of the training run").press("Enter")
    expect(verdict(page)).to_contain_text("Within your limit")
    settle(page)
    page.get_by_role("button", name="Count this run on the budget timeline").click()
    expect(verdict(page)).to_contain_text("This counts one training run.")
    choose(page, "Train the model", "Never")
    expect(page.get_by_text("None falls within")).to_be_visible()
    choose(page, "Train the model", "Quarterly")
    expect(page.get_by_text("With 4 runs")).to_be_visible()
    page.get_by_role("button", name="Use optimal composition").click()
    expect(verdict(page)).to_contain_text("Long enough")


def test_a_views_csv_has_the_latest_edit(visit):
    page = visit("scaling-wall")
    page.get_by_role("button", name="Use 2,000 people").click()
    edited = typed_on(SCALING, {"scaling.people": 2000})
    expect_address(page, edited)
    assert from_menu(page, "This page") == report_csv(edited, [SCALING])


def test_a_download_holds_what_was_still_being_typed(visit):
    page = visit("scenarios")
    box(page, "Notes").fill("Just typed")
    assert files.from_file(from_menu(page, "Scenario file")).notes == "Just typed"


def test_save_compare_download_and_upload(visit):
    page = visit("scenarios", EXAMPLES[0])
    stored = from_menu(page, "Scenario file")
    assert from_menu(page, "Full report") == report_csv(EXAMPLES[0])
    press(page, "Save")
    expect(page.get_by_text("Saved “A plan that works”")).to_be_visible()

    type_into(page, "A link, from", f"https://desk.example/?s={links.to_token(EXAMPLES[1])}")
    expect_address(page, EXAMPLES[1])
    press(page, "Save")
    expect(page.get_by_text("Saved “A small clinic”")).to_be_visible()
    page.get_by_text("The figures behind them").click()
    expect(page.locator(".ed-marked", has_text="typical error").first).to_contain_text("$40")
    compared = {each.name: each for each in EXAMPLES[:2]}
    assert download(page, "Download the comparison") == comparison_csv(compared)

    assert stored == files.to_file(EXAMPLES[0])
    upload = {"name": "plan.json", "mimeType": "application/json", "buffer": stored}
    page.locator("input[type=file]").set_input_files(upload)
    expect_address(page, EXAMPLES[0])


def test_with_every_fold_open_pages_are_accessible_and_users_text_stays_text(visit):
    text = f"{MARKDOWN} <img src=//a.test> www.a.test **b**"
    spend = {"name": text, "epsilon": 20}
    scenario = answering(
        changes={
            **dict.fromkeys(("name", "notes", "scaling.groups.0.name"), text),
            **dict.fromkeys(("defenses.layers.1.name", "defenses.layers.1.threat"), text),
            "defenses.layers.1.required": True,
            "scaling.unit": MARKDOWN,
            "claim.vendor": text,
            "timeline.scheduled": [spend],
            "training.later_phases": [{"name": text, "epochs": 1, "noise_multiplier": 2}],
        }
    )
    page = visit("scenarios", scenario)
    press(page, "Save")
    expect(page.get_by_role("button", name="Open", exact=True)).to_be_visible()
    type_into(page, "Scenario name", f"2 {text}")
    press(page, "Save")
    expect(page.locator(".ed-compared").first).to_be_visible()
    for title in ("Sign and share", "Home", *(check.title for check in CHECKS)):
        go_to(page, title)
        open_every_fold(page)
        if title != "Sign and share":
            expect(page.locator(".ed-workings")).to_be_visible()
        if title == "Defense waterfall":
            page.locator("svg.marks .mark-rect path").nth(4).hover(force=True)
            expect(page.locator("#vg-tooltip-element")).to_contain_text(text)
        if title == "Training run":
            expect(box(page, "Phase name")).to_have_value(text)
        elif title not in ("Accuracy frontier", "Techniques", "Risk"):
            expect(page.get_by_test_id("stMain")).to_contain_text(MARKDOWN)
        expect(page.locator("img, .katex, a[href*='a.test']")).to_have_count(0)
        expect_accessible(page)
