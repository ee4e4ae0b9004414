"""All that a rehearsal's page or report needs, worked out in stages and kept."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from epsilon_desk.accounting import PureDP
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.progress import Progress, in_turn
from epsilon_desk.ledger.admission import fit_of
from epsilon_desk.ledger.book import Book
from epsilon_desk.release import wording
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import LARGEST_GAUSSIAN_EPSILON, SMALLEST_EPSILON, Draft
from epsilon_desk.release.figures import Release
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.demands import GoodEnough, HidingRule
from epsilon_desk.release.rehearsal.fixes import MeasuredFix, Search, epsilon_stops
from epsilon_desk.release.rehearsal.hiding import Hiding, has_counts, hide
from epsilon_desk.release.rehearsal.rehearser import Rehearser
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.table import CellLayout
from epsilon_desk.tables.records import Records

# A larger table is not rehearsed at every stop of the slider beforehand.
MOST_SWEPT = 5000
# A median takes about as long as this many other figures.
_WORK_OF_A_MEDIAN = 10


@dataclass(frozen=True)
class StudyInputs:
    draft: Draft
    book: Book
    good: GoodEnough
    rule: HidingRule

    @property
    def highest_epsilon(self) -> float:
        """Her limit, unless the budget or the kind of noise allows less. 0 if they allow none."""
        budget, is_gaussian = self.book.budget, self.draft.noise == NoiseKind.GAUSSIAN
        fit = fit_of(self.book, wording.cost(self.draft.plan(budget), budget))
        left = float(fit.rule.largest_epsilon(fit.remaining.loss, PureDP))
        most = min(self.good.epsilon_limit, left, LARGEST_GAUSSIAN_EPSILON if is_gaussian else left)
        return most if most >= SMALLEST_EPSILON else 0


class Stage(NamedTuple):
    doing: str
    work: Callable[[Progress], object]


class Study:
    """Of one plan on one file, at any ε. One thread may work while another reads."""

    def __init__(self, records: Records, rows: PlacedRows, plan: Plan) -> None:
        self._records, self.rehearser = records, Rehearser(rows, plan)
        self._samples: dict[float, Release] = {}
        self._hidings: dict[HidingRule, Hiding] = {}
        self._fixes: dict[tuple[float, GoodEnough, float], list[MeasuredFix]] = {}

    def is_of(self, rows: PlacedRows, plan: Plan) -> bool:
        own = self.rehearser
        return rows is own.rows and plan.with_epsilon(own.plan.epsilon) == own.plan

    def assessment(self, epsilon: float, good: GoodEnough) -> Assessment | None:
        rehearsal = self.rehearser.finished.get(epsilon)
        return Assessment(rehearsal, good) if rehearsal else None

    def sample(self, asked: StudyInputs) -> Release | None:
        return self._samples.get(asked.draft.epsilon)

    def hiding(self, asked: StudyInputs) -> Hiding | None:
        return self._hidings.get(asked.rule)

    def fixes(self, asked: StudyInputs) -> list[MeasuredFix] | None:
        return self._fixes.get((asked.draft.epsilon, asked.good, asked.highest_epsilon))

    @property
    def can_be_swept(self) -> bool:
        plan = self.rehearser.plan
        work = (
            _WORK_OF_A_MEDIAN if each.name == StatisticKind.MEDIAN else len(each.bins)
            for each in plan.statistics
        )
        return sum(work) * CellLayout(plan).cells_in.size <= MOST_SWEPT

    def lacking(self, asked: StudyInputs) -> Iterator[Stage]:
        """In the order in which she needs them."""
        epsilon, finished = asked.draft.epsilon, self.rehearser.finished
        if epsilon not in finished:
            yield Stage("Rehearsing", partial(self.rehearser.at, epsilon))
        if not self.sample(asked):
            yield Stage("Drawing a sample", partial(self._draw_sample, epsilon))
        if self.fixes(asked) is None:
            yield Stage("Trying other settings", partial(self.find_fixes, asked))
        if self.can_be_swept and not finished.keys() >= set(epsilon_stops()):
            yield Stage("Trying every ε", self._sweep)
        if has_counts(self.rehearser.plan) and not self.hiding(asked):
            yield Stage("Working out hidden cells", partial(self.attack, asked))

    def find_fixes(self, asked: StudyInputs, progress: Progress) -> None:
        draft, good, highest = asked.draft, asked.good, asked.highest_epsilon
        search = Search(self._records, self.rehearser, draft, asked.book.budget, good, highest)
        self._fixes = {(draft.epsilon, good, highest): search.fixes(progress)}

    def attack(self, asked: StudyInputs, progress: Progress) -> None:
        rehearsal = self.rehearser.at(asked.draft.epsilon)
        self._hidings[asked.rule] = hide(rehearsal, asked.rule, progress)

    def _draw_sample(self, epsilon: float, _: Progress) -> None:
        self._samples = {epsilon: self.rehearser.sample(epsilon)}

    def _sweep(self, progress: Progress) -> None:
        for epsilon, own in in_turn(epsilon_stops(), progress):
            self.rehearser.at(epsilon, own)
