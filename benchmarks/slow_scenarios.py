"""The whole `report` command on the hardest valid scenarios, against the default one.

python -m benchmarks.slow_scenarios [HOW_MANY] [SCENARIO_FILE ...]

All are timed in this process first. The slowest few, and any files, then run as commands.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.hard_scenarios import hard_scenarios
from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.reports import report_csv

LIMIT, SLOWEST, TURNS = 8, 4, 3
FORMATS = ("csv", "html", "docx")


def seconds_for(*arguments: object) -> float:
    command = [sys.executable, "-m", "epsilon_desk_ui", "report", *map(str, arguments)]
    times = []
    for _ in range(TURNS):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return median(times)


def main(count: str = "300", *given: str) -> int:
    timed, worst = [], 0.0
    for seed, scenario in hard_scenarios(int(count)):
        start = time.perf_counter()
        report_csv(scenario)
        timed.append((time.perf_counter() - start, seed, scenario))
    with tempfile.TemporaryDirectory() as folder:
        paths = [*map(Path, given)]
        for _, seed, scenario in sorted(timed, key=lambda each: -each[0])[:SLOWEST]:
            paths.append(Path(folder, f"seed {seed}"))
            paths[-1].write_bytes(files.to_file(scenario))
        for kind in FORMATS:
            usual = seconds_for("--format", kind)
            print(f"{kind:5} the default: {usual:.2f} s", flush=True)
            for path in paths:
                worst = max(worst, ratio := seconds_for(path, "--format", kind) / usual)
                print(f"{kind:5} {path.name:24} {ratio:4.1f} ×", flush=True)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
