"""What a visitor does, and what they can see."""

import re
import time

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.reports import report_csv

# Delays every message to the server, in order, as a slow network would.
LAG = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), %d); };
"""
# The menu lists these only while they are in use.
FROM_HOME = {
    "Training run": "What does this training plan cost",
    "Techniques": "the right tool",
    "Model trial": "What would privacy cost our model",
    "Lesson": "five-minute lesson",
}


def verdict(page):
    return page.locator(".ed-verdict")


def box(page, label):
    return page.get_by_role("textbox", name=label).first


def type_into(page, label, text):
    box(page, label).fill(text)
    box(page, label).press("Enter")


def thumb_of(page, label):
    """Where a slider's thumb is, and where its track starts and ends."""
    slider = page.locator(".stSlider").filter(has_text=label).first
    track = slider.bounding_box()
    thumb = slider.get_by_test_id("stSliderThumbValue").locator("..").bounding_box()
    x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
    return x, y, lambda along: track["x"] + track["width"] * along


def drag(page, label, along, steps=4):
    """To a share of the track, without letting go."""
    x, y, x_at = thumb_of(page, label)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x_at(along), y, steps=steps)


def expect_live(page):
    """Every main slider has the frames for all its stops."""
    expect(page.locator('[data-track="complete"]').first).to_be_visible()
    expect(page.locator('[data-track="partial"]')).to_have_count(0)


def choose(page, label, option):
    settle(page)
    chooser = page.get_by_role("combobox", name=label)
    # To the middle, so that the click has no cause to scroll: that would close the list.
    chooser.evaluate("chooser => chooser.scrollIntoView({block: 'center', behavior: 'instant'})")
    page.wait_for_timeout(500)
    chooser.click()
    page.get_by_role("option", name=option).click()


def open_every_fold(page):
    """One at a time: a fold fills only once it is open, and may then hold another."""
    folds, at = page.get_by_test_id("stExpander").filter(visible=True), 0
    while at < folds.count():
        fold, at = folds.nth(at), at + 1
        if fold.locator("details").first.get_attribute("open") is None:
            fold.locator("summary").first.press("Enter")
        expect(fold.get_by_test_id("stElementContainer").first).to_be_visible()
        settle(page)


def go_to(page, title):
    link = page.get_by_test_id("stSidebar").locator("a", has_text=title)
    if title in FROM_HOME and not link.count():
        go_to(page, "Home")
        page.get_by_role("link", name=FROM_HOME[title]).last.click()
    elif page.viewport_size["width"] < 640:  # The menu is folded away.
        link.dispatch_event("click")
    else:
        link.click()
    expect(page).to_have_title(f"{title} · Epsilon Desk")
    settle(page)


def settle(page):
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()


def expect_address(page, scenario):
    deadline = time.monotonic() + 20
    while links.to_token(scenario) not in page.url and time.monotonic() < deadline:
        page.wait_for_timeout(50)
    assert links.from_link(page.url) == scenario, verdict(page).all_inner_texts()
    settle(page)


def download(page, label):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def from_menu(page, label, menu="Download"):
    settle(page)
    # A fold that is still opening would carry the open menu off the screen.
    expect(page.locator("details[style*=height]")).to_have_count(0)
    page.get_by_test_id("stPopoverButton").filter(has_text=menu).click()
    page.wait_for_timeout(500)  # As long as a hand takes to reach the menu's item.
    content = download(page, label)
    page.keyboard.press("Escape")
    return content


def press(page, label):
    settle(page)
    # A key between two clicks keeps quick ones on the same spot from counting as a double click.
    page.keyboard.press("Shift")
    page.get_by_role("button", name=label).filter(visible=True).first.click()


def request_spend(page, epsilon, purpose):
    """On the ledger, up to the button that records it."""
    type_into(page, "ε to spend, exact value", epsilon)
    expect(verdict(page)).to_contain_text("fit")
    press(page, "Record this spend")
    box(page, "Purpose").fill(purpose)


def follow(page, question):
    """From the home page."""
    page.get_by_role("link", name=question).last.click()
    expect(page).not_to_have_title("Home · Epsilon Desk")
    settle(page)


def tab_to(page, target):
    expect(target).to_be_visible()
    settle(page)
    for _ in range(80):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key does not reach {target}.")


def expect_accessible(page):
    """Nothing that axe-core calls serious or critical, and words for every chart."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # What is still fading in would be judged by the colour of that moment.
    page.evaluate("""async () => {
        const ending = (each) => each.effect.getComputedTiming().endTime < Infinity;
        await Promise.allSettled(document.getAnimations().filter(ending).map((e) => e.finished));
    }""")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    grave = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not grave, (page.title(), [(each["id"], each["nodes"][0]) for each in grave])
    for chart in page.locator(".ed-chart > [role=img]").all():
        assert len(chart.get_attribute("aria-label")) > 30, page.title()


def overlapping_labels(page):
    """Pairs of a chart's texts that lie on one another, and any text that is cut off."""
    return page.evaluate("""() => [...document.querySelectorAll("svg.marks")].flatMap((chart) => {
        const frame = chart.getBoundingClientRect();
        const texts = [...chart.querySelectorAll("text")]
            .filter((text) => text.textContent && text.getAttribute("opacity") !== "0")
            .map((text) => [text.textContent, text.getBoundingClientRect()]);
        const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
        // A text's box has two pixels of air above and below its letters.
        const meet = (a, b) =>
            shared(a, b, "left", "right") > 0 && shared(a, b, "top", "bottom") > 2;
        return texts.flatMap(([words, box], at) => [
            ...(box.left < frame.left - 2 || box.right > frame.right + 2 ? [[words]] : []),
            ...texts.slice(at + 1).filter(([, other]) => meet(box, other)).map(([w]) => [words, w]),
        ]);
    })""")


def printed_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def expect_link_and_report(page, visit, check):
    """The address opens on the same answer elsewhere, and the download is that scenario's."""
    content = from_menu(page, "This page (CSV)")
    scenario = links.from_link(page.url)
    assert content == report_csv(scenario, [check])
    expect(verdict(visit(check.route, scenario))).to_have_text(verdict(page).text_content())
