"""Time and peak memory of each document, as ratios to the CSV report in the same run.

python -m benchmarks.documents
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.examples import EXAMPLES

LIMIT, TURNS = 3, 5
LINKS = [links.to_token(each) for each in EXAMPLES]
REPORTS = {
    "CSV report": (LINKS[0],),
    "Decision brief": (LINKS[0], "--format", "html"),
    "Board page, four options": (*LINKS, "--format", "html"),
    "Impact assessment": (LINKS[0], "--format", "docx"),
}


def measure(arguments: tuple[str, ...], output: Path) -> tuple[float, float]:
    """Seconds for the whole command, and MiB for its own process, without the renderer's."""
    start = time.perf_counter()
    command = (sys.executable, "-m", "epsilon_desk_ui", "report", *arguments, "--output", output)
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "report")
        turns = [[measure(each, output) for each in REPORTS.values()] for _ in range(TURNS)]
    medians = [tuple(map(median, zip(*each, strict=True))) for each in zip(*turns, strict=True)]
    csv_seconds, csv_size = medians[0]
    for name, (seconds, size) in zip(REPORTS, medians, strict=True):
        ratios = f"{seconds / csv_seconds:5.2f} × the time, {size / csv_size:5.2f} × the memory"
        print(f"{name:26} {seconds:5.2f} s {size:5.0f} MiB  {ratios}")
    return int(max(seconds for seconds, _ in medians) > LIMIT * csv_seconds)


if __name__ == "__main__":
    sys.exit(main())
