"""From a file to the figures of 12 × 6 × 12 cells, beside three libraries and reading alone.

python -m benchmarks.release_speed
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.peers import PEERS, rounds_of

ROWS = (200_000, 500_000, 1_000_000, 2_000_000)
MILLION, REPEATS = 1_000_000, 7
# Times reading alone, and for each row of the largest file times each row of the smallest.
LIMIT, GROWTH = 2, 1.25
WARDS = [f"Ward {each}" for each in "ABCDEFGHIJKL"]
AGES = [0, 18, 30, 45, 65, 80]
MONTHS = [f"2026-{each:02}" for each in range(1, 13)]
RELEASE = (
    f"--budget B --epsilon 1 --count --with-totals --hide-rows "
    f"--by ward --groups '{','.join(WARDS)}' "
    f"--by age --bands {','.join(map(str, AGES))} --by admitted --months 2026-01 2026-12"
)
# A process of its own, so that its peak memory is its own. As for a peer, imports are not timed.
_MEASURE = """
import contextlib, shlex, sys, time, opendp.prelude, psutil
from epsilon_desk.tables import read_table
from epsilon_desk_ui.commands import rehearse, release
from epsilon_desk_ui.cli import main
path, options, command = sys.argv[1], shlex.split(sys.argv[2]), sys.argv[3]
before, start = psutil.Process().memory_info().rss, time.perf_counter()
if options:
    assert not main([command, path, *options, "--output", path + ".out"])
else:
    read_table(path)
seconds = time.perf_counter() - start
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(seconds, int(peak.split()[1]) * 1024 - before)
"""


def admissions(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "patient": np.arange(1, rows + 1),
            "ward": random.choice(WARDS, rows),
            "age": random.integers(0, 100, rows),
            "admitted": np.datetime64("2026-01-01") + random.integers(0, 365, rows),
            "pay": random.integers(0, 200_000, rows),
        }
    )


def measured(path: Path, options: str, command: str = "release") -> tuple[float, float]:
    """Seconds, and megabytes. With no options it only reads."""
    line = [sys.executable, "-c", _MEASURE, str(path), options, command]
    seconds, size = subprocess.check_output(line, stderr=subprocess.DEVNULL).split()
    return float(seconds), float(size) / 2**20


def peers_job(table: pd.DataFrame, path: Path) -> dict:
    """They are spared the bands, months and totals: their file holds the labels."""
    bands = np.searchsorted(AGES, table.age, "right")
    table.assign(age=bands, admitted=table.admitted.dt.strftime("%Y-%m")).to_csv(path, index=False)
    by = {"ward": WARDS, "age": [str(each + 1) for each in range(len(AGES))], "admitted": MONTHS}
    job = {"file": str(path), "by": by, "statistics": ["count"], "bounds": (0, 200_000)}
    return job | {"epsilon": 1, "rounds": 3}


def peers_seconds(table: pd.DataFrame, path: Path) -> dict[str, float]:
    job = peers_job(table, path)
    return {peer: min(each["seconds"] for each in rounds_of(peer, job)) for peer in PEERS}


@contextmanager
def file_and_budget() -> Iterator[Path]:
    """Where to put the file. The budget is named B."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EPSILON_DESK_DATABASE_URL"] = f"sqlite:///{folder}/ledger.sqlite3"
        desk = [sys.executable, "-m", "epsilon_desk_ui"]
        subprocess.check_output([*desk, "ledger", "open", "B", "--epsilon", "100"])
        yield Path(folder, "admissions.csv")


def main() -> int:
    costs, are_met = [], []
    with file_and_budget() as path:
        for rows in ROWS:
            (table := admissions(rows)).to_csv(path, index=False)
            turns = [(*measured(path, RELEASE), measured(path, "")[0]) for _ in range(REPEATS)]
            seconds, size, reading = np.min(turns, 0)
            costs.append(np.array([seconds, size]) * MILLION / rows)
            print(
                f"{rows:>10,} rows: {seconds:.2f} s, {seconds / reading:.2f} × reading alone; for "
                f"a million rows, {costs[-1][0]:.2f} s and {costs[-1][1]:.0f} MB"
            )
            if rows == MILLION:
                are_met.append(seconds <= LIMIT * reading)
                for peer, theirs in peers_seconds(table, path).items():
                    print(f"{'':17}{seconds / theirs:.2f} × {peer} ({theirs:.2f} s)")
                    are_met.append(seconds < theirs)
    return int(not all([*are_met, *(costs[-1] <= GROWTH * costs[0])]))


if __name__ == "__main__":
    sys.exit(main())
