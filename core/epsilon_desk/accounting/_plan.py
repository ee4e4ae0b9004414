"""How to lay out the lattices for one pass, and how to do better in the next."""

from dataclasses import dataclass, replace
from typing import Any, Self

from epsilon_desk.accounting._questions import PLANNED_ERROR, CurvePoint, ProfileBound, ProfileQuery
from epsilon_desk.accounting._sketch import Range, Sketch

_FIRST_SLACK = 5e-4
# Within these, round-off is far below δ, so tilting, which widens the window, is not needed.
_PLAIN_DELTA, _PLAIN_STEPS = 1e-7, 10**7


@dataclass(frozen=True)
class LatticePlan:
    """Aimed at `point`, where cutting each step to its range raises δ by at most the share `slack`.

    Rounding may add `variance` to the total loss. `tilt` is about the best, or 0 for none.
    """

    question: ProfileQuery[Any]
    sketch: Sketch
    point: CurvePoint
    slack: float
    ranges: list[Range]
    variance: float
    tilt: float

    @classmethod
    def first(cls, question: ProfileQuery[Any], sketch: Sketch) -> Self:
        known = question.opening(sketch)
        ranges = sketch.ranges(*known, _FIRST_SLACK)
        tilt, point = question.best_tilt(*sketch.log_moments(ranges), known)
        variance = question.variance(tilt, point, sketch)
        if point.delta >= _PLAIN_DELTA and sketch.steps <= _PLAIN_STEPS:
            tilt = 0
        ranges = sketch.ranges(*point, _FIRST_SLACK)
        return cls(question, sketch, point, _FIRST_SLACK, ranges, variance, tilt)

    @property
    def cut(self) -> float:
        """The most that the ranges add to δ."""
        return self.slack * self.point.delta

    def coarser(self, factor: float) -> Self:
        """With `factor` times the spacing."""
        return replace(self, variance=self.variance * factor**2)

    def refined(self, reading: ProfileBound[Any]) -> Self:
        point, slack = reading.point, self.slack
        if reading.from_the_rest > PLANNED_ERROR and not self.missed(reading):
            slack /= 30
        ranges = self.sketch.ranges(*point, slack)
        tilt = self.tilt
        if tilt or reading.from_the_rest > PLANNED_ERROR:
            tilt, _ = self.question.best_tilt(*self.sketch.log_moments(ranges), point)
        variance = self.variance / min(max(1, reading.from_spacing / PLANNED_ERROR), 1000)
        return replace(self, point=point, slack=slack, ranges=ranges, variance=variance, tilt=tilt)

    def missed(self, reading: ProfileBound[Any]) -> bool:
        """Whether the answer lies so far from the aim that aiming again could help."""
        aimed, found = self.point, reading.point
        far = abs(found.epsilon - aimed.epsilon) > aimed.epsilon / 20
        return far or found.delta < aimed.delta / 2
