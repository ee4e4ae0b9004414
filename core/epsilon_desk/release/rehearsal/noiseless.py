"""A plan's figures without noise: the truth, then after the cap, and then after the bounds too.

Every array has an axis for each grouping, with its total whether or not the plan has totals, and
then one for the bins.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.figures import Subject
from epsilon_desk.release.gaps import gap, place_of_the_reference
from epsilon_desk.release.groups import NONE
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.statistics.statistic import Statistic
from epsilon_desk.release.statistics.tally import Tally
from epsilon_desk.release.table import CellLayout

# So that the square of an error is still a number.
_LARGEST = 1e100
BySubject = dict[Subject, Values]


class Noiseless:
    """A row that names nobody is part of the truth. Its loss is put down to the cap."""

    def __init__(self, rows: PlacedRows, plan: Plan) -> None:
        self._rows, self._plan = rows, plan
        self._kept = np.flatnonzero(rows.cells != NONE)
        cells, table = (
            rows.cells[self._kept],
            CellLayout(plan.model_copy(update={"with_totals": True})),
        )
        self._whole = Tally(table, cells, np.zeros(len(cells)), np.ones(len(cells)))
        self._weights = rows.weights(plan.cap)[self._kept] if plan.person else self._whole.weights

    @property
    def rows_in_the_table(self) -> int:
        return len(self._kept)

    @property
    def rows_with_a_person(self) -> int:
        return int(self._rows.are_used.sum())

    @cached_property
    def rows_counted(self) -> float:
        return float(self._weights.sum())

    @cached_property
    def sizes(self) -> Values:
        """In rows, with no axis for the bins."""
        return self._whole.total()

    @cached_property
    def truth(self) -> BySubject:
        return self._figures(self._plan.statistics, self._whole.weights)

    @cached_property
    def capped(self) -> BySubject:
        if self.rows_counted == self.rows_in_the_table:
            return self.truth
        return self._figures(self._plan.statistics, self._weights)

    def bounded(self, plan: Plan) -> BySubject:
        """`plan` has any bounds that were found."""
        cutting = [each for each in plan.statistics if each.column and self._cuts(each)]
        return self.capped | self._figures(cutting, self._weights, is_clamped=True)

    def as_published(self, figures: Values) -> Values:
        """Without the totals, unless the plan has them."""
        own = slice(None) if self._plan.with_totals else slice(-1)
        return figures[(own,) * len(self._plan.groupings)]

    def _cuts(self, statistic: Statistic) -> bool:
        values = self._rows.values[statistic.column]
        return not np.array_equal(values, statistic.clamped(values), equal_nan=True)

    def _figures(
        self, statistics: list[Statistic], weights: Values, *, is_clamped: bool = False
    ) -> BySubject:
        figures: BySubject = {}
        for each in statistics:
            rows = replace(self._whole, weights=weights)
            if each.column:
                values = self._rows.values[each.column][self._kept].clip(-_LARGEST, _LARGEST)
                rows = replace(rows, values=each.clamped(values) if is_clamped else values)
            figures.update(by_subject(each, each.without_noise(rows)))
        return figures


def by_subject(statistic: Statistic, figures: Values) -> Iterator[tuple[Subject, Values]]:
    """Its own figures and any gaps between them. Axes before the table's are kept."""
    subject = Subject(StatisticKind[statistic.name.upper()], statistic.column, is_gap=False)
    yield subject, figures if statistic.has_bins else figures[..., np.newaxis]
    if statistic.plan.gap and statistic.has_gaps:
        gaps = gap(figures, figures[..., [place_of_the_reference(statistic.plan)]])
        yield subject._replace(is_gap=True), np.where(np.isinf(gaps), np.nan, gaps)[..., np.newaxis]
