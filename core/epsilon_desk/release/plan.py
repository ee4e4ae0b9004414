"""What a release will state. All of it is settled before any row is looked at."""

import math
from fractions import Fraction
from typing import Literal

from pydantic import BaseModel, ConfigDict

from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.statistic import Total
from epsilon_desk.release.values import Percent

Sameness = Literal["same", "different"]
ALL = "all"


class Stored(BaseModel):
    """Kept in the database: a new field needs a step in storage/documents.py."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Plan(Stored):
    """Made by `Draft.plan`, which checks it. A column that is not used is the empty name."""

    statistics: tuple[StatisticKind, ...]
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
    # Only releases from version 2 of the database kept each person's first rows.
    capping: Literal["first rows", "weights"]
    percent: Percent
    similar_groups: Sameness
    similar_people: Sameness

    def asks_the_same_as(self, other: "Plan") -> bool:
        """Nobody chooses the way of capping, so a request from before it changed still matches."""
        return self.model_copy(update={"capping": other.capping}) == other

    @property
    def shares(self) -> dict[Total, Fraction]:
        """Of the privacy loss: equal for each statistic, and within one for each of its totals."""
        needed = [kind.definition(self).totals for kind in self.statistics]
        shares = {
            total: Fraction(1, len(needed) * len(totals)) for totals in needed for total in totals
        }
        assert len(shares) == sum(map(len, needed)), "Each total needs a name of its own."
        return shares

    @property
    def span(self) -> tuple[float, float]:
        """The bounds, or else the outer edges of the bins, or else no limit."""
        ends = self.bounds or self.edges or (-math.inf, math.inf)
        return ends[0], ends[-1]
