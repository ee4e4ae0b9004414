"""A group's part of the rows, in per cent, among the groups of the last grouping."""

from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.margins import Term
from epsilon_desk.release.statistics.count import Count
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.statistics.ratios import ratio_with_interval
from epsilon_desk.release.statistics.statistic import Figures
from epsilon_desk.release.statistics.tally import Tally, quotient

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise


class Share(Count):
    name = "share"
    needs_groups = True
    is_additive = False
    error_title = "95% error of a share, in points"
    assumption = "if they are the whole that it is a share of"
    method = "A share is a noisy count ÷ the sum of the noisy counts beside it, and costs no more."

    def figures(self, noisy: Values, noise: "Noise") -> Figures:
        table, counts = noise.table, super().figures(noisy, noise)
        own, draws = table.with_totals(noisy.sum(-1)), self.parts_in_a_count * table.cells_in
        other_draws = self._whole_of(draws.astype(float)) - draws
        _, low, high = ratio_with_interval(
            own,
            self._whole_of(own) - own,
            lambda a, b: self._margin(noise, (a, draws), (b, other_draws)),
        )
        value = self._shares(counts.value)
        low, high = np.fmin(100 * low, value), np.fmax(100 * high, value)
        low, high = (np.where(other_draws == 0, 100, each) for each in (low, high))
        return Figures(value, low, high, counts.is_small).rounded(0, 100)

    def estimates(self, noisy: Values, noise: "Noise") -> Values:
        """From the published counts, so that a reader who divides them gets the same."""
        return self._shares(super().estimates(noisy, noise))

    def without_noise(self, rows: Tally) -> Values:
        return self._shares(rows.total())

    def _shares(self, counts: Values) -> Values:
        return 100 * quotient(counts, self._whole_of(counts))

    def _whole_of(self, parts: Values) -> Values:
        whole: Values = parts[..., : len(self.plan.groupings[-1].labels)].sum(-1, keepdims=True)
        return whole

    def expected_error(self, noise: "Noise", rows: float) -> float:
        others = max(1, noise.table.shape[-1] - 1) * self.parts_in_a_count
        return min(100 * float(self._margin(noise, (1, others), (0, 1))) / rows, 100)

    def _margin(self, noise: "Noise", own: Term, others: Term) -> Values:
        """Noise in whole rows can lie just past a continuous margin, so it gets half a row more."""
        step = np.maximum(own[0], others[0]) if noise.counts_whole_rows else 0
        margin: Values = noise.margin(self.query, own, others) + step / 2
        return margin
