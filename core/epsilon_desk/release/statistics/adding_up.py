"""Whole numbers that add up, from noisy cells. It sees no true value, so it costs nothing."""

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.release.statistics.queries import Values


def whole_and_not_negative(noisy: Values, is_possible: NDArray[np.bool_]) -> Values:
    """The nearest such cells that keep the noisy grand total.

    Raising each negative cell to 0 would add to the total for every empty cell.
    """
    cells, whole = noisy[is_possible], np.zeros(noisy.shape)
    if (total := np.rint(cells.sum())) > 0:
        whole[is_possible] = _largest_remainders(_onto_the_simplex(cells, total), total)
    return whole


def whole(noisy: Values, is_possible: NDArray[np.bool_]) -> Values:
    cells, rounded = noisy[is_possible], np.zeros(noisy.shape)
    rounded[is_possible] = _largest_remainders(cells, np.rint(cells.sum()))
    return rounded


def _onto_the_simplex(cells: Values, total: float) -> Values:
    """Takes the same amount off every cell that stays above 0."""
    falling = np.sort(cells)[::-1]
    taken_off = (falling.cumsum() - total) / np.arange(1, len(cells) + 1)
    projected: Values = np.maximum(cells - taken_off.max(), 0)
    return projected


def _largest_remainders(cells: Values, total: float) -> Values:
    """Between equal remainders the larger cell wins, so that no place in the table is favoured."""
    rounded: Values = np.floor(cells)
    order = np.lexsort((-cells, np.round(rounded - cells, 6)))
    rounded[order[: int(total - rounded.sum())]] += 1
    return rounded
