"""What a statistic is: the totals that it needs, and how noisy ones become a figure."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from epsilon_desk.release.noise import Noise
    from epsilon_desk.release.plan import Plan

# One for each row. NaN where it is missing or unreadable.
Values = NDArray[np.float64]
Bin = tuple[float, float]

# A group is small if it has fewer rows than this, or if noise may be a tenth of its size.
FEWEST_ROWS = 10
MARGINS_IN_A_GROUP = 10
_DIGITS_OF_MARGIN = 3


@dataclass(frozen=True)
class Total:
    """Something that is added up over rows, and given noise."""

    # As the workings call it. No two totals share one.
    name: str
    # What each row adds, from its own value alone. NaN adds nothing.
    amounts: Callable[[Values], Values] = field(compare=False)
    # The most that one row can add or take away. A larger amount is cut to it.
    sensitivity: float = 1.0


class Estimate(NamedTuple):
    """A figure, its 95% interval, and the number of rows that the noisy totals suggest."""

    value: float
    low: float
    high: float
    size: float

    def rounded(self, least: float, most: float) -> "Estimate":
        """To the digits that the noise leaves any meaning, with the ends moved outward."""
        margin = Decimal((self.high - self.low) / 2)
        last_digit = Decimal(1).scaleb(margin.adjusted() + 1 - _DIGITS_OF_MARGIN)

        def tidy(amount: float, direction: str) -> float:
            digits = float(Decimal(amount).quantize(last_digit, direction))
            return min(max(digits, least), most) + 0.0  # Never -0.

        low, high = tidy(self.low, ROUND_FLOOR), tidy(self.high, ROUND_CEILING)
        return Estimate(tidy(self.value, ROUND_HALF_EVEN), low, high, self.size)


@dataclass(frozen=True)
class Statistic(ABC):
    """As one plan declares it. It gives a figure for each cell: a group, or a bin of a group."""

    plan: "Plan"

    # In plans and reports and, with hyphens for underscores, the command's option.
    # It never changes.
    name: ClassVar[str]
    needs_column: ClassVar[bool] = True
    needs_bounds: ClassVar[bool] = True
    has_bins: ClassVar[bool] = False
    # Whether the figure grows with its rows, while its error stays the same.
    is_additive: ClassVar[bool] = True
    # For the preview's axis: the error is a percentage if the figure `is_additive`.
    error_title: ClassVar[str]
    # For the workings, if the figure is more than its noisy total.
    method: ClassVar[str] = ""

    @property
    @abstractmethod
    def totals(self) -> tuple[Total, ...]:
        """They share its part of ε equally. The last tells how large a cell is."""

    @abstractmethod
    def estimate(self, noisy: Sequence[float], noise: "Noise") -> Estimate:
        """From one cell's noisy `totals`. It never sees a true value."""

    def expected_error(self, noise: "Noise", rows: float) -> float:
        """Half the width of the interval for so many rows, at most."""
        return noise.margin(self.totals[-1])

    def smallest_unflagged(self, noise: "Noise") -> float:
        """In rows. A sum comes with no count, so it is sized as if each value were at its bound."""
        total = self.totals[-1]
        return max(FEWEST_ROWS, MARGINS_IN_A_GROUP * noise.margin(total) / total.sensitivity)

    @property
    def figure(self) -> str:
        """One of its figures, in running text."""
        return f"the {self.name}"

    @property
    def bins(self) -> Sequence[Bin | None]:
        return [None]

    def bin_of(self, values: Values) -> NDArray[np.intp]:
        """Each value's place among the `bins`, from that value alone."""
        return np.zeros(len(values), np.intp)

    @property
    def bounds(self) -> tuple[float, float]:
        assert self.plan.bounds, "A draft asks for them if the statistic `needs_bounds`."
        return self.plan.bounds


def one_for_each_value(values: Values) -> Values:
    return np.where(np.isnan(values), 0.0, 1.0)
