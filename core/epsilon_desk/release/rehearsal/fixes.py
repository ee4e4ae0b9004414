"""The best of each kind of change, found by rehearsing it."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Number
from epsilon_desk.foundation.progress import Progress, in_turn, part_of
from epsilon_desk.foundation.wording import number
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.rehearsal.candidates import Candidate, kinds_of_candidate
from epsilon_desk.release.rehearsal.demands import GoodEnough
from epsilon_desk.release.rehearsal.rehearser import Rehearser
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.tables.records import Records

# With no more usable figures, a change must cut the usual error to this much to be worth a click.
_MUCH_LESS = 0.8


@dataclass(frozen=True)
class MeasuredFix:
    candidate: Candidate
    after: Assessment


def epsilon_stops() -> tuple[float, ...]:
    field = Draft.fields()["epsilon"]
    assert isinstance(field, Number)
    return field.stops


@dataclass(frozen=True)
class Search:
    """`rehearser` has the plan of this `draft`."""

    records: Records
    rehearser: Rehearser
    draft: Draft
    budget: Budget
    good: GoodEnough

    def fixes(self, progress: Progress) -> list[MeasuredFix]:
        """The most helpful first. A change of ε comes last, since only it costs privacy."""
        before = self._at(self.draft.epsilon, part_of(progress, 0, 100))
        kinds = kinds_of_candidate(self.draft, self.rehearser.plan, self.rehearser.rows)
        best = (
            self._best(candidates, before, own)
            for candidates, own in in_turn(kinds, part_of(progress, 0, 2))
        )
        found = sorted(filter(None, best), key=lambda each: _rank(each.after), reverse=True)
        return [*found, *self._smallest_epsilon(part_of(progress, 1, 2))]

    def _at(self, epsilon: float, progress: Progress) -> Assessment:
        return Assessment(self.rehearser.at(epsilon, progress), self.good)

    def _best(
        self, candidates: list[Candidate], before: Assessment, progress: Progress
    ) -> MeasuredFix | None:
        """Detail is worth keeping, so a table is made coarser only until it is good enough."""
        tried: list[MeasuredFix] = []
        for candidate, own in in_turn(candidates, progress):
            with suppress(InputError):  # Such as a gap that has lost its reference.
                plan = self.draft.edited(candidate.changes).plan(self.budget)
                is_coarser = plan.groupings != self.rehearser.plan.groupings
                if is_coarser and any(
                    each.is_good_enough for each in (before, *(fix.after for fix in tried))
                ):
                    break
                rows = PlacedRows.of(self.records, plan) if is_coarser else self.rehearser.rows
                rehearsal = Rehearser(rows, plan).at(plan.epsilon, own)
                tried.append(MeasuredFix(candidate, Assessment(rehearsal, self.good)))
        better = (each for each in tried if _is_better(each.after, before))
        return max(better, key=lambda each: _rank(each.after), default=None)

    def _smallest_epsilon(self, progress: Progress) -> Iterator[MeasuredFix]:
        now, limit = self.draft.epsilon, self.good.epsilon_limit
        stops = sorted(each for each in {*epsilon_stops(), now, limit} if each <= limit)
        steps = len(stops).bit_length()
        parts = (part_of(progress, step, steps) for step in range(steps))
        first = bisect_left(
            stops, True, key=lambda each: self._at(each, next(parts)).is_good_enough
        )
        if first < len(stops) and stops[first] != now:
            epsilon, what = stops[first], "the smallest that is good enough"
        elif now > limit:
            epsilon, what = limit, "the most that is allowed"
        else:
            return
        candidate = Candidate(f"ε = {number(epsilon)}, {what}", {"epsilon": epsilon})
        yield MeasuredFix(candidate, self._at(epsilon, part_of(progress, steps - 1, steps)))


def _rank(found: Assessment) -> tuple[bool, float, int, float]:
    return found.is_sound, found.usable_share, -len(found.distortions), -found.usual_miss


def _is_better(after: Assessment, before: Assessment) -> bool:
    if _rank(after)[:-1] != _rank(before)[:-1]:
        return _rank(after) > _rank(before)
    return after.usual_miss < _MUCH_LESS * before.usual_miss
