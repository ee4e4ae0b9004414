"""The number of values in each bin."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from epsilon_desk.release.statistics.count import Count
from epsilon_desk.release.statistics.queries import RowContribution, Sums, Values
from epsilon_desk.release.statistics.statistic import Bin, Figures
from epsilon_desk.release.statistics.tally import Tally

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise


class Histogram(Count):
    name = "histogram"
    needs_column = True
    has_bins = True

    @property
    def query(self) -> Sums:
        name = f"the bins of {self.column}"
        return Sums(name, self.column, len(self.bins), self._in_its_bin, is_a_count=True)

    @property
    def parts_in_a_count(self) -> int:
        return 1

    @property
    def figure(self) -> str:
        return "a bin's count"

    @property
    def bins(self) -> Sequence[Bin]:
        return list(pairwise(self.measure.edges))

    def figures(self, noisy: Values, noise: "Noise") -> Figures:
        each_bin = [self.counts(noisy[..., at], noise) for at in range(len(self.bins))]
        return Figures._make(np.stack(arrays, -1) for arrays in zip(*each_bin, strict=True))

    def estimates(self, noisy: Values, noise: "Noise") -> Values:
        return np.stack([self.published(each, noise) for each in np.moveaxis(noisy, -1, 0)], -1)

    def without_noise(self, rows: Tally) -> Values:
        is_within, bins = (
            rows.values == self.clamped(rows.values),
            self._in_its_bin(rows.values).part,
        )
        return np.stack([rows.total(is_within & (bins == at)) for at in range(len(self.bins))], -1)

    def clamped(self, values: Values) -> Values:
        return np.clip(values, self.measure.edges[0], self.measure.edges[-1])

    def _in_its_bin(self, values: Values) -> RowContribution:
        """A bin includes its lower edge, and the outer two take whatever lies beyond them."""
        bins = np.searchsorted(self.measure.edges[1:-1], values, side="right")
        return RowContribution(np.where(np.isnan(values), 0.0, 1.0), bins)
