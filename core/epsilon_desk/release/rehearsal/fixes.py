"""The best of each kind of change, found by rehearsing it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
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

# To be worth a click, a change adds this share of usable figures, or cuts the usual error to this.
_CLEAR_GAIN, MUCH_LESS = 0.02, 0.8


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
    # Her limit, or less if the budget or the noise allows no more.
    highest: float

    def fixes(self, progress: Progress) -> list[MeasuredFix]:
        """The most helpful first. A change of ε comes last, since only it costs privacy."""
        before = self._at(self.draft.epsilon, part_of(progress, 0, 100))
        kinds = kinds_of_candidate(self.draft, self.rehearser.plan, self.rehearser.rows)
        is_allowed = self.draft.epsilon <= self.good.epsilon_limit
        found = [
            fix
            for candidates, own in in_turn(kinds if is_allowed else [], part_of(progress, 0, 2))
            for fix in _best(self._tried(candidates, before, own), before)
        ]
        found.sort(key=lambda each: _rank(each.after), reverse=True)
        return [*found, *self._other_epsilon(before, part_of(progress, 1, 2))]

    def _at(self, epsilon: float, progress: Progress) -> Assessment:
        return Assessment(self.rehearser.at(epsilon, progress), self.good)

    def _tried(
        self, candidates: list[Candidate], before: Assessment, progress: Progress
    ) -> Iterator[MeasuredFix]:
        """Detail is worth keeping, so a table is made coarser only until it is good enough."""
        last = before
        for candidate, own in in_turn(candidates, progress):
            try:
                plan = self.draft.edited(candidate.changes).plan(self.budget)
            except InputError:  # Such as a gap that has lost its reference.
                continue
            is_coarser = plan.groupings != self.rehearser.plan.groupings
            if is_coarser and last.is_good_enough:
                return
            rows = PlacedRows.of(self.records, plan) if is_coarser else self.rehearser.rows
            last = Assessment(Rehearser(rows, plan).at(plan.epsilon, own), self.good)
            yield MeasuredFix(candidate, last)

    def _other_epsilon(self, before: Assessment, progress: Progress) -> Iterator[MeasuredFix]:
        now, most = self.draft.epsilon, self.highest
        stops = sorted(each for each in {*epsilon_stops(), now, most} if 0 < each <= most)
        if not stops:
            return
        smallest = self._smallest_good(stops, progress)
        epsilon = smallest or most
        after = self._at(epsilon, lambda _: progress(1))
        if epsilon != now and (smallest or now > most or _is_better(after, before)):
            what = "the smallest that is good enough" if smallest else "the most that is allowed"
            yield MeasuredFix(
                Candidate(f"ε = {number(epsilon)}, {what}", {"epsilon": epsilon}), after
            )

    def _smallest_good(self, stops: list[float], progress: Progress) -> float | None:
        if self.draft.finds_bounds:  # Then a larger ε may find wider bounds, and do worse.
            tried = in_turn(stops, progress)
            return next((each for each, own in tried if self._at(each, own).is_good_enough), None)
        steps = len(stops).bit_length()
        parts = (part_of(progress, step, steps) for step in range(steps))
        at = bisect_left(stops, True, key=lambda each: self._at(each, next(parts)).is_good_enough)
        return stops[at] if at < len(stops) else None


def _best(tried: Iterable[MeasuredFix], before: Assessment) -> list[MeasuredFix]:
    """And, if that one still distorts, the best that does not."""
    ranked = sorted(tried, key=lambda each: _rank(each.after), reverse=True)
    best = [each for each in ranked if _is_better(each.after, before)][:1]
    if before.distortions and all(each.after.distortions for each in best):
        best += [each for each in ranked if not each.after.distortions][:1]
    return best


def _rank(found: Assessment) -> tuple[bool, float, int, float]:
    return found.is_sound, found.usable_share, -len(found.distortions), -found.usual_miss


def _is_better(after: Assessment, before: Assessment) -> bool:
    if after.is_sound != before.is_sound:
        return after.is_sound
    gain = after.usable_share - before.usable_share
    is_closer = after.usual_miss < MUCH_LESS * before.usual_miss
    return gain >= _CLEAR_GAIN or (
        gain >= 0 and (is_closer or after.is_good_enough > before.is_good_enough)
    )
