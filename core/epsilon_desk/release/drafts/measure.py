"""What is to be released about one column."""

from itertools import pairwise
from typing import Annotated, Literal

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Choices, Number, Text
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.lists import split_numbers
from epsilon_desk.foundation.wording import number, quoted
from epsilon_desk.release.plan import Bounds, Measure
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.tables.naming import column_key

MOST_BINS = 50
LARGEST_VALUE = 1e15
# Bounds any closer, beside their size, would be lost in round-off.
_NARROWEST = 1e-6
_EDGE = Number("Each edge of a bin", low=-LARGEST_VALUE, high=LARGEST_VALUE)
_BIN_COUNT = Number("The number of bins", low=2, high=MOST_BINS, whole=True)
_STATISTICS: dict[str, str] = {kind: kind.title() for kind in StatisticKind}


def column_field(label: str) -> Text:
    return Text(label, longest=500, may_be_blank=True)


def _bound(label: str) -> Number:
    return Number(label, low=-LARGEST_VALUE, high=LARGEST_VALUE, optional=True)


class MeasureDraft(Inputs):
    statistics: Annotated[
        tuple[StatisticKind, ...],
        Choices("Figures to release", options=_STATISTICS, most=len(_STATISTICS)),
    ] = (StatisticKind.MEAN,)
    column: Annotated[str, column_field("Of the column")] = ""
    low: Annotated[float | None, _bound("Lowest value")] = 0
    high: Annotated[float | None, _bound("Highest value")] = None
    bins: Annotated[
        str,
        Text(
            "Bins",
            "How many, or their edges, as in 0; 25,000; 50,000.",
            longest=2000,
            may_be_blank=True,
        ),
    ] = "10"
    bounds_from: Annotated[
        Literal["declared", "private", "data"],
        Choice(
            "Its bounds are",
            options={"declared": "Typed", "private": "Found privately", "data": "The file's own"},
        ),
    ] = "declared"

    @property
    def needs_column(self) -> bool:
        return any(kind.definition.needs_column for kind in self.statistics)

    @property
    def needs_bins(self) -> bool:
        return any(kind.definition.has_bins for kind in self.statistics)

    @property
    def needs_bounds(self) -> bool:
        lacks_edges = self.needs_bins and len(split_numbers(self.bins)) < 2
        return lacks_edges or any(kind.definition.needs_bounds for kind in self.statistics)

    def measure(self) -> Measure:
        if not self.statistics:
            raise InputError("Choose at least one figure to release.")
        if self.needs_column and not self.column:
            raise InputError("Choose the column of numbers.")
        is_private = self.needs_bounds and self.bounds_from == "private"
        bounds = self._bounds() if self.needs_bounds and not is_private else None
        return Measure(
            column=column_key(self.column) if self.needs_column else "",
            statistics=tuple(each for each in StatisticKind if each in self.statistics),
            bounds=bounds,
            edges=self._edges(bounds) if self.needs_bins else (),
            has_private_bounds=is_private,
        )

    def _bounds(self) -> Bounds:
        if self.low is None or self.high is None:
            raise InputError(
                f"Give the lowest and highest value that {quoted(self.column)} could plausibly "
                "have, from what you know without looking at the file."
            )
        if self.high <= self.low:
            raise InputError(
                f"The highest value ({number(self.high)}) must be above the lowest "
                f"({number(self.low)})."
            )
        if self.high - self.low < _NARROWEST * max(1e-3, abs(self.low), abs(self.high)):
            raise InputError("The lowest and highest value are too close together. Widen them.")
        return self.low, self.high

    def _edges(self, bounds: Bounds | None) -> tuple[float, ...]:
        typed = split_numbers(self.bins)
        if len(typed) < 2:
            if not bounds:
                raise InputError(
                    "With bounds that are found privately, list the edges of the bins."
                )
            count = int(_BIN_COUNT.check(_BIN_COUNT.read(self.bins)))
            low, high = map(exact, bounds)
            edges = (low + (high - low) * step / count for step in range(count + 1))
            return tuple(float(f"{float(each):.12g}") for each in edges)
        found = tuple(float(_EDGE.check(_EDGE.read(each))) for each in typed)
        if not 2 < len(found) <= MOST_BINS + 1 or any(a >= b for a, b in pairwise(found)):
            raise InputError(f"List from 3 to {MOST_BINS + 1} edges, each above the one before.")
        return found
