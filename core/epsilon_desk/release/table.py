"""The cells of a plan's table. An array has one axis for each grouping, and perhaps more after.

With totals, each of those axes has one more place at its end: the sum over that grouping.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from epsilon_desk.release.plan import Plan

# For each grouping, whether it is summed over.
Level = tuple[bool, ...]


class CellLayout:
    def __init__(self, plan: "Plan") -> None:
        self._plan = plan
        self.shape = tuple(len(each.labels) for each in plan.groupings)
        self.size = math.prod(self.shape)

    @cached_property
    def is_possible(self) -> NDArray[np.bool_]:
        is_possible = np.ones(self.shape, np.bool_)
        for labels in self._plan.impossible:
            pairs = zip(self._plan.groupings, labels, strict=True)
            at = tuple(each.labels.index(label) if label else slice(None) for each, label in pairs)
            is_possible[at] = False
        return is_possible

    @cached_property
    def cells_in(self) -> NDArray[np.int64]:
        """For each figure, how many possible cells it adds up, and so how many draws of noise."""
        return self.with_totals(self.is_possible.astype(np.int64))

    def with_totals(self, cells: NDArray[Any]) -> NDArray[Any]:
        """If the plan has any."""
        for axis in range(len(self.shape)) if self._plan.with_totals else ():
            cells = np.concatenate([cells, cells.sum(axis, keepdims=True)], axis)
        return cells

    def labels(self) -> Iterator[tuple[str, ...]]:
        """Of each figure, in the order of a flat array. One that is summed over is empty."""
        total = ("",) if self._plan.with_totals else ()
        return product(*((*each.labels, *total) for each in self._plan.groupings))

    @property
    def levels(self) -> dict[Level, int]:
        """Each way to divide the rows into figures, with the number of those."""
        choices = (False, True) if self._plan.with_totals else (False,)
        return {
            level: math.prod(
                1 if is_summed else size for size, is_summed in zip(self.shape, level, strict=True)
            )
            for level in product(choices, repeat=len(self.shape))
        }

    def figure_of_each_cell(self, level: Level) -> NDArray[np.intp]:
        """Both as places in flat arrays."""
        figures = np.arange(self.cells_in.size).reshape(self.cells_in.shape)
        for axis, (size, is_summed) in enumerate(zip(self.shape, level, strict=True)):
            figures = figures.take([size] * size if is_summed else range(size), axis)
        return figures.ravel()
