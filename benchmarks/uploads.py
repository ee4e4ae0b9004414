"""The server's memory before, with and after three large uploads, in three rounds. Linux only.

python -m benchmarks.uploads
"""

import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect

from benchmarks.trial_memory import table
from epsilon_desk_ui.tables.room import BUSY
from tests.browser.steps import verdict
from tests.launching import chromium, serving

ROWS, ROUNDS, LIMIT, SECONDS_ALLOWED = 890_000, 3, 1.5, 120
ROUTES = ("release", "model-trial", "release")
PATIENCE_MS = 300_000


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, serving() as server:
        table(ROWS).to_csv(path := Path(folder, "people.csv"), index=False)
        process, ratios = psutil.Process(server.pid), []

        def size() -> float:
            return process.memory_info().rss / 2**20

        def upload(route: str):  # noqa: ANN202
            page = browser.new_page()
            page.goto(f"{server.url}/{route}")
            page.locator("input[type=file]").set_input_files(path)
            answer = verdict(page).or_(page.get_by_text(BUSY)).first
            expect(answer).to_be_visible(timeout=PATIENCE_MS)
            return page

        start = size()
        print(f"The file has {path.stat().st_size / 1e6:.0f} MB. At the start: {start:.0f} MiB")
        for _ in range(ROUNDS):
            pages, held = [*map(upload, ROUTES)], size()
            pages.append(upload(ROUTES[0]))
            fourth = "refused" if pages[-1].get_by_text(BUSY).count() else "taken"
            for page in pages:
                page.close()
            time.sleep(SECONDS_ALLOWED)
            ratios.append(size() / start)
            print(
                f"Three open: {held:.0f} MiB; a fourth is {fourth}; {SECONDS_ALLOWED} s after "
                f"closing: {size():.0f} MiB ({ratios[-1]:.2f} ×)",
                flush=True,
            )
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
