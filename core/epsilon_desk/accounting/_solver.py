"""Answering a question numerically: plan a lattice, judge the answer, and refine if need be.

Every pass gives a valid upper bound. Planning and judging decide only how close it is.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, cast

import numpy as np

from epsilon_desk.accounting._lattice import MOST_POINTS, TooFineError
from epsilon_desk.accounting._pairs import Parts
from epsilon_desk.accounting._plan import LatticePlan
from epsilon_desk.accounting._profile import Profile
from epsilon_desk.accounting._questions import ACCEPTED_ERROR, ProfileBound, ProfileQuery, Value
from epsilon_desk.accounting._sketch import Sketch
from epsilon_desk.accounting._totals import Totals
from epsilon_desk.foundation.progress import checkpoint

_MOST_PASSES = 8
# With more kinds of step, a coarser lattice saves little: the caller should round them to fewer.
FEW_KINDS = 12
# Tries at a lattice that keeps within a limited effort, before that is raised.
_FAILURES_ALLOWED = 3
# A limited effort may force a lattice this much coarser than planned before it counts as loose.
_CRUDE = 2
# Adding a record nearly always costs less than removing one; this much coarser a lattice shows it.
_ROUGH = 3
# A pass that could not be refined still counts as tight up to this estimated error.
_TIGHT_ERROR = 2 * ACCEPTED_ERROR


@dataclass(frozen=True)
class Bound(Generic[Value]):
    """An upper bound. Unless it `is_tight`, it may be more than 0.5% above the true value."""

    value: Value
    is_tight: bool = True


def solve(
    question: ProfileQuery[Value],
    fixed: Parts,
    repeated: Parts,
    times: Sequence[int],
    effort: float,
) -> list[Bound[Value]]:
    """The answer for `fixed` with each positive number of `times` of `repeated`.

    A neighbouring data set lacks a record or has one more; the worse of the two counts.
    `effort` limits the lattice points of a pass, and so its time. Where that is too few for
    more than FEW_KINDS, it raises a TooFineError.
    """
    falling = sorted(set(times), reverse=True)
    removing = _Direction(question, fixed, repeated, falling[-1], effort)
    adding = _Direction(question, _swapped(fixed), _swapped(repeated), falling[-1], effort)
    is_one_sided = any(pair.swapped() is not pair for pair, _ in fixed + repeated)
    answers, other = {}, None
    for each in falling:
        answers[each], profile = removing.answer(each)
        value = answers[each].value
        if not is_one_sided or question.holds_when_swapped(profile, value):
            continue
        # What bounds more repeats bounds fewer, and is often low enough already.
        if other is None or np.any(other.value > value):
            other, _ = adding.answer(each, enough=value)
            answers[each] = _worse(answers[each], other)
    return [answers[each] for each in times]


def _swapped(parts: Parts) -> Parts:
    return [(pair.swapped(), count) for pair, count in parts]


def _worse(first: Bound[Value], second: Bound[Value]) -> Bound[Value]:
    if np.all(second.value <= first.value):
        return first
    if np.all(second.value >= first.value):
        return second
    return Bound(
        cast(Value, np.maximum(first.value, second.value)), first.is_tight and second.is_tight
    )


class _Direction(Generic[Value]):
    """Asked for ever fewer repeats, it keeps its transforms for as long as they are accurate."""

    def __init__(
        self,
        question: ProfileQuery[Value],
        fixed: Parts,
        repeated: Parts,
        fewest: int,
        effort: float,
    ) -> None:
        self._question: ProfileQuery[Value] = question
        self._fixed, self._repeated, self._fewest = fixed, repeated, fewest
        self._effort, self._is_crude = effort, False
        self._totals: Totals | None = None

    def answer(self, times: int, enough: Value | None = None) -> tuple[Bound[Value], Profile]:
        """Stops as soon as the answer is accurate, or known to be at most `enough`."""
        readings: list[ProfileBound[Value]] = []
        for totals in self._attempts(times, readings, roughly=enough is not None):
            profile = totals.profile(times)
            reading = self._question.read(profile, totals.rounding(times))
            if self._is_crude:  # Its own estimate of its error then means nothing.
                reading = replace(reading, from_spacing=max(reading.from_spacing, 1))
            if reading.error <= ACCEPTED_ERROR:
                return Bound(reading.value), profile
            if enough is not None and np.all(reading.value <= enough):
                return Bound(reading.value, is_tight=False), profile
            readings.append(reading)
        best = min(readings, key=lambda reading: reading.error)
        if self._is_crude:
            lowest = np.min([each.value for each in readings], axis=0)
            return Bound(cast(Value, lowest if lowest.ndim else float(lowest)), False), profile
        return Bound(best.value, best.error <= _TIGHT_ERROR), profile

    def _attempts(
        self, times: int, readings: list[ProfileBound[Value]], *, roughly: bool
    ) -> Iterator[Totals]:
        """Ever better totals, each planned from the last of the `readings`."""
        if self._totals and self._totals.is_reusable:
            yield self._totals
        parts = self._fixed + [(pair, count * times) for pair, count in self._repeated]
        plan = LatticePlan.first(self._question, Sketch(parts)).coarser(_ROUGH if roughly else 1)
        for count in range(_MOST_PASSES):
            is_a_glance = roughly and not count
            effort = self._effort / (_ROUGH**2 if is_a_glance else 1)
            self._totals = totals = self._as_fine_as_fits(plan, times, effort)
            self._is_crude = effort < math.inf and totals.plan.variance > _CRUDE**2 * plan.variance
            yield totals
            is_last = not is_a_glance if effort < math.inf else not plan.missed(readings[-1])
            if totals.plan is not plan and is_last:
                return
            plan = totals.plan.refined(readings[-1])

    def _as_fine_as_fits(self, plan: LatticePlan, times: int, effort: float) -> Totals:
        failures, kinds = 0, len(self._fixed + self._repeated)
        while True:
            checkpoint()
            try:
                return Totals(self._fixed, self._repeated, self._fewest, times, plan, effort)
            except TooFineError as error:
                if self._effort == effort < math.inf and kinds > FEW_KINDS:
                    raise
                # A very long total is wide however coarse its steps are.
                if (failures := failures + 1) > _FAILURES_ALLOWED and effort < MOST_POINTS:
                    effort *= 2
                plan = plan.coarser(1.1 * error.factor)
