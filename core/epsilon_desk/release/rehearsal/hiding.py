"""A table of counts under the usual rule: small cells hidden, and perhaps the rest rounded."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.progress import Progress, part_of, unwatched
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.attack import Indices, Puzzle
from epsilon_desk.release.rehearsal.demands import HidingRule
from epsilon_desk.release.rehearsal.errors import Errors
from epsilon_desk.release.rehearsal.result import Rehearsal
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.tables.arrays import Mask

# With more hidden cells than this, a random sample of them is attacked.
MOST_ATTACKED, SAMPLE = 1000, 200
_BASE = 5
_COUNTS = (StatisticKind.COUNT, StatisticKind.HISTOGRAM)


class ExposedCell(NamedTuple):
    """One cell that can be worked out, by its place in the flat table."""

    cell: int
    # The totals that give it away.
    totals: tuple[int, ...]
    # If one total is enough, the figures that are taken from it.
    others: tuple[int, ...] | None


@dataclass(frozen=True)
class Hiding:
    """Arrays are flat. A total under the limit is hidden too, but is not counted as a cell."""

    rule: HidingRule
    counts: Values
    shown: Values
    is_hidden: Mask
    hidden_cells: int
    attacked: int
    # Among those that were attacked.
    exposed: int
    exposed_totals: int
    is_further: Mask
    case: ExposedCell | None

    @property
    def is_sampled(self) -> bool:
        return self.attacked < self.hidden_cells

    @property
    def worked_out(self) -> int:
        """An estimate, if a sample was attacked."""
        return round(self.exposed * self.hidden_cells / self.attacked) if self.exposed else 0

    @property
    def hidden_totals(self) -> int:
        return int(self.is_hidden.sum()) - self.hidden_cells

    @property
    def further(self) -> int:
        return int(self.is_further.sum())

    def margin(self, *, with_further: bool) -> Values:
        """Each figure's error. A hidden one is of no use."""
        is_gone = self.is_hidden | (self.is_further & with_further)
        return np.where(is_gone, np.inf, np.abs(self.shown - self.counts))


def has_counts(plan: Plan) -> bool:
    return any(each.name in _COUNTS for each in plan.statistics)


def check_for_counts(statistics: Collection[StatisticKind]) -> None:
    if not set(_COUNTS) & set(statistics):
        raise InputError("Hiding small cells applies to a table of counts. Add a count.")


def table_of_counts(rehearsal: Rehearsal) -> Errors:
    tables = rehearsal.tables
    return next(each for kind in _COUNTS for each in tables if each.subject.statistic == kind)


def hide(rehearsal: Rehearsal, rule: HidingRule, progress: Progress = unwatched) -> Hiding:
    plan, truth = rehearsal.plan, table_of_counts(rehearsal).truth
    counts, summed_axes = truth.ravel(), len(plan.groupings) if plan.with_totals else 0
    is_total = np.ones(truth.shape, np.bool_)
    is_total[(slice(-1),) * summed_axes] = False
    is_hidden = (counts > 0) & (counts < rule.hide_under)
    shown = _BASE * np.rint(counts / _BASE) if rule.round_to_5 else counts
    puzzle = _puzzle(truth, shown, is_hidden, rule, summed_axes)
    cells, totals = (np.flatnonzero(is_hidden & each.ravel()) for each in (~is_total, is_total))
    attacked = np.concatenate([cells, totals])
    if len(cells) > MOST_ATTACKED:
        random = np.random.default_rng(0)
        attacked = np.concatenate([random.permutation(each)[:SAMPLE] for each in (cells, totals)])
    found = puzzle.worked_out(attacked, part_of(progress, 0, 2)) if summed_axes else cells[:0]
    exposed = np.intersect1d(found, cells)
    return Hiding(
        rule,
        counts,
        shown,
        is_hidden,
        hidden_cells=len(cells),
        attacked=len(np.intersect1d(attacked, cells)),
        exposed=len(exposed),
        exposed_totals=len(found) - len(exposed),
        is_further=puzzle.further_to_hide(found, is_total.ravel(), part_of(progress, 1, 2)),
        case=_plainest_case(puzzle, exposed if len(exposed) else found) if len(found) else None,
    )


def _puzzle(
    truth: Values, shown: Values, is_hidden: Mask, rule: HidingRule, summed_axes: int
) -> Puzzle:
    """Of a hidden cell, the reader is taken to know only that it is not negative."""
    counts = truth.ravel()
    is_exact = (counts == 0) | (not rule.round_to_5)
    slack = np.where(is_exact, 0, _BASE // 2)
    down = np.where(is_hidden, counts, counts - np.maximum(shown - slack, 0))
    up = np.where(is_hidden, np.inf, shown + slack - counts)
    return Puzzle(truth.shape, summed_axes, counts, down, up)


def _plainest_case(puzzle: Puzzle, exposed: Indices) -> ExposedCell:
    """The smallest cell that one subtraction gives, in the shortest line, if there is any."""
    lines, is_unknown = puzzle.lines, puzzle.up + puzzle.down > 0
    cases = []
    for row in np.flatnonzero(abs(lines) @ is_unknown == 1):
        *parts, total = np.sort(lines.indices[lines.indptr[row] : lines.indptr[row + 1]]).tolist()
        cases += [
            ExposedCell(cell, (total,), tuple(each for each in parts if each != cell))
            for cell in parts
            if is_unknown[cell] and cell in exposed
        ]
    if cases:
        return min(cases, key=lambda each: (puzzle.counts[each.cell], len(each.others or ())))
    cell = int(exposed[puzzle.counts[exposed].argmin()])
    totals = np.unique(lines[puzzle.lines_that_pin(cell)].argmin(axis=1))
    return ExposedCell(cell, tuple(totals.tolist()), None)
