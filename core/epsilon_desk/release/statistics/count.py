"""The number of rows."""

from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.statistics.adding_up import whole_and_not_negative
from epsilon_desk.release.statistics.queries import Sums, Values, rows_in_all
from epsilon_desk.release.statistics.statistic import Figures, Statistic, fewest_rows
from epsilon_desk.release.statistics.tally import Tally

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise


class Count(Statistic):
    name = "count"
    needs_column = False
    needs_bounds = False
    error_title = "95% error, in % of the count"

    @property
    def query(self) -> Sums:
        return self.shared_query or rows_in_all()

    @property
    def parts_in_a_count(self) -> int:
        return self.query.parts

    def figures(self, noisy: Values, noise: "Noise") -> Figures:
        return self.counts(noisy.sum(-1), noise)

    def estimates(self, noisy: Values, noise: "Noise") -> Values:
        return self.published(noisy.sum(-1), noise)

    def without_noise(self, rows: Tally) -> Values:
        return rows.total()

    def published(self, cells: Values, noise: "Noise") -> Values:
        if self.plan.with_totals:
            return noise.table.with_totals(whole_and_not_negative(cells, noise.table.is_possible))
        return np.rint(np.maximum(cells, 0))

    def counts(self, cells: Values, noise: "Noise") -> Figures:
        """An interval comes from the noisy sum, whose law is known, and is widened to its count."""
        table = noise.table
        noisy, value = table.with_totals(cells), self.published(cells, noise)
        margin = noise.margin(self.query, (1, self.parts_in_a_count * table.cells_in))
        low, high = np.maximum(noisy - margin, 0), np.maximum(noisy, 0) + margin
        # Rounding the ends loses no whole number. A person spread over cells leaves fractions.
        if self.plan.person and (self.plan.groupings or self.has_bins):
            low, high = np.floor(low), np.ceil(high)
        low, high = np.minimum(np.rint(low), value), np.maximum(np.rint(high), value)
        return Figures(value, low, high, noisy < fewest_rows(margin))

    def expected_error(self, noise: "Noise", rows: float) -> float:
        return float(noise.margin(self.query, (1, self.parts_in_a_count)))

    def smallest_unflagged(self, noise: "Noise") -> float:
        return float(fewest_rows(noise.margin(self.query, (1, self.parts_in_a_count))))
