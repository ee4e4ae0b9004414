"""What the peers' scripts share. It needs only the standard library."""

import json
import sys
import time
from collections.abc import Callable
from types import SimpleNamespace


def run(release: Callable[[SimpleNamespace], list[dict]], *, has_medians: bool = True) -> None:
    """The job has a file, the labels of each grouping, statistics of "pay", bounds and ε."""
    job, rounds = SimpleNamespace(**json.loads(sys.argv[1])), []
    for _ in range(job.rounds if has_medians or "median" not in job.statistics else 0):
        start = time.perf_counter()
        rows = release(job)
        rounds.append({"seconds": time.perf_counter() - start, "rows": rows})
    json.dump(rounds, sys.stdout, default=float)
