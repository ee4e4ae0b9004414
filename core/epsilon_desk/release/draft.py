"""A release as it is being typed, on the page or the command line."""

from collections import Counter
from itertools import pairwise
from typing import Annotated, Literal

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Choices, Exact, Number, Switch, Text
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.lists import split_list, split_numbers
from epsilon_desk.foundation.noise_kind import NOISE_NAMES, NoiseKind
from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.foundation.wording import number, plain_key, quoted
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.requests import usual_delta
from epsilon_desk.ledger.terms import LARGEST_EPSILON
from epsilon_desk.release.plan import ALL, Plan, Sameness
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.values import Percent
from epsilon_desk.tables.limits import MOST_ROWS
from epsilon_desk.tables.naming import column_key
from epsilon_desk.tables.numbers import MARKS

MOST_GROUPS = 200
MOST_BINS = 50
# Above it, the noise is less than the accountant takes.
LARGEST_GAUSSIAN_EPSILON = 50
GROUP = Text("Group", longest=100)
_LARGEST_VALUE = 1e15
# Bounds any closer, beside their size, would be lost in round-off.
_NARROWEST = 1e-6
_EDGE = Number("Each edge of a bin", low=-_LARGEST_VALUE, high=_LARGEST_VALUE)
_BIN_COUNT = Number("The number of bins", low=2, high=MOST_BINS, whole=True)
_STATISTICS: dict[str, str] = {kind: kind.title() for kind in StatisticKind}
_SAMENESS = {"different": "Different", "same": "The same"}


def _column(label: str) -> Text:
    return Text(label, longest=500, may_be_blank=True)


def _bound(label: str) -> Number:
    return Number(label, low=-_LARGEST_VALUE, high=_LARGEST_VALUE, optional=True)


class Draft(Inputs):
    statistics: Annotated[
        tuple[StatisticKind, ...],
        Choices("Figures to release", options=_STATISTICS, most=len(_STATISTICS)),
    ] = (StatisticKind.MEAN,)
    column: Annotated[str, _column("Of the column")] = ""
    decimal: Annotated[
        DecimalMark,
        Choice(
            "The file writes numbers as", options={str(key): form for key, form in MARKS.items()}
        ),
    ] = "point"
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
    by: Annotated[str, _column("Grouped by")] = ""
    groups: Annotated[
        str,
        Text(
            "Groups, with commas between",
            "If a name has a comma, use semicolons between.",
            longest=25_000,
            may_be_blank=True,
        ),
    ] = ""
    person: Annotated[str, _column("Who is protected")] = ""
    cap: Annotated[int, Number("Rows counted for each", low=1, high=1000, whole=True)] = 1
    noise: Annotated[
        NoiseKind,
        Choice(
            "Kind of noise",
            "Laplace needs no δ, and is nearly always the more accurate here.",
            options=NOISE_NAMES,
        ),
    ] = NoiseKind.LAPLACE
    epsilon: Annotated[
        float,
        Exact(
            "ε for the whole release",
            "Left is more private, and less accurate.",
            low=0.001,
            high=LARGEST_EPSILON,
            slider=(0.01, 10),
        ),
    ] = 1.0
    delta: Annotated[
        float | None,
        Exact("Its δ", "Empty means 1% of the budget's.", low=1e-15, high=0.01, optional=True),
    ] = None
    percent: Annotated[
        Percent, Choice("A cell such as 3% is", options={"shares": "0.03", "points": "3"})
    ] = "shares"
    similar_groups: Annotated[
        Sameness, Choice("A name one slip away from a listed group is", options=_SAMENESS)
    ] = "different"
    similar_people: Annotated[
        Sameness, Choice("Identifiers such as E-001 and E1 are", options=_SAMENESS)
    ] = "different"
    bounds_from_data: Annotated[bool, Switch("Bounds taken from the data")] = False
    groups_from_data: Annotated[bool, Switch("Groups taken from the data")] = False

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

    def plan(self, budget: Budget) -> Plan:
        """Raises an InputError for the first thing that is missing or wrong."""
        if not self.statistics:
            raise InputError("Choose at least one figure to release.")
        if self.needs_column and not self.column:
            raise InputError("Choose the column of numbers.")
        if self.person and column_key(self.person) == column_key(self.by):
            raise InputError("Each group would be one person. Group by another column.")
        bounds = self._bounds() if self.needs_bounds else None
        from_data: dict[Literal["bounds", "groups"], bool] = {
            "bounds": self.bounds_from_data and self.needs_column,
            "groups": self.groups_from_data and bool(self.by),
        }
        return Plan(
            statistics=tuple(each for each in StatisticKind if each in self.statistics),
            column=column_key(self.column) if self.needs_column else "",
            decimal=self.decimal,
            bounds=bounds,
            edges=self._edges(bounds) if self.needs_bins else (),
            by=column_key(self.by),
            groups=self._groups() if self.by else (ALL,),
            person=column_key(self.person),
            cap=self.cap if self.person else 1,
            noise=self.noise,
            epsilon=self.epsilon,
            delta=self._delta(budget) if self.noise == NoiseKind.GAUSSIAN else 0,
            from_data=tuple(what for what, is_so in from_data.items() if is_so),
            capping="weights",
            percent=self.percent if self.needs_column else "shares",
            similar_groups=self.similar_groups if self.by else "different",
            similar_people=self.similar_people if self.person else "different",
        )

    def _bounds(self) -> tuple[float, float]:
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

    def _edges(self, bounds: tuple[float, float] | None) -> tuple[float, ...]:
        typed = split_numbers(self.bins)
        if bounds and len(typed) < 2:
            count = int(_BIN_COUNT.check(_BIN_COUNT.read(self.bins)))
            low, high = map(exact, bounds)
            edges = (low + (high - low) * step / count for step in range(count + 1))
            return tuple(float(f"{float(each):.12g}") for each in edges)
        found = tuple(float(_EDGE.check(_EDGE.read(each))) for each in typed)
        if not 2 < len(found) <= MOST_BINS + 1 or any(a >= b for a, b in pairwise(found)):
            raise InputError(f"List from 3 to {MOST_BINS + 1} edges, each above the one before.")
        return found

    def _groups(self) -> tuple[str, ...]:
        groups = [GROUP.check(each) for each in split_list(self.groups)]
        if not groups:
            raise InputError(
                f"List the groups of {quoted(self.by)} to report on, with commas between them."
            )
        if len(groups) > MOST_GROUPS:
            raise InputError(f"{len(groups):,} groups are listed; the limit is {MOST_GROUPS}.")
        counts = Counter(map(plain_key, groups))
        if repeated := [each for each in groups if counts[plain_key(each)] > 1]:
            raise InputError(f"The group {quoted(repeated[0])} is listed twice.")
        return tuple(groups)

    def delta_in(self, budget: Budget) -> float:
        return self.delta or float(usual_delta(budget)) if self.noise == NoiseKind.GAUSSIAN else 0

    def _delta(self, budget: Budget) -> float:
        if not budget.terms.delta:
            raise InputError("Gaussian noise needs a δ, and this budget has none. Choose Laplace.")
        if self.epsilon > LARGEST_GAUSSIAN_EPSILON:
            raise InputError(f"With Gaussian noise, ε can be at most {LARGEST_GAUSSIAN_EPSILON}.")
        return self.delta_in(budget)


class Estimates(Inputs):
    """The user's own guesses, for the preview. They never affect a release."""

    smallest: Annotated[int, Number("Smallest group", low=1, high=MOST_ROWS, whole=True)] = 100
    largest: Annotated[int, Number("Largest group", low=1, high=MOST_ROWS, whole=True)] = 1000
