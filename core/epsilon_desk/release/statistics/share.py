"""A group's part of the rows, in per cent, among the groups of the last grouping."""

from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.margins import Term
from epsilon_desk.release.statistics.count import Count
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.statistics.ratios import ratio_with_interval
from epsilon_desk.release.statistics.statistic import Figures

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

        def whole_of(parts: Values) -> Values:
            whole: Values = parts[..., : table.shape[-1]].sum(-1, keepdims=True)
            return whole

        other_draws = whole_of(draws.astype(float)) - draws
        _, low, high = ratio_with_interval(
            own,
            whole_of(own) - own,
            lambda a, b: self._margin(noise, (a, draws), (b, other_draws)),
        )
        published = whole_of(counts.value)
        # From the published counts, so that a reader who divides them gets the same.
        ratio = np.where(published > 0, counts.value / np.maximum(published, 1), np.nan)
        low, high = np.fmin(low, ratio), np.fmax(high, ratio)
        low, high = (np.where(other_draws == 0, 1, each) for each in (low, high))
        return Figures(100 * ratio, 100 * low, 100 * high, counts.is_small).rounded(0, 100)

    def expected_error(self, noise: "Noise", rows: float) -> float:
        others = max(1, noise.table.shape[-1] - 1) * self.parts_in_a_count
        return min(100 * float(self._margin(noise, (1, others), (0, 1))) / rows, 100)

    def _margin(self, noise: "Noise", own: Term, others: Term) -> Values:
        """Noise in whole rows can lie just past a continuous margin, so it gets half a row more."""
        step = np.maximum(own[0], others[0]) if noise.counts_whole_rows else 0
        margin: Values = noise.margin(self.query, own, others) + step / 2
        return margin
