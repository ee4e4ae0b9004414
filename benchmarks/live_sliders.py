"""Redraws during a drag, and the wait for the next slider as a ratio to a bare page's rerun.

python -m benchmarks.live_sliders [MOVES]
"""

import sys

import numpy as np
from playwright.sync_api import Browser, Page, expect

from benchmarks.slider_speed import BARE_COMMAND, STOPWATCH, time_one_move
from benchmarks.slow_network import delayed
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.examples import EVERY_CHECK
from tests.browser.steps import drag, expect_live, settle, thumb_of
from tests.launching import chromium, serving

FEWEST_REDRAWS, LEAST_SHARE, LONGEST_WAIT = 15, 0.5, 3
DELAY, SWEEPS, WARM_UP, MOVES = 0.2, 8, 1, 7
LAPTOP = {"width": 1366, "height": 768}
VIEWS = {
    "Scaling wall": ("scaling-wall", "Privacy loss ε"),
    "Frontier": ("accuracy-frontier", "Privacy loss ε"),
    "Waterfall": ("defense-waterfall", "Speed you need"),
    "Timeline": ("budget-timeline", "Total budget ε"),
    "Timeline, queries": (f"budget-timeline?s={links.to_token(EVERY_CHECK)}", "Total budget ε"),
    "Risk": ("risk", "Privacy loss ε"),
}

# Moves the held thumb at every painted frame, as a mouse does. Playwright's own mouse waits a frame
# or two for each move. A redraw is a frame in which the chart or its figures have changed.
SWEEP = """async ([left, right, y, sweeps]) => {
    const count = {painted: 0, redrawn: 0}, start = performance.now(), steps = 30;
    let changed = false;
    const watcher = new MutationObserver(() => changed = true);
    const changes = {subtree: true, childList: true, attributeFilter: ["d", "fill", "transform"]};
    for (const part of document.querySelectorAll("svg.marks, [data-live]"))
        watcher.observe(part, changes);
    for (let step = 1; step <= sweeps * steps; step += 1) {
        const along = 1 - Math.abs(step / steps % 2 - 1);
        const pointer = {clientX: left + (right - left) * along, clientY: y, pointerId: 1};
        dispatchEvent(new PointerEvent("pointermove", {...pointer, pointerType: "mouse"}));
        await new Promise(requestAnimationFrame);
        count.painted += 1;
        count.redrawn += changed;
        changed = false;
    }
    return {...count, seconds: (performance.now() - start) / 1000};
}"""
# From letting go until the rerun is over and every slider has the frames for all its stops. Or,
# with `moves`, until the page answers for the next slider, which is moved three stops at once.
WAIT = """(moves) => addEventListener("pointerup", async ({timeStamp, target}) => {
    let finish;
    window.waited = new Promise((resolve) => finish = resolve);
    const frame = () => new Promise(requestAnimationFrame);
    const has = (selector) => document.querySelector(selector);
    const sliders = [...document.querySelectorAll("[data-track]")];
    const next = sliders.find((each) => !each.contains(target)) ?? sliders[0];
    await frame();
    if (moves) {
        const input = next.querySelector("input");
        const {set} = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
        set.call(input, input.valueAsNumber - 3);
        input.dispatchEvent(new Event("input", {bubbles: true}));
        await frame();
    }
    const busy = "[data-track=partial], [data-preview=shown], [data-preview=waiting], "
        + "[data-test-script-state=running], [data-test-script-state=rerunRequested]";
    while (moves ? !has("[data-preview=shown]") : has(busy)) await frame();
    finish(performance.now() - timeStamp);
}, true)"""


def opened(browser: Browser, address: str) -> Page:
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
    count = page.evaluate(SWEEP, [x_at(0.05), x_at(0.95), y, SWEEPS])
    page.close()
    return count["redrawn"] / count["seconds"], count["painted"] / count["seconds"]


def wait(page: Page, address: str, label: str, along: float, *, moves_on: bool) -> float:
    """In milliseconds. It is loaded afresh and let go without a pause, so nothing is prefetched."""
    page.bring_to_front()
    page.goto(address)
    expect_live(page)
    settle(page)
    page.evaluate(WAIT, moves_on)
    drag(page, label, along)
    page.mouse.up()
    return page.evaluate("window.waited")


def main(moves: int = MOVES) -> int:
    expect.set_options(timeout=30_000)
    with (
        serving() as desk,
        serving(BARE_COMMAND) as bare_server,
        delayed(desk.port, DELAY) as distant,
        chromium() as browser,
    ):
        rates = {
            name: [redraws(opened(browser, f"{url}/{route}"), label) for url in (desk.url, distant)]
            for name, (route, label) in VIEWS.items()
        }
        bare = opened(browser, bare_server.url)
        bare.evaluate(STOPWATCH)
        page = browser.new_page(viewport=LAPTOP)
        reruns, waits = [], {name: [] for name in VIEWS}
        # The pages take turns, so that a busy moment on the machine slows them all alike.
        for move in range(WARM_UP + moves):
            along = 0.15 + 0.03 * move + 0.5 * (move % 2)
            for name, (route, label) in VIEWS.items():
                address = f"{desk.url}/{route}"
                both = [wait(page, address, label, along, moves_on=each) for each in (True, False)]
                waits[name].append(both)
            reruns += [time_one_move(bare, "Power", each)[1] for each in (0.98 - along, along)]

    rerun, missed = np.median(reruns[2 * WARM_UP :]), False
    print(f"A bare page's rerun takes {rerun:.0f} ms. A star marks a miss.")
    print(f"{'':18}{'redrawn/painted':>17}{'delayed':>17}{'next answers':>17}{'every stop':>17}")
    for name in VIEWS:
        cells = [
            (f"{redrawn:.0f}/{painted:.0f}", redrawn < max(FEWEST_REDRAWS, LEAST_SHARE * painted))
            for redrawn, painted in rates[name]
        ] + [
            (f"{each:.0f} ms {each / rerun:.2f}×", each > LONGEST_WAIT * rerun)
            for each in np.median(waits[name][WARM_UP:], axis=0)
        ]
        missed |= any(is_miss for _, is_miss in cells)
        print(f"{name:18}", *(f"{text:>15}{'*' if is_miss else ' '}" for text, is_miss in cells))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
