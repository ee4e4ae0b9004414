"""From a cold browser to the chart, as a ratio to an earlier commit in the same run.

python -m benchmarks.first_load [COMMIT]
"""

import subprocess
import sys
import tempfile

import numpy as np
from playwright.sync_api import Browser

from tests.launching import EPSILON_DESK, chromium, serving

LIMIT = 1.3
RELEASE = "088ff94"
WARM_UP, LOADS = 1, 7
ROUTES = ("scaling-wall", "accuracy-frontier", "defense-waterfall", "budget-timeline", "risk")
UNTIL_DRAWN = """new Promise(function frame(resolve) {
    if (document.querySelector("svg.marks .role-mark path")) resolve(performance.now());
    else requestAnimationFrame(() => frame(resolve));
})"""


def time_one_load(browser: Browser, address: str) -> float:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address, wait_until="commit")
    taken = page.evaluate(UNTIL_DRAWN)
    page.wait_for_timeout(700)  # Or the server would still be busy during the next one.
    page.close()
    return taken


def main(commit: str = RELEASE) -> int:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        earlier = ("env", f"PYTHONPATH={folder}/core:{folder}/dashboard", *EPSILON_DESK)
        with serving(earlier) as before, serving() as now, chromium() as browser:
            times = [
                [
                    [time_one_load(browser, f"{server.url}/{route}") for server in (before, now)]
                    for route in ROUTES
                ]
                for _ in range(WARM_UP + LOADS)
            ]
    medians = np.median(times[WARM_UP:], axis=0)
    print(f"{'':18} {commit:>8} ms  now ms   ratio")
    for route, (then, present) in zip(ROUTES, medians, strict=True):
        print(f"{route:18} {then:11.0f} {present:7.0f} {present / then:7.2f}")
    return int(any(present > LIMIT * then for then, present in medians))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
