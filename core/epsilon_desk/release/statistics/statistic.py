"""What a statistic is: the query that it needs, and how the noisy answer becomes figures."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from epsilon_desk.release.statistics.queries import Query, Sums, Values, between_the_bounds
from epsilon_desk.release.statistics.tally import Tally

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise
    from epsilon_desk.release.plan import Measure, Plan

Bin = tuple[float, float]

# A group is small if it has fewer rows than this, or if noise may be a tenth of its size.
FEWEST_ROWS = 10
MARGINS_IN_A_GROUP = 10
_DIGITS_OF_MARGIN = 3
# Until private bounds are found, errors are told in per cent of the range between them.
_STAND_IN_BOUNDS = (0.0, 100.0)


class Figures(NamedTuple):
    """With 95% intervals, for a whole table and its totals. NaN where there is no number."""

    value: Values
    low: Values
    high: Values
    is_small: NDArray[np.bool_]

    def rounded(self, least: float, most: float) -> "Figures":
        """To the digits that the noise leaves any meaning, with the ends moved outward."""
        power = last_digit((self.high - self.low) / 2)
        ends = ((self.value, np.rint), (self.low, np.floor), (self.high, np.ceil))
        value, low, high = (
            np.clip(in_units(direction(each / 10.0**power), power), least, most) + 0.0  # Never -0.
            for each, direction in ends
        )
        return Figures(value, low, high, self.is_small)


def last_digit(margin: ArrayLike) -> Values:
    """As a power of ten."""
    size = np.where(np.greater(margin, 0), margin, 1.0)
    power: Values = np.floor(np.log10(size)) + 1 - _DIGITS_OF_MARGIN
    return power


def in_units(count: Values, power: Values) -> Values:
    """Dividing gives the nearest float to a decimal, where multiplying by 0.1 would not."""
    return np.where(power < 0, count / 10.0**-power, count * 10.0**power)


@dataclass(frozen=True)
class Statistic(ABC):
    """As one plan declares it, for one of its measures."""

    plan: "Plan"
    measure: "Measure"

    # In plans and reports and, with hyphens for underscores, the command's option.
    # It never changes.
    name: ClassVar[str]
    needs_column: ClassVar[bool] = True
    needs_bounds: ClassVar[bool] = True
    needs_groups: ClassVar[bool] = False
    has_bins: ClassVar[bool] = False
    # Whether the figure grows with its rows, while its error stays the same.
    is_additive: ClassVar[bool] = True
    has_gaps: ClassVar[bool] = False
    # For the preview's axis: the error is a percentage if the figure `is_additive`.
    error_title: ClassVar[str]
    # What the preview has to assume, if anything, beside the number of rows.
    assumption: ClassVar[str] = ""
    # For the workings, if the figure is more than its noisy total.
    method: ClassVar[str] = ""

    @property
    @abstractmethod
    def query(self) -> Query: ...

    @abstractmethod
    def figures(self, noisy: Values, noise: "Noise") -> Figures:
        """From the answer to its `query`, whose last axis is the parts. It sees no true value."""

    @abstractmethod
    def estimates(self, noisy: Values, noise: "Noise") -> Values:
        """The values of its `figures`, which take far less work than their intervals."""

    @abstractmethod
    def without_noise(self, rows: Tally) -> Values:
        """What the figures stand for, from the values as they are given."""

    def clamped(self, values: Values) -> Values:
        return np.clip(values, *self.bounds) if self.needs_bounds else values

    @abstractmethod
    def expected_error(self, noise: "Noise", rows: float) -> float:
        """Half the width of one cell's interval for so many rows, at most."""

    @abstractmethod
    def smallest_unflagged(self, noise: "Noise") -> float:
        """In rows, for one cell."""

    @property
    def most_of_a_row(self) -> float:
        """What one row can add, if the figure `is_additive`."""
        return 1

    @property
    def column(self) -> str:
        return self.measure.column if self.needs_column else ""

    @property
    def figure(self) -> str:
        """One of its figures, in running text."""
        return f"the {self.name}"

    @property
    def bins(self) -> Sequence[Bin | None]:
        return [None]

    @property
    def bounds(self) -> tuple[float, float]:
        return self.measure.bounds or _STAND_IN_BOUNDS

    @property
    def shared_query(self) -> Sums | None:
        """The one query for a mean, a sum and a count, unless a sum or a count stands alone."""
        asked = set(self.measure.statistics)
        counts_rows = bool(asked & {"count", "share"})
        if "mean" not in asked and not ("sum" in asked and counts_rows):
            return None
        return between_the_bounds(self.measure.column, self.bounds, counts_rows=counts_rows)


def fewest_rows(margin_of_size: ArrayLike) -> Values:
    fewest: Values = np.maximum(FEWEST_ROWS, np.multiply(MARGINS_IN_A_GROUP, margin_of_size))
    return fewest
