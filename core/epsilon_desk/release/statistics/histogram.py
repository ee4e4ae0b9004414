"""The number of values in each bin."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.release.statistics.count import Count
from epsilon_desk.release.statistics.statistic import Bin, Total, Values, one_for_each_value


class Histogram(Count):
    name = "histogram"
    needs_column = True
    has_bins = True

    @property
    def totals(self) -> tuple[Total, ...]:
        return (Total("each bin", one_for_each_value),)

    @property
    def figure(self) -> str:
        return "a bin's count"

    @property
    def bins(self) -> Sequence[Bin]:
        return list(pairwise(self.plan.edges))

    def bin_of(self, values: Values) -> NDArray[np.intp]:
        """A bin includes its lower edge, and the outer two take whatever lies beyond them."""
        return np.searchsorted(self.plan.edges[1:-1], values, side="right")
