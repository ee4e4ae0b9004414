"""The accountant's peak memory at its limits, each case in a fresh process. Linux only.

python -m benchmarks.accountant_memory
"""

import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from multiprocessing import get_context
from operator import or_

import numpy as np

from epsilon_desk.accounting import Gaussian, Laplace, LooseBoundWarning, Mechanism, Poisson, PureDP

LIMIT_MB = 500
DELTA = 1e-18


def sampled(noise: float, rate: float, steps: int) -> Mechanism:
    return Poisson(Gaussian(noise), rate) * steps


def all_of(mechanisms: list[Mechanism]) -> Mechanism:
    return reduce(or_, mechanisms)


NOISES, RATES = np.geomspace(0.1, 10, 200), np.geomspace(1e-6, 0.9, 200)
CASES = {
    "a closed form": Gaussian(1),
    "1e7 steps, σ 1, rate 0.01": sampled(1, 0.01, 10**7),
    "1e7 steps, σ 0.1, rate 0.5": sampled(0.1, 0.5, 10**7),
    "1e7 steps, σ 0.1, rate 1e-6": sampled(0.1, 1e-6, 10**7),
    "1e7 steps, σ 0.8, rate 1e-6": sampled(0.8, 1e-6, 10**7),
    "1e7 capped steps": Poisson(Gaussian(0.5), 1e-3, batch_cap=1050, dataset_size=10**6) * 10**7,
    "1e11 Laplace queries": Laplace(1e-5) * 10**11,
    "1e11 queries and 1e7 steps": PureDP(1e-5) * 10**11 | sampled(1, 1e-3, 10**7),
    "200 runs, 1e7 steps in all": all_of(
        [sampled(noise, rate, 50_000) for noise, rate in zip(NOISES, RATES, strict=True)]
    ),
    "200 heavy-tailed runs": all_of(
        [sampled(noise, 1e-6, 50_000) for noise in np.linspace(0.5, 1, 200)]
    ),
    "200 kinds of query, 1e11 in all": all_of(
        [Laplace(each) * (5 * 10**8) for each in np.geomspace(1e-6, 1, 200)]
    ),
    "200 kinds of tiny query": all_of(
        [Laplace(each) * (5 * 10**8) for each in np.geomspace(1e-6, 1e-4, 200)]
    ),
}


def measure(name: str) -> tuple[float, float, bool]:
    """Peak memory over all four questions, and the time and tightness of ε."""
    mechanism, start = CASES[name], time.perf_counter()
    bound = mechanism.epsilon_bound(DELTA)
    seconds = time.perf_counter() - start
    with warnings.catch_warnings(action="ignore", category=LooseBoundWarning):
        mechanism.delta_at(min(bound.value / 2, 1e6))
        mechanism.advantage()
        mechanism.tpr_at([DELTA, 0.01, 0.5])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    return megabytes, seconds, bound.is_tight


def main() -> int:
    peaks = []
    print(f"{'':32} peak MB  × first  seconds")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, (peak, seconds, is_tight) in zip(CASES, pool.map(measure, CASES), strict=True):
            peaks.append(peak)
            loose = "" if is_tight else "loose"
            print(f"{name:32} {peak:7.0f} {peak / peaks[0]:8.2f} {seconds:8.2f} {loose}")
    return int(max(peaks) >= LIMIT_MB)


if __name__ == "__main__":
    sys.exit(main())
