"""What a reader can work out from a table with hidden cells, by linear programming.

Each unknown is how far a figure could lie from its true value. So the truth is all zeros, and a
cell is safe as soon as any table that agrees with what is shown puts it a whole row away.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linprog

from epsilon_desk.foundation.progress import Progress, in_turn
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.tables.arrays import Mask

Indices = NDArray[np.intp]
# Above HiGHS's own tolerance.
_ROUND_OFF = 1e-6
# A total is of more use to readers, so it is hidden only if that spares this many cells.
_WORTH_OF_A_TOTAL = 4
# A programme over so many figures takes a few hundredths of a second.
_MOST_NEAR = 1400


def lines_of(shape: Sequence[int], summed_axes: int) -> sparse.csr_array:
    """A row for each line of figures that ends in their total: 1 for each, and -1 for that."""
    blocks = [sparse.csr_array((0, math.prod(shape)))]
    for axis in range(summed_axes):
        before, after = (
            sparse.eye_array(math.prod(each)) for each in (shape[:axis], shape[axis + 1 :])
        )
        line = sparse.csr_array([[1.0] * (shape[axis] - 1) + [-1.0]])
        blocks.append(sparse.kron(sparse.kron(before, line, "csr"), after, "csr"))
    return sparse.vstack(blocks, "csr")


@dataclass(frozen=True)
class Puzzle:
    """A flat table as a reader sees it. `down` and `up` are how far each figure could be out."""

    shape: tuple[int, ...]
    # The first so many axes end in a total.
    summed_axes: int
    counts: Values
    down: Values
    up: Values

    @cached_property
    def lines(self) -> sparse.csr_array:
        return lines_of(self.shape, self.summed_axes)

    def worked_out(self, cells: Indices, progress: Progress) -> Indices:
        """Those of `cells` that are left one whole value."""
        is_free, is_safe = ~self._by_subtraction, np.zeros(len(self.counts), np.bool_)
        is_open = np.isin(np.arange(len(is_free)), cells) & is_free
        is_large = is_free.sum() > 2 * _MOST_NEAR
        # Pushing all at once clears most of those that can move, with few programmes.
        for sign in () if is_large else (1, -1):
            while (moved := self._pushed(is_open & ~is_safe, sign, is_free) & ~is_safe)[
                cells
            ].any():
                progress(0)
                is_safe |= moved
        for cell, _ in in_turn(np.flatnonzero(is_open & ~is_safe).tolist(), progress):
            # Most can move within a part of a large table, which is far quicker to try.
            parts = [is_free & self._near(cell, np.isinf(self.up))] if is_large else []
            for part, sign in product([*parts, is_free], (1, -1)):
                if not is_safe[cell]:
                    is_safe |= self._pushed(np.arange(len(is_open)) == cell, sign, part)
        return cells[~is_safe[cells]]

    def further_to_hide(self, exposed: Indices, is_total: Mask, progress: Progress) -> Mask:
        """For each cell in turn, the cheapest figures that let it move by a row. Zeros stay shown.

        Finding the very fewest is NP-hard, so this may be a few more than are needed.
        """
        is_hidden, is_safe = np.isinf(self.up), np.zeros(len(self.counts), np.bool_)
        for cell, _ in in_turn(exposed.tolist(), progress):
            if not is_safe[cell]:
                costs = np.where(is_hidden, 0, np.where(is_total, _WORTH_OF_A_TOTAL, 1))
                moves, beyond = self._cheapest_move(cell, costs, self._near(cell, is_hidden))
                is_hidden |= beyond > _ROUND_OFF
                is_safe |= np.abs(moves) >= 1 - _ROUND_OFF
        further: Mask = is_hidden & ~np.isinf(self.up)
        return further

    def lines_that_pin(self, cell: int) -> Indices:
        """Those whose equations keep it from being a row higher or lower."""
        is_pushed = np.arange(len(self.counts)) == cell
        weights = sum(
            np.abs(self._solved(is_pushed, sign, self._is_unknown)[1]) for sign in (1, -1)
        )
        return np.flatnonzero(weights > _ROUND_OFF)

    @cached_property
    def _is_unknown(self) -> Mask:
        return (self.down > 0) | (self.up > 0)

    @cached_property
    def _by_subtraction(self) -> Mask:
        """Again and again, each figure that is the only unknown one in a line."""
        is_unknown, members = self._is_unknown.copy(), abs(self.lines)
        while (are_alone := members @ is_unknown == 1).any():
            is_unknown &= members.T @ are_alone == 0
        return ~is_unknown

    def _pushed(self, is_pushed: Mask, sign: int, is_free: Mask) -> Mask:
        """The figures that are a whole row out, in a table that moves these as far as it can."""
        has_moved = np.zeros_like(is_pushed)
        if is_pushed.any():
            has_moved[is_free] = np.abs(self._solved(is_pushed, sign, is_free)[0]) >= 1 - _ROUND_OFF
        return has_moved

    def _solved(self, is_pushed: Mask, sign: int, is_free: Mask) -> tuple[Values, Values]:
        low, high = -self.down, self.up
        if sign > 0:
            high = np.where(is_pushed, np.minimum(high, 1), high)
        else:
            low = np.where(is_pushed, np.maximum(low, -1), low)
        return _least(
            np.where(is_pushed, -sign, 0.0)[is_free],
            self.lines[:, is_free],
            low[is_free],
            high[is_free],
        )

    def _near(self, cell: int, is_hidden: Mask) -> Mask:
        """A part of the table around it, with its totals, and with many hidden figures."""
        hidden, at = is_hidden.reshape(self.shape), np.unravel_index(cell, self.shape)
        places = [np.array([each]) for each in at]
        room = float(_MOST_NEAR)
        rising = sorted(range(self.summed_axes), key=self.shape.__getitem__)
        for done, axis in enumerate(rising):
            by_label = np.moveaxis(hidden, axis, 0)
            in_its_line = np.moveaxis(hidden, axis, -1)[(*at[:axis], *at[axis + 1 :])]
            worth = in_its_line + by_label.reshape(len(by_label), -1).mean(-1)
            worth[[at[axis], -1]] = np.inf
            places[axis] = np.argsort(-worth)[: int(room ** (1 / (len(rising) - done)))]
            room /= len(places[axis])
        is_near = np.zeros_like(hidden)
        is_near[np.ix_(*places)] = True
        return is_near.ravel()

    def _cheapest_move(self, cell: int, costs: Values, is_near: Mask) -> tuple[Values, Values]:
        """Each figure's move, and the part of it that is beyond what is shown now."""
        low, high = -self.down, self.up.copy()
        low[cell] = high[cell] = 1
        may_hide = is_near & (self.counts > 0) & ~np.isinf(self.up)
        is_free, room = is_near & self._is_unknown, (self.counts - self.down)[may_hide]
        shown, count = self.lines[:, may_hide], int(may_hide.sum())
        found, _ = _least(
            np.concatenate([np.zeros(is_free.sum()), costs[may_hide], costs[may_hide]]),
            sparse.hstack([self.lines[:, is_free], shown, -shown], "csr"),
            np.concatenate([low[is_free], np.zeros(2 * count)]),
            np.concatenate([high[is_free], np.full(count, np.inf), room]),
        )
        within, raised, lowered = np.split(found, [is_free.sum(), is_free.sum() + count])
        moves, beyond = np.zeros((2, len(low)))
        moves[is_free], beyond[may_hide] = within, raised - lowered
        return moves + beyond, np.abs(beyond)


def _least(
    costs: Values, lines: sparse.csr_array, low: Values, high: Values
) -> tuple[Values, Values]:
    """The cheapest moves that keep every line adding up, and how much each line holds them back."""
    zeros, bounds = np.zeros(lines.shape[0]), np.stack([low, high], -1)
    found = linprog(costs, A_eq=lines, b_eq=zeros, bounds=bounds)  # type: ignore[call-overload]
    assert found.success, "The true table is one answer, and no push is without a limit."
    return found.x, found.eqlin.marginals
