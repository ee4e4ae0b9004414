"""RMS errors of real releases beside three libraries', on the same tables and at the same ε.

python -m benchmarks.release_accuracy
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.peers import PEERS, rounds_of
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Stamp
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.measurement import measure
from epsilon_desk.release.noise import Noise
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents

TEAMS = [f"team {each}" for each in range(200)]
PEOPLE, ROUNDS, EPSILON, BOUNDS = 300, 50, 1, (0, 200_000)
BUDGET = Book.opened(Terms(name="Benchmark", epsilon=EPSILON), Stamp("")).budget
# Times the best peer's error.
LIMITS = {"mean": 0.8, "count": 1, "median": 1}


class Case(NamedTuple):
    name: str
    statistics: list[str]
    typical_pay: int = 42_000
    # Between the points of the pay scale.
    step: int = 1


CASES = (
    Case("with each other", ["mean", "count"]),
    Case("with each other, pay mid-range", ["mean", "count"], typical_pay=95_000),
    Case("alone", ["count"]),
    Case("no ties", ["median"]),
    Case("ties", ["median"], step=5000),
)


def staff(case: Case) -> pd.DataFrame:
    pay = case.typical_pay * np.random.default_rng(0).lognormal(0, 0.35, len(TEAMS) * PEOPLE)
    pay = np.clip(np.rint(pay / case.step) * case.step, *BOUNDS).astype(int)
    return pd.DataFrame({"team": np.repeat(TEAMS, PEOPLE), "pay": pay})


def ours(path: Path, case: Case, **settings: float) -> pd.DataFrame:
    low, high = BOUNDS
    measures = [{"statistics": case.statistics, "column": "pay", "low": low, "high": high}]
    groupings = [{"column": "team", "groups": ",".join(TEAMS)}]
    values = {"measures": measures, "groupings": groupings, "epsilon": EPSILON, **settings}
    plan = Draft.checked(values).plan(BUDGET)
    rows = PlacedRows.of(Reading(path.read_bytes(), {}, Contents.PEOPLE).records, plan)
    results = (each for _ in range(ROUNDS) for each in measure(rows, Noise(plan)).results)
    return pd.DataFrame({"team": each.groups[0], each.statistic: each.value} for each in results)


def theirs(path: Path, case: Case, peer: str) -> pd.DataFrame:
    job = {"file": str(path), "by": {"team": TEAMS}, "statistics": case.statistics}
    rounds = rounds_of(peer, job | {"bounds": BOUNDS, "epsilon": EPSILON, "rounds": ROUNDS})
    return pd.DataFrame(row for each in rounds for row in each["rows"])


def rms_error(figures: pd.DataFrame, table: pd.DataFrame, statistic: str) -> tuple[float, float]:
    """With its standard error, as a share of it."""
    truth = table.groupby("team").pay.agg(statistic)
    squares = (figures[statistic] - figures.team.map(truth)).dropna() ** 2
    return np.sqrt(squares.mean()), squares.sem() / squares.mean() / 2


def compared(path: Path, case: Case) -> bool:
    """Whether each limit is met. No peer's median has an interval, so ours is judged without."""
    (table := staff(case)).to_csv(path, index=False)
    peers = {each: found for each in PEERS if len(found := theirs(path, case, each))}
    own = {"Epsilon Desk": ours(path, case, interval_share=0)}
    if "median" in case.statistics:
        own["Epsilon Desk, with an interval"] = ours(path, case)
    are_met = []
    for statistic in case.statistics:
        errors = {name: rms_error(each, table, statistic) for name, each in (own | peers).items()}
        best, its_doubt = min(errors[each] for each in peers)
        print(f"\n{statistic}, {case.name} (limit {LIMITS[statistic]})")
        for name, (error, doubt) in errors.items():
            ratio = f"{error / best:.2f} ± {2 * error / best * np.hypot(doubt, its_doubt):.2f}"
            print(f"  {name:32}{error:>10,.2f}", f"{ratio} × the best peer" if name in own else "")
        are_met.append(errors["Epsilon Desk"][0] <= LIMITS[statistic] * best)
    return all(are_met)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        are_met = [compared(Path(folder, "staff.csv"), case) for case in CASES]
    return int(not all(are_met))


if __name__ == "__main__":
    sys.exit(main())
