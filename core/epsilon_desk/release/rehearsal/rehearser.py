"""Runs a plan many times by the release's own code. Only the source of the noise differs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from epsilon_desk.foundation.progress import Progress, unwatched
from epsilon_desk.release import medians, private_bounds
from epsilon_desk.release.cells import PlacedRows, UsedRows
from epsilon_desk.release.figures import Release, Subject
from epsilon_desk.release.gaps import place_of_the_reference
from epsilon_desk.release.measurement import exact_sums, measure
from epsilon_desk.release.noise import Noise, Steps
from epsilon_desk.release.plan import Bounds, Plan
from epsilon_desk.release.rehearsal.distortions import distortions
from epsilon_desk.release.rehearsal.errors import RUNS, Runs
from epsilon_desk.release.rehearsal.noiseless import Noiseless, by_subject
from epsilon_desk.release.rehearsal.result import Rehearsal
from epsilon_desk.release.rehearsal.seeded import SeededNoise
from epsilon_desk.release.statistics.median import Median
from epsilon_desk.release.statistics.queries import Query, Values
from epsilon_desk.release.table import CellLayout
from epsilon_desk.tables.arrays import Mask

_RUNS_IN_A_BATCH = 20
# Each holds every median's scores, and a low ε can find many different bounds.
_MOST_BOUNDS_KEPT = 8
# By column. None if the search failed.
_Found = tuple[tuple[str, Bounds], ...] | None


class Rehearser:
    """Reads the rows once for every ε. `rows` are placed by a plan with these groupings."""

    def __init__(self, rows: PlacedRows, plan: Plan) -> None:
        self.rows, self.plan = rows, plan
        self.finished: dict[float, Rehearsal] = {}
        self._totals: dict[_Found, _Totals] = {}

    @cached_property
    def noiseless(self) -> Noiseless:
        return Noiseless(self.rows, self.plan)

    def at(self, epsilon: float, progress: Progress = unwatched) -> Rehearsal:
        """Every ε starts from the same seed, so that two of them differ by more than luck."""
        if epsilon not in self.finished:
            self.finished[epsilon] = self._rehearsed(self._noise(epsilon), progress)
        return self.finished[epsilon]

    def sample(self, epsilon: float) -> Release:
        return measure(self.rows, self._noise(epsilon))

    def _noise(self, epsilon: float) -> SeededNoise:
        return SeededNoise(self.plan.with_epsilon(epsilon))

    def _rehearsed(self, noise: SeededNoise, progress: Progress) -> Rehearsal:
        noiseless, shown = self.noiseless, self.noiseless.as_published
        runs = {
            each: Runs(each, self._are_figures(each), shown(truth), shown(noiseless.capped[each]))
            for each, truth in noiseless.truth.items()
        }
        searches = Counter(self._search(noise) for _ in range(RUNS))
        done = failures = searches.pop(None, 0)
        for each in runs.values():
            each.add_failures(failures)
        for found, count in searches.items():
            totals = self._totals_with(found)
            bounded = replace(noise, plan=noise.plan.with_bounds(dict(found or ())))
            for start in range(0, count, _RUNS_IN_A_BATCH):
                progress(done / RUNS)
                done += (batch := min(_RUNS_IN_A_BATCH, count - start))
                for subject, published in totals.published(bounded, batch):
                    runs[subject].add(published, shown(totals.bounded[subject]))
        usual = [self._totals_with(found) for found, _ in searches.most_common(1)]
        return Rehearsal(
            noise.plan,
            tuple(each.errors() for each in runs.values()),
            usual[0].distortions if usual else (),
            len(self.rows.cells),
            noiseless.rows_in_the_table,
            noiseless.rows_with_a_person,
            noiseless.rows_counted,
            failures,
        )

    @cached_property
    def _used(self) -> UsedRows:
        return self.rows.used(self.plan.cap)

    @cached_property
    def _bins(self) -> dict[str, Steps]:
        return private_bounds.binned(self._used, Noise(self.plan))

    def _search(self, noise: SeededNoise) -> _Found:
        found = private_bounds.bounds_from(self._bins, noise)
        return tuple(found.items()) if len(found) == len(self._bins) else None

    def _totals_with(self, found: _Found) -> "_Totals":
        totals = self._totals.get(found)
        if not totals:
            totals = _Totals(self._used, self.plan.with_bounds(dict(found or ())), self.noiseless)
            kept = list(self._totals.items())[1 - _MOST_BOUNDS_KEPT :]
            self._totals = dict([*kept, (found, totals)])
        return totals

    def _are_figures(self, subject: Subject) -> Mask:
        is_possible = np.array(CellLayout(self.plan).cells_in > 0)
        if subject.is_gap:
            at, count = place_of_the_reference(self.plan), len(self.plan.groupings[-1].labels)
            is_possible &= is_possible[..., [at]]
            is_possible[..., at] = is_possible[..., count:] = False
        return np.repeat(is_possible[..., np.newaxis], self.noiseless.truth[subject].shape[-1], -1)


class _Totals:
    """Secret. All that a release adds noise to, under bounds that are settled."""

    def __init__(self, rows: UsedRows, plan: Plan, noiseless: Noiseless) -> None:
        noise = Noise(plan)
        self.bounded = noiseless.bounded(plan)
        self.distortions = tuple(distortions(noiseless, self.bounded, plan))
        self._sums = exact_sums(rows, noise)
        self._scores = {
            (each.query, level): [
                (figure, medians.point_scores(weights))
                for figure, weights in medians.weights_on_the_grid(rows, each, noise, level)
            ]
            for each in plan.statistics
            if isinstance(each, Median)
            for level in noise.table.levels
        }

    def published(self, noise: SeededNoise, runs: int) -> Iterator[tuple[Subject, Values]]:
        """With a first axis of runs."""
        answers: list[dict[Query, Values]] = [noise.added_to(self._sums) for _ in range(runs)]
        for each in noise.plan.statistics:
            query = each.query
            own = (
                self._points(each, noise, runs)
                if isinstance(each, Median)
                else (run[query] for run in answers)
            )
            yield from by_subject(each, np.stack([each.estimates(noisy, noise) for noisy in own]))

    def _points(self, median: Median, noise: SeededNoise, runs: int) -> Values:
        points = np.zeros((runs, noise.table.cells_in.size))
        for level in noise.table.levels:
            scale = medians.scale_of_a_point(median, noise, level)
            for figure, scores in self._scores[median.query, level]:
                points[:, figure] = noise.picks(scores, scale, runs)
        return points.reshape(runs, *noise.table.cells_in.shape, 1)
