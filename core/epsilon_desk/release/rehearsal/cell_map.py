"""Which figures are usable, as tiles: one grouping down, one across, and the rest in strips."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.foundation.wording import number, up
from epsilon_desk.release.explanation import TOTAL
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.demands import GoodEnough
from epsilon_desk.release.rehearsal.errors import Cause, Errors
from epsilon_desk.release.statistics.tally import quotient
from epsilon_desk.tables.arrays import Mask

_MOST_ACROSS, _MOST_IN_A_ROW = 14, 130


class Shade(StrEnum):
    """An empty cell has none of its own, which would give its true value away."""

    USABLE = "u"
    NOISY = "n"
    CUT = "c"
    NO_FIGURE = "x"


MEANINGS = {
    Shade.USABLE: "Usable",
    Shade.NOISY: "Too much noise",
    Shade.CUT: "Off because of the cap or bounds",
    Shade.NO_FIGURE: "No figure",
}


class Tile(NamedTuple):
    shade: Shade
    name: str
    # Its 95% error. With the noise's known size, that would tell its true value.
    error: str


class MapAxis(NamedTuple):
    name: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class CellMap:
    errors: Errors
    plan: Plan
    good: GoodEnough
    most_rows: int

    @cached_property
    def axes(self) -> list[MapAxis]:
        """A table of one figure has one, with no name."""
        total, subject = (TOTAL,) if self.plan.with_totals else (), self.errors.subject
        axes = [MapAxis(each.column, (*each.labels, *total)) for each in self.plan.groupings]
        if subject.statistic.definition.has_bins:
            (edges,) = (each.edges for each in self.plan.measures if each.column == subject.column)
            axes.append(
                MapAxis(subject.column, tuple(f"from {number(each)}" for each in edges[:-1]))
            )
        return axes or [MapAxis("", ("Everyone",))]

    @property
    def across(self) -> MapAxis | None:
        return next((each for each in self.axes[1:2] if len(each.labels) <= _MOST_ACROSS), None)

    @property
    def in_strips(self) -> list[MapAxis]:
        return self.axes[2 if self.across else 1 :]

    @cached_property
    def _places(self) -> NDArray[np.intp]:
        """Of the figures that fit, by row, strip and tile."""
        strips = len(self.across.labels) if self.across else 1
        places = np.arange(self.errors.truth.size).reshape(len(self.axes[0].labels), strips, -1)
        return places[: self.most_rows, :, : _MOST_IN_A_ROW // strips]

    @cached_property
    def shades(self) -> str:
        """A letter for each tile, in reading order."""
        errors = self.errors
        cases = {
            Shade.NO_FIGURE: ~errors.is_figure,
            Shade.USABLE: errors.are_usable(self.good),
            Shade.CUT: self._are_cut,
        }
        shades = np.select(list(cases.values()), list(map(str, cases)), str(Shade.NOISY))
        return "".join(shades.ravel()[self._places.ravel()])

    @property
    def note(self) -> str:
        runs = ", and then by ".join(
            f"{each.name} ({each.labels[0]} … {each.labels[-1]})" for each in self.in_strips
        )
        strips = f"The tiles in a strip go by {runs}." if runs else ""
        is_part = self._places.size < self.errors.truth.size
        part = (
            f"Only {self._places.size:,} of {self.errors.truth.size:,} fit here." if is_part else ""
        )
        return f"{strips} {part}".strip()

    def rows(self) -> Iterator[tuple[str, list[list[Tile]]]]:
        names = [", ".join(each) for each in product(*(axis.labels for axis in self.axes))]
        shades = map(Shade, self.shades)
        for label, strips in zip(self.axes[0].labels, self._places.tolist(), strict=False):
            tiles = (
                [Tile(next(shades), names[at], self._error(at)) for at in each] for each in strips
            )
            yield label, list(tiles)

    @cached_property
    def _are_cut(self) -> Mask:
        are_noisy: Mask = self.errors.main_cause == list(Cause).index(Cause.NOISE)
        return ~(are_noisy | self.errors.are_empty)

    @cached_property
    def _margins(self) -> NDArray[np.float64]:
        errors = self.errors
        return (
            errors.margin
            if errors.subject.is_gap
            else 100 * quotient(errors.margin, abs(errors.truth))
        )

    def _error(self, at: int) -> str:
        errors, margin = self.errors, float(self._margins.flat[at])
        if not errors.is_figure.flat[at]:
            return ""
        if not math.isfinite(margin):
            return "empty" if np.isnan(margin) or np.isnan(errors.truth.flat[at]) else "unknown"
        sign = ("−" if errors.shift.flat[at] < 0 else "+") if self._are_cut.flat[at] else "±"
        unit = " points" if errors.subject.is_gap else "%"
        return f"{sign}{up(margin * (1 - 1e-9), digits=2)}{unit}"
