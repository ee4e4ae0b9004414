"""200 rehearsals of 864 cells with totals, beside one real release and PipelineDP's estimate.

python -m benchmarks.rehearsal_speed
"""

import sys

import numpy as np

from benchmarks import release_speed as speed
from benchmarks.peers import rounds_of

# Times one real release.
LIMIT = 2
_MEANS = "--mean pay --bounds 0 150000 --person patient --cap 2"
PLANS = {
    "counts": speed.RELEASE,
    "counts and means, with a cap": f"{speed.RELEASE} {_MEANS}",
}


def main() -> int:
    table, are_met, times = speed.admissions(speed.MILLION), [], []
    with speed.file_and_budget() as path:
        for name, options in PLANS.items():
            # With a cap, everyone has three rows, so that it has an effect to work out.
            patients = table.patient // 3 if "--cap" in options else table.patient
            table.assign(patient=patients).to_csv(path, index=False)
            turns = [
                [speed.measured(path, options, each)[0] for each in ("rehearse", "release")]
                for _ in range(speed.REPEATS)
            ]
            rehearsal, release = np.min(turns, 0)
            print(f"{name}: {rehearsal:.2f} s, {rehearsal / release:.2f} × one release")
            are_met.append(rehearsal <= LIMIT * release)
            times.append(rehearsal)
        rounds = rounds_of("PipelineDP", speed.peers_job(table, path), "pipelinedp_analysis")
    theirs = min(each["seconds"] for each in rounds)
    print(f"counts: {times[0] / theirs:.3f} × PipelineDP's error estimate ({theirs:.1f} s)")
    return int(not all([*are_met, times[0] < theirs]))


if __name__ == "__main__":
    sys.exit(main())
