"""read_table against pandas.read_csv, and how its time and memory grow with the rows.

python -m benchmarks.reader_speed
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

ROWS = (250_000, 500_000, 1_000_000, 2_000_000)
MILLION = 1_000_000
REPEATS = 11
LIMIT = 3
# A process of its own for each reading, so that its peak memory is its own.
_MEASURE = """
import sys, time, pandas, psutil
from epsilon_desk.tables import read_table
before, start = psutil.Process().memory_info().rss, time.perf_counter()
{"read_table": read_table, "read_csv": pandas.read_csv}[sys.argv[1]](sys.argv[2])
seconds = time.perf_counter() - start
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(seconds, int(peak.split()[1]) * 1024 - before)
"""


def staff(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": np.arange(1, rows + 1),
            "name": [f"Person {each:x}" for each in random.integers(0, 2**32, rows)],
            "department": random.choice(["Sales", "Legal", "Finance", "Support"], rows),
            "salary": random.integers(20_000, 200_000, rows),
            "bonus": random.uniform(0, 9_000, rows).round(2),
            "hired": np.datetime64("2000-01-01") + random.integers(0, 9_000, rows),
        }
    )


def numbers(rows: int) -> pd.DataFrame:
    """What pandas reads fastest."""
    random = np.random.default_rng(0)
    whole = {f"count {each}": random.integers(0, 1_000, rows) for each in range(4)}
    return pd.DataFrame(whole | {f"x {each}": random.normal(size=rows).round(4) for each in "ab"})


def measured(reader: str, path: Path) -> tuple[float, float]:
    """Seconds, and megabytes."""
    command = [sys.executable, "-c", _MEASURE, reader, str(path)]
    seconds, size = subprocess.check_output(command, text=True).split()
    return float(seconds), float(size) / 2**20


def compared(path: Path) -> tuple[float, float, float, float]:
    """Our seconds and megabytes, then the ratio of the fastest times and that of the medians."""
    turns = [(*measured("read_table", path), measured("read_csv", path)[0]) for _ in range(REPEATS)]
    (seconds, size, theirs), (usual, _, their_usual) = np.min(turns, 0), np.median(turns, 0)
    return seconds, size, seconds / theirs, usual / their_usual


def main() -> int:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for make, rows in [*((staff, each) for each in ROWS), (numbers, MILLION)]:
            make(rows).to_csv(path, index=False)
            seconds, size, ratio, of_medians = compared(path)
            ratios += [ratio] * (rows == MILLION)
            print(
                f"{make.__name__:8}{rows:>10,} rows: {ratio:.2f} × read_csv (medians: "
                f"{of_medians:.2f}); for a million rows, {seconds * MILLION / rows:.2f} s and "
                f"{size * MILLION / rows:.0f} MB"
            )
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
