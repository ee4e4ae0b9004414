"""Redraws during a drag, and the wait for the next slider as a ratio to a bare page's rerun.

python -m benchmarks.live_sliders
"""

import sys

import numpy as np
from playwright.sync_api import Page

from benchmarks.slider_speed import BARE_COMMAND, STOPWATCH, time_one_move
from benchmarks.slow_network import delayed
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.examples import EVERY_CHECK
from tests.browser.steps import drag, expect_live, settle, thumb_of
from tests.launching import chromium, serving

FEWEST_REDRAWS, LEAST_SHARE, LONGEST_WAIT = 15, 0.5, 3
DELAY, SWEEPS, WARM_UP, MOVES = 0.2, 6, 2, 15
LAPTOP = {"width": 1366, "height": 768}
VIEWS = {
    "Scaling wall": ("scaling-wall", "Privacy loss ε"),
    "Frontier": ("accuracy-frontier", "Privacy loss ε"),
    "Waterfall": ("defense-waterfall", "Speed you need"),
    "Timeline": ("budget-timeline", "Total budget ε"),
    "Timeline, queries": (f"budget-timeline?s={links.to_token(EVERY_CHECK)}", "Total budget ε"),
    "Risk": ("risk", "Privacy loss ε"),
}

# Counts the frames that the browser paints, and those in which the chart had changed.
COUNTER = """() => {
    const count = window.count = {painted: 0, redrawn: 0, start: performance.now()};
    let changed = false;
    new MutationObserver(() => changed = true).observe(
        document.querySelector("svg.marks"), {subtree: true, childList: true, attributes: true});
    (function frame() {
        count.painted += 1;
        count.redrawn += changed;
        changed = false;
        if (count === window.count) requestAnimationFrame(frame);
    })();
}"""
# Live means that the rerun is over and every slider has the frames for all its stops.
UNTIL_LIVE = """() => addEventListener("pointerup", ({timeStamp}) => {
    window.waited = null;
    const busy = '[data-track=partial], [data-preview=shown], [data-preview=waiting], '
        + '[data-test-script-state=running], [data-test-script-state=rerunRequested]';
    (function frame() {
        if (document.querySelector(busy)) requestAnimationFrame(frame);
        else window.waited = performance.now() - timeStamp;
    })();
}, true)"""


def opened(browser, address: str) -> Page:
    page = browser.new_page(viewport=LAPTOP)
    page.goto(address)
    page.locator("svg.marks").first.wait_for()
    return page


def redraws(page: Page, label: str) -> tuple[float, float]:
    """Redraws and painted frames a second, while the thumb sweeps a stop or so at each move."""
    page.bring_to_front()
    expect_live(page)
    _, y, x_at = thumb_of(page, label)
    drag(page, label, 0.05)
    page.evaluate(COUNTER)
    for sweep in range(SWEEPS):
        page.mouse.move(x_at(0.05 if sweep % 2 else 0.95), y, steps=30)
    count = page.evaluate("({...count, seconds: (performance.now() - count.start) / 1000})")
    page.close()
    return count["redrawn"] / count["seconds"], count["painted"] / count["seconds"]


def wait_for_the_next_slider(page: Page, label: str, along: float) -> float:
    """In milliseconds. It is loaded afresh and let go without a pause, so nothing is prefetched."""
    page.bring_to_front()
    page.reload()
    expect_live(page)
    settle(page)
    page.evaluate(UNTIL_LIVE)
    drag(page, label, along)
    page.mouse.up()
    page.wait_for_timeout(1000)
    return page.wait_for_function("window.waited", polling=200).json_value()


def main() -> int:
    with (
        serving() as desk,
        serving(BARE_COMMAND) as bare_server,
        delayed(desk.port, DELAY) as far_away,
        chromium() as browser,
    ):
        rates = {
            name: [
                redraws(opened(browser, f"{url}/{route}"), label) for url in (desk.url, far_away)
            ]
            for name, (route, label) in VIEWS.items()
        }
        bare = opened(browser, bare_server.url)
        bare.evaluate(STOPWATCH)
        pages = {name: opened(browser, f"{desk.url}/{route}") for name, (route, _) in VIEWS.items()}
        reruns, waits = [], {name: [] for name in VIEWS}
        # The pages take turns, so that a busy moment on the machine slows them all alike.
        for move in range(WARM_UP + MOVES):
            along = 0.1 + 0.018 * move + 0.45 * (move % 2)
            reruns.append(time_one_move(bare, "Power", along)[1])
            for name, (_, label) in VIEWS.items():
                waits[name].append(wait_for_the_next_slider(pages[name], label, along))

    rerun, missed = np.median(reruns[WARM_UP:]), False
    print(f"A bare page's rerun: {rerun:.0f} ms")
    print(f"{'':18} redraws/s  painted/s   delayed: redraws/s  painted/s   next ms  × bare")
    for name, ((near, near_painted), (far, far_painted)) in rates.items():
        wait = np.median(waits[name][WARM_UP:])
        is_slow = wait > LONGEST_WAIT * rerun or any(
            redrawn < max(FEWEST_REDRAWS, LEAST_SHARE * painted) for redrawn, painted in rates[name]
        )
        missed |= is_slow
        print(
            f"{name:18} {near:9.0f} {near_painted:10.0f} {far:20.0f} {far_painted:10.0f} "
            f"{wait:9.0f} {wait / rerun:7.2f}{'  missed' * int(is_slow)}"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
