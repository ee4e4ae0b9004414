"""What a rehearsal found, and how that stands beside what is good enough."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from epsilon_desk.foundation.figures import exact
from epsilon_desk.release.cells import MUCH_CAPPED
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.demands import GoodEnough
from epsilon_desk.release.rehearsal.distortions import Distortion, that_matter
from epsilon_desk.release.rehearsal.errors import Cause, Errors
from epsilon_desk.release.statistics.tally import quotient


@dataclass(frozen=True)
class Rehearsal:
    plan: Plan
    tables: tuple[Errors, ...]
    distortions: tuple[Distortion, ...]
    rows: int
    rows_in_the_table: int
    rows_with_a_person: int
    rows_counted: float
    # Those that found no private bounds, and so would release nothing.
    failed_runs: int

    @property
    def capped_share(self) -> float:
        return 1 - self.rows_counted / self.rows_with_a_person if self.rows_with_a_person else 0

    @property
    def nameless_share(self) -> float:
        return 1 - self.rows_with_a_person / self.rows_in_the_table if self.rows_in_the_table else 0


@dataclass(frozen=True)
class Assessment:
    rehearsal: Rehearsal
    good: GoodEnough

    @cached_property
    def figures(self) -> int:
        return sum(int(each.is_figure.sum()) for each in self.rehearsal.tables)

    @cached_property
    def usable(self) -> int:
        return sum(int(each.are_usable(self.good).sum()) for each in self.rehearsal.tables)

    @property
    def usable_share(self) -> float:
        return self.usable / self.figures

    @property
    def is_good_enough(self) -> bool:
        return 100 * self.usable >= exact(self.good.usable_share) * self.figures

    @property
    def is_sound(self) -> bool:
        """Good enough, with nothing to warn of."""
        is_cut = max(self.rehearsal.capped_share, self.rehearsal.nameless_share) >= MUCH_CAPPED
        return self.is_good_enough and not (self.distortions or is_cut)

    @cached_property
    def distortions(self) -> list[Distortion]:
        return that_matter(self.rehearsal.distortions, self.rehearsal.plan, self.good)

    @cached_property
    def spoilt_by(self) -> Counter[Cause | None]:
        """The figures that are not usable, by main cause. None for those with nothing in them."""
        spoilt = Counter[Cause | None]()
        for each in self.rehearsal.tables:
            is_spoilt = each.is_figure & ~each.are_usable(self.good)
            spoilt[None] += int((is_spoilt & each.are_empty).sum())
            for at, cause in enumerate(Cause):
                spoilt[cause] += int((is_spoilt & ~each.are_empty & (each.main_cause == at)).sum())
        return +spoilt

    @cached_property
    def usual_miss(self) -> float:
        """The middle figure's margin, as a multiple of what is allowed."""
        tables = self.rehearsal.tables
        misses = np.concatenate(
            [quotient(each.margin, each.allowed(self.good))[each.is_figure] for each in tables]
        )
        known = np.sort(misses[~np.isnan(misses)])
        return float(known[len(known) // 2]) if len(known) else np.inf
