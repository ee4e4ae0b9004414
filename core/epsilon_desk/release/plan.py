"""What a release will state. All of it is settled before any row is looked at."""

from fractions import Fraction
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel, ConfigDict

from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.release.values import Percent

Statistic = Literal["mean", "sum", "count", "histogram"]
Sameness = Literal["same", "different"]
# What is added up over a group's rows, and given noise.
Total = Literal["rows", "sum", "centred sum", "values", "bins"]

ALL = "all"
_TOTALS: dict[Statistic, tuple[Total, ...]] = {
    "mean": ("centred sum", "values"),
    "sum": ("sum",),
    "count": ("rows",),
    "histogram": ("bins",),
}


class Stored(BaseModel):
    """Kept in the database: see docs/formats.md before changing a field of one."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Plan(Stored):
    """Made by `Draft.plan`, which checks it. A column that is not used is the empty name."""

    statistics: tuple[Statistic, ...]
    column: str
    decimal: DecimalMark
    bounds: tuple[float, float] | None
    edges: tuple[float, ...]
    by: str
    groups: tuple[str, ...]
    person: str
    cap: int
    noise: NoiseKind
    epsilon: float
    delta: float
    from_data: tuple[Literal["bounds", "groups"], ...]
    # Version 2 of the database has none of these. Each default is what it then did.
    capping: Literal["first rows", "weights"] = "first rows"
    percent: Percent = "shares"
    similar_groups: Sameness = "different"
    similar_people: Sameness = "different"

    def asks_the_same_as(self, other: "Plan") -> bool:
        """Nobody chooses the way of capping, so a request from before it changed still matches."""
        return self.model_copy(update={"capping": other.capping}) == other

    @property
    def shares(self) -> dict[Total, Fraction]:
        """Of the privacy loss: equal for each statistic, and in a mean for its sum and count."""
        return {
            total: Fraction(1, len(self.statistics) * len(_TOTALS[statistic]))
            for statistic in self.statistics
            for total in _TOTALS[statistic]
        }

    @property
    def bins(self) -> list[tuple[float, float]]:
        return list(pairwise(self.edges))

    @property
    def span(self) -> tuple[float, float]:
        """The bounds, or else the outer edges of the bins."""
        return self.bounds or (self.edges[0], self.edges[-1])

    @property
    def middle(self) -> float:
        return sum(self.bounds or ()) / 2

    def reach(self, total: Total) -> float:
        """The most that one row can add to a total, or take from it."""
        if self.bounds and total == "sum":
            return max(map(abs, self.bounds))
        if self.bounds and total == "centred sum":
            return self.bounds[1] - self.middle
        return 1.0
