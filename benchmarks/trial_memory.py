"""Peak memory of a whole trial on 500,000 rows by 30 columns, by command and by page. Linux only.

python -m benchmarks.trial_memory
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, expect

from tests.browser.steps import choose, press, verdict
from tests.launching import chromium, serving

ROWS, COLUMNS, LIMIT_MB = 500_000, 30, 1000
PATIENCE_MS = 900_000


def table(rows: int) -> pd.DataFrame:
    """Whole numbers, decimals with gaps, and words, in turn."""
    random = np.random.default_rng(0)
    kinds = (
        lambda: random.integers(0, 10_000, rows),
        lambda: np.where(random.random(rows) < 0.02, np.nan, random.normal(size=rows).round(2)),
        lambda: random.choice([f"kind {each}" for each in range(20)], rows),
    )
    frame = pd.DataFrame({f"x{at}": kinds[at % 3]() for at in range(COLUMNS - 1)})
    is_high = frame["x0"] / 2500 + frame["x1"].fillna(0) + random.logistic(size=rows) > 3
    frame.insert(0, "answer", np.where(is_high, "yes", "no"))
    return frame


def peak_of(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def by_command(path: Path, model: str) -> float:
    """It reports its own peak: one taken from outside would include this process's."""
    script = (
        "import sys; from epsilon_desk_ui.cli import main; assert main(sys.argv[1:]) == 0; "
        "print(flush=True); sys.stdin.read()"
    )
    options = ["--target", "answer", "--by", "x2", "--pate", "--model", model]
    with subprocess.Popen(
        [sys.executable, "-c", script, "trial", str(path), *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        next(line for line in process.stdout if line == b"\n")
        return peak_of(process.pid)


def by_page(path: Path, browser: Browser) -> float:
    with serving() as server:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{server.url}/model-trial")
        page.locator("input[type=file]").set_input_files(path)
        expect(verdict(page)).to_be_visible(timeout=PATIENCE_MS)
        choose(page, "Column to predict", "answer")
        press(page, "Run the trial")
        expect(verdict(page)).to_contain_text("Yes", timeout=PATIENCE_MS)
        page.get_by_text("PATE, ε = 1").wait_for()
        page.get_by_role("button", name="Cancel").wait_for(state="detached")
        return peak_of(server.pid)


def main() -> int:
    peaks = []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        table(ROWS // 100).to_csv(small, index=False)
        table(ROWS).to_csv(large, index=False)
        print(f"The file has {large.stat().st_size / 1e6:.0f} MB.")
        for name, measure in {
            "command, logistic": lambda path: by_command(path, "logistic"),
            "command, network": lambda path: by_command(path, "network"),
            "server, whole sweep": lambda path: by_page(path, browser),
        }.items():
            least, start = measure(small), time.perf_counter()
            peaks.append(measure(large))
            print(
                f"{name:20} {peaks[-1]:4.0f} MB, {peaks[-1] / least:.1f} × a hundredth of the "
                f"rows, in {time.perf_counter() - start:.0f} s",
                flush=True,
            )
    return int(max(peaks) >= LIMIT_MB)


if __name__ == "__main__":
    sys.exit(main())
