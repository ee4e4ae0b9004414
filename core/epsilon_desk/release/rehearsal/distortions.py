"""Comparisons that the cap or the bounds bend, by moving one figure more than another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from epsilon_desk.release.figures import Subject
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.demands import GoodEnough
from epsilon_desk.release.rehearsal.errors import Cause
from epsilon_desk.release.rehearsal.noiseless import BySubject, Noiseless
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.statistics.tally import quotient

# Between smaller figures, one person's rows would raise a warning.
FEWEST_COMPARED = 30


@dataclass(frozen=True)
class Distortion:
    cause: Cause
    subject: Subject
    # The grouping along which the two figures differ.
    axis: int
    # The figure that shrinks most, and the one that shrinks least. Totals have empty labels.
    labels: tuple[tuple[str, ...], tuple[str, ...]]
    # Of the size of each, in per cent.
    changes: tuple[float, float]

    # Counted from 1, or 0 for all of the rows.
    bin: int

    @property
    def size(self) -> float:
        """By how many per cent their ratio is wrong."""
        first, second = (abs(100 + each) for each in self.changes)
        return 100 * (1 - min(first, second) / (max(first, second) or 1))


def distortions(noiseless: Noiseless, bounded: BySubject, plan: Plan) -> Iterator[Distortion]:
    """The worst along each grouping, among its totals and then among ever finer figures."""
    count = len(plan.groupings)
    for subject, truth in noiseless.truth.items():
        capped = noiseless.capped[subject]
        moves = {Cause.CAP: capped - truth, Cause.BOUNDS: bounded[subject] - capped}
        for cause, move in moves.items():
            if subject.is_gap or not np.nan_to_num(move).any():
                continue
            for at, changes in enumerate(_changes(truth, move, noiseless.sizes)):
                for level, axis in product(product((True, False), repeat=count), range(count)):
                    if not level[axis] and (pair := _furthest_apart(changes, level, axis)):
                        first, second = (_labels(plan, each) for each in pair)
                        moved = (float(changes[pair[0]]), float(changes[pair[1]]))
                        yield Distortion(cause, subject, axis, (first, second), moved, at)


def _changes(truth: Values, move: Values, sizes: Values) -> Iterator[Values]:
    """In per cent: of all rows, and then of each bin."""
    parts = [(truth.sum(-1), move.sum(-1), sizes)]
    if truth.shape[-1] > 1:
        parts += zip(*(np.moveaxis(each, -1, 0) for each in (truth, move, truth)), strict=True)
    for before, change, rows in parts:
        yield np.where(rows >= FEWEST_COMPARED, 100 * quotient(change, before), np.nan)


def that_matter(found: Iterable[Distortion], plan: Plan, good: GoodEnough) -> list[Distortion]:
    """One for each cause and grouping, worst first. Half of the allowed error matters."""
    chosen: dict[tuple[Cause, int], Distortion] = {}
    for each in sorted(
        found, key=lambda each: (sum(map(bool, [*each.labels[0], each.bin])), -each.size)
    ):
        is_a_gap = plan.gap and each.axis == len(plan.groupings) - 1
        if each.size >= (min(good.gaps_within, good.within) if is_a_gap else good.within) / 2:
            chosen.setdefault((each.cause, each.axis), each)
    return sorted(chosen.values(), key=lambda each: -each.size)


def _furthest_apart(changes: Values, level: tuple[bool, ...], axis: int) -> list[tuple[int, ...]]:
    """The places of two figures of this level that differ only along `axis`, if there are two."""
    own = changes[tuple(slice(-1, None) if is_summed else slice(-1) for is_summed in level)]
    spread = np.nan_to_num(
        np.fmax.reduce(own, axis, keepdims=True) - np.fmin.reduce(own, axis, keepdims=True)
    )
    if not spread.any():
        return []
    place = np.unravel_index(spread.argmax(), spread.shape)
    at = [-1 if is_summed else int(each) for each, is_summed in zip(place, level, strict=True)]
    line = np.moveaxis(changes, axis, -1)[(*at[:axis], *at[axis + 1 :])][:-1]
    return [(*at[:axis], int(pick(line)), *at[axis + 1 :]) for pick in (np.nanargmin, np.nanargmax)]


def _labels(plan: Plan, place: tuple[int, ...]) -> tuple[str, ...]:
    return tuple((*each.labels, "")[at] for each, at in zip(plan.groupings, place, strict=True))
