"""What a release will state. All of it is settled before any row is looked at."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from pydantic import BaseModel, ConfigDict

from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.queries import Query
from epsilon_desk.release.statistics.statistic import Statistic
from epsilon_desk.release.values import Percent
from epsilon_desk.tables.questions import DateOrder

Sameness = Literal["same", "different"]
Period = Literal["months", "quarters", "years"]
GroupingKind = Literal["groups", "bands"] | Period
Bounds = tuple[float, float]
OTHERS = "Everyone else"


class Stored(BaseModel):
    """Kept in the database: a new field needs a step in storage/documents.py."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Grouping(Stored):
    """A column that divides the rows. Each of its labels exists, whether or not it has a row."""

    column: str
    kind: GroupingKind
    listed: tuple[str, ...]
    # Where each band starts. For periods, each one's first month and then the month after the last.
    edges: tuple[float, ...]
    has_others: bool

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.listed, OTHERS) if self.has_others else self.listed

    @property
    def is_of_dates(self) -> bool:
        return self.kind not in ("groups", "bands")


class Measure(Stored):
    """A column of numbers and its statistics. With only a count or a share, it has no name."""

    column: str
    statistics: tuple[StatisticKind, ...]
    bounds: Bounds | None
    edges: tuple[float, ...]
    has_private_bounds: bool

    @property
    def span(self) -> Bounds:
        """The bounds, or else the outer edges of the bins, or else no limit."""
        ends = self.bounds or self.edges or (-math.inf, math.inf)
        return ends[0], ends[-1]


class Plan(Stored):
    """Made by `Draft.plan`, which checks it. A setting that has no effect is empty or 0."""

    measures: tuple[Measure, ...]
    groupings: tuple[Grouping, ...]
    # Each has a label for each grouping, or the empty name for any.
    impossible: tuple[tuple[str, ...], ...]
    with_totals: bool
    # The label, in the last grouping, with which the others are compared.
    gap: str
    person: str
    cap: int
    noise: NoiseKind
    epsilon: float
    delta: float
    # In per cent: of ε for private bounds, and of a median's ε for its interval.
    bounds_share: float
    interval_share: float
    from_data: tuple[Literal["bounds", "groups", "settings"], ...]
    decimal: DecimalMark
    dates: DateOrder | Literal[""]
    percent: Percent
    similar_groups: Sameness
    similar_people: Sameness
    # Only releases from version 2 of the database kept each person's first rows.
    capping: Literal["first rows", "weights"]
    # Only those up to version 2 of this document measured a mean, sum and count separately.
    measuring: Literal["separately", "together"]

    def asks_the_same_as(self, other: "Plan") -> bool:
        """A request still matches after a rehearsal, or after the method has changed."""
        method = {"capping": other.capping, "measuring": other.measuring}
        return self.model_copy(update=method).as_rehearsed() == other.as_rehearsed()

    def as_rehearsed(self) -> "Plan":
        """For a release from the very file on which it was rehearsed."""
        from_data = tuple(dict.fromkeys([*self.from_data, "settings"]))
        return self.model_copy(update={"from_data": from_data})

    @property
    def statistics(self) -> list[Statistic]:
        return [kind.definition(self, each) for each in self.measures for kind in each.statistics]

    @property
    def measured(self) -> list[Measure]:
        return [each for each in self.measures if each.column]

    def columns(self) -> Iterator[str]:
        """Of the file."""
        yield from (each.column for each in self.groupings)
        yield from (each.column for each in self.measured)
        yield from filter(None, [self.person])

    @property
    def shares(self) -> dict[Query, Fraction]:
        """Of ε: what private bounds leave goes equally to each query, whatever reads it."""
        queries = dict.fromkeys(each.query for each in self.statistics)
        return dict.fromkeys(queries, (1 - exact(self.bounds_share) / 100) / len(queries))

    def with_epsilon(self, epsilon: float) -> "Plan":
        return self.model_copy(update={"epsilon": epsilon})

    def with_bounds(self, found: dict[str, Bounds]) -> "Plan":
        """With those that were found privately, by column."""
        measures = (
            each.model_copy(update={"bounds": found.get(each.column, each.bounds)})
            for each in self.measures
        )
        return self.model_copy(update={"measures": tuple(measures)})
