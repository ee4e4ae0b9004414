"""Slider release to redrawn chart on the checks that are not live, as a ratio to a bare page.

python -m benchmarks.slider_speed
"""

import sys
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from tests.browser.steps import drag
from tests.launching import EPSILON_DESK, chromium, serving

LIMIT = 1.5
WARM_UP, MOVES = 4, 40
BARE, TUNED = "bare page", "bare page, tuned"
SLIDERS = {
    BARE: "Power",
    TUNED: "Power",
    "training-run": "Noise multiplier",
    "claim-check": "Their noise multiplier",
    "techniques": "People in the data",
}

# Times the release, the frame painted after the chart's last change, and the end of the rerun.
STOPWATCH = """() => {
    addEventListener("pointerup", event => {
        window.released = event.timeStamp;
        window.redrawn = window.finished = null;
    }, true);
    new MutationObserver(changes => {
        if (changes.some(change => change.target.closest?.("svg.marks")))
            requestAnimationFrame(() => setTimeout(() => window.redrawn = performance.now()));
        if (changes.some(change => change.target.dataset?.testScriptState === "notRunning"))
            window.finished = performance.now();
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


BARE_COMMAND = (sys.executable, str(Path(__file__).with_name("bare_page.py")))


def time_one_move(page: Page, label: str, along: float) -> tuple[float, float]:
    """Milliseconds from the release to the chart, and to the end of the whole page."""
    page.bring_to_front()
    drag(page, label, along, steps=3)
    page.wait_for_timeout(150)
    page.mouse.up()
    page.wait_for_timeout(700)
    page.locator('[data-test-script-state="notRunning"]').wait_for()
    while not page.evaluate("window.redrawn"):
        assert page.evaluate("performance.now() - window.released") < 10_000, f"{label}: no redraw"
        page.wait_for_timeout(200)
    chart, whole = page.evaluate("[redrawn - released, Math.max(redrawn, finished) - released]")
    return chart, whole


def main() -> int:
    with (
        serving(EPSILON_DESK) as desk,
        serving(BARE_COMMAND) as bare,
        serving((*BARE_COMMAND, "--tuned")) as tuned,
        chromium() as browser,
    ):
        pages = {}
        for name in SLIDERS:
            page = pages[name] = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto({BARE: bare.url, TUNED: tuned.url}.get(name, f"{desk.url}/{name}"))
            page.locator("svg.marks").first.wait_for()
            page.evaluate(STOPWATCH)
        times = {name: [] for name in SLIDERS}
        # The pages take turns, so that a busy moment on the machine slows them all alike.
        for move in range(WARM_UP + MOVES):
            along = 0.35 + 0.2 * (move % 2) + 0.003 * move
            for name, label in SLIDERS.items():
                times[name].append(time_one_move(pages[name], label, along))

    medians = {name: np.median(each[WARM_UP:], axis=0) for name, each in times.items()}
    print(f"{'':18} chart ms  × bare  × tuned  whole page ms  × bare")
    for name, (chart, whole) in medians.items():
        print(
            f"{name:18} {chart:8.0f} {chart / medians[BARE][0]:7.2f} "
            f"{chart / medians[TUNED][0]:8.2f} {whole:14.0f} {whole / medians[BARE][1]:7.2f}"
        )
    return int(any(chart > LIMIT * medians[BARE][0] for chart, _ in medians.values()))


if __name__ == "__main__":
    sys.exit(main())
