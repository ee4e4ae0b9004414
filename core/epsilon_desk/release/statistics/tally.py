"""Rows with plain weights, from which a rehearsal works out figures that have no noise."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from epsilon_desk.release.statistics.queries import Values

if TYPE_CHECKING:
    from epsilon_desk.release.table import CellLayout

# In rows: more than sums of weights are out by, and less than half of the least weight.
_ROUND_OFF = 1e-7


@dataclass(frozen=True)
class Tally:
    """Secret. `values` are those of one column."""

    table: "CellLayout"
    cells: NDArray[np.int64]
    values: Values
    weights: Values

    def total(self, amounts: ArrayLike = 1.0) -> Values:
        """For each figure, the weighted sum of its rows' amounts."""
        cells = np.bincount(self.cells, np.multiply(self.weights, amounts), self.table.size)
        return self.table.with_totals(cells.astype(float).reshape(self.table.shape))

    def medians(self) -> Values:
        """Half-way between two values if half of the weight is on each side."""
        kept = np.flatnonzero(~np.isnan(self.values) & (self.weights > 0))
        rising, medians = (
            kept[np.argsort(self.values[kept])],
            np.full(self.table.cells_in.size, np.nan),
        )
        for level in self.table.levels:
            figures = self.table.figure_of_each_cell(level)[self.cells[rising]]
            order = rising[np.argsort(figures.astype(np.uint16), kind="stable")]
            up_to = self.weights[order].cumsum()
            weights = np.bincount(figures, self.weights[rising])
            filled, middles = np.flatnonzero(weights), weights.cumsum() - weights / 2
            below, above = (
                self.values[order[np.searchsorted(up_to, middles[filled] + nudge)]]
                for nudge in (-_ROUND_OFF, _ROUND_OFF)
            )
            medians[filled] = (below + above) / 2
        return medians.reshape(self.table.cells_in.shape)


def quotient(above: Values, below: Values) -> Values:
    """NaN where there is nothing to divide by."""
    return np.asarray(above / np.where(below == 0, np.nan, below))
