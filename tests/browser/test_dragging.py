"""The answer follows a slider that has not been let go, and letting go changes nothing more."""

import pytest
from playwright.sync_api import expect

from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.scenarios import links
from tests.browser.steps import (
    LAG,
    box,
    download,
    drag,
    expect_accessible,
    expect_address,
    expect_live,
    go_to,
    press,
    settle,
    thumb_of,
    type_into,
    verdict,
)
from tests.scenarios.making import signable, typed_on

SLIDERS = {
    "Scaling wall": "People in the group",
    "Accuracy frontier": "Accuracy you need",
    "Defense waterfall": "Speed you need",
    "Budget timeline": "Tables (1 a month)",
    "Risk": "Privacy loss ε",
}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ANSWER = """() => new Promise(requestAnimationFrame).then(() => [
    document.querySelector("svg.marks").innerHTML,
    ...[...document.querySelectorAll("[data-live]")].map((part) => part.textContent),
])"""


def expect_preview(page, state):
    expect(page.locator(".stMain")).to_have_attribute("data-preview", state)


def expect_to_follow(page, move, let_go):
    expect_live(page)
    settle(page)
    expect(page.locator("svg.marks")).to_be_visible()
    address, before = page.url, page.evaluate(ANSWER)
    move()
    expect_preview(page, "shown")
    during = page.evaluate(ANSWER)
    assert (page.url, during[0] == before[0], during[1] == before[1]) == (address, False, False)
    let_go()
    expect_preview(page, "none")
    settle(page)
    assert page.evaluate(ANSWER) == during
    assert page.url != address


def test_every_live_view_follows_the_mouse(visit):
    page = visit()
    for title, label in SLIDERS.items():
        go_to(page, title)
        expect_to_follow(page, lambda label=label: drag(page, label, 0.2), page.mouse.up)


def test_a_finger_on_a_phone_sees_the_chart_move_and_keeps_its_slider(visit):
    page = visit("scaling-wall", color_scheme="dark", **PHONE)
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def move():
        x, y, x_at = thumb_of(page, "People in the group")
        touch("touchStart", (x, y))
        for along in (0.5, 0.7, 0.9):
            touch("touchMove", (x_at(along), y))
        expect(verdict(page)).to_contain_text("useful")
        assert thumb_of(page, "People in the group")[1] == pytest.approx(y, abs=1)
        expect(page.locator("svg.marks")).to_be_in_viewport(ratio=1)

    expect_to_follow(page, move, lambda: touch("touchEnd"))


def test_a_held_key_is_followed_and_spoken_and_is_one_step_back(visit):
    page = visit("scaling-wall")
    slider = page.get_by_role("slider", name="People in the group")
    expect_live(page)
    expect(slider).to_have_attribute(
        "aria-description", "The verdict turns between 150 and 200, and between 1,500 and 2,000."
    )
    slider.focus()
    page.keyboard.down("ArrowRight")
    expect_address(page, first := typed_on(SCALING, {"scaling.people": 1500}))

    def hold():
        for _ in range(3):
            page.keyboard.down("ArrowRight")
        expect(slider).to_have_attribute("aria-valuetext", "5,000")

    expect_to_follow(page, hold, lambda: page.keyboard.up("ArrowRight"))
    page.go_back()
    expect_address(page, first)
    expect(verdict(page)).to_contain_text("With 1,500 people")


def test_on_a_slow_network_the_next_drag_outlasts_the_last_ones_answer(visit):
    page = visit("scaling-wall", before=lambda page: page.add_init_script(LAG % 400))
    type_into(page, "Error you accept ($), exact value", "123")
    expect(verdict(page)).to_contain_text("$123")
    expect_live(page)
    drag(page, "Privacy loss ε", 0.3)
    page.mouse.up()
    drag(page, "People in the group", 0.8)
    epsilon = page.get_by_role("slider", name="Privacy loss ε").get_attribute("aria-valuetext")
    expect(box(page, "Privacy loss ε, exact value")).to_have_value(epsilon)
    people = page.get_by_role("slider", name="People in").get_attribute("aria-valuetext")
    both = f"With {people} people at ε = {epsilon},"
    expect(verdict(page)).to_contain_text(both)
    page.mouse.up()
    expect_preview(page, "none")
    expect(verdict(page)).to_contain_text(both)
    assert links.from_link(page.url).scaling.acceptable_error == 123


def test_a_pin_stays_on_the_chart_and_in_its_downloads_and_is_saved_to_compare(visit):
    page = visit("scaling-wall")
    press(page, "Pin this")
    expect(page.locator(".ed-pin")).to_contain_text("Now move a slider")
    expect_to_follow(page, lambda: drag(page, "Privacy loss ε", 0.7), page.mouse.up)
    expect(page.locator(".ed-pin")).to_contain_text("where it was $200")
    picture = download(page, "as SVG").decode()
    for words in (SCALING.question, "Source: Epsilon Desk", "Pinned: $200", "Typical error ($)"):
        assert words in picture
    assert download(page, "as PNG").startswith(b"\x89PNG")
    press(page, "Save to compare")
    expect(page.locator(".ed-compared")).to_contain_text("Privacy loss ε: 1")


def test_a_local_link_offers_a_file_whose_sliders_work_offline(visit, browser, tmp_path):
    page = visit("scaling-wall", scenario := signable(SCALING))
    press(page, "Share link")
    expect(page.get_by_text("This link opens only on this computer")).to_be_visible()
    (file := tmp_path / "sent.html").write_bytes(download(page, "A file to explore"))

    with browser.new_context(offline=True, **PHONE) as phone:
        opened, asked = phone.new_page(), []
        opened.on("request", lambda request: asked.append(request.url))
        opened.on("pageerror", lambda error: asked.append(str(error)))
        opened.goto(file.as_uri())
        expect(opened.locator("#still")).to_have_count(0)
        sent = verdict(opened).text_content()
        assert sent == verdict(page).text_content()
        slider = opened.get_by_role("slider", name="People in the group")
        slider.tap(position={"x": slider.bounding_box()["width"] - 9, "y": 15})
        expect(verdict(opened)).to_contain_text("With 100,000,000 people")
        expect(opened.locator("svg.marks")).not_to_contain_text("Your group: $200")
        expect_accessible(opened)
        assert opened.evaluate("document.documentElement.scrollWidth") == 390
        opened.get_by_role("button", name="Put them back").tap()
        expect(verdict(opened)).to_have_text(sent)
        assert links.from_link(opened.locator("footer a").get_attribute("href")) == scenario
        assert asked == [file.as_uri()]
