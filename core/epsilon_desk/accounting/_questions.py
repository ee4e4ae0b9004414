"""What can be asked of a total loss. Each question knows how to plan for, and judge, its answer."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from epsilon_desk.accounting._limits import DELTA
from epsilon_desk.accounting._pairs import Floats
from epsilon_desk.accounting._profile import Profile, log_kernel_peak
from epsilon_desk.accounting._sketch import Sketch

Value = TypeVar("Value", float, Floats)

# The relative error to plan for, and the estimated error to accept. The promise is 0.5%.
PLANNED_ERROR = 0.001
ACCEPTED_ERROR = 0.002


class CurvePoint(NamedTuple):
    """A place on the curve of δ against ε. `delta` counts finite losses only."""

    epsilon: float
    delta: float


class Rounding(NamedTuple):
    """How far a lattice may be from the truth.

    `variance` is the most that rounding adds to the total loss; it raises δ by about
    variance / 2 × the density of the loss at ε. `cut` is the most that cutting tails adds to δ.
    """

    variance: float
    cut: float


@dataclass(frozen=True)
class ProfileBound(Generic[Value]):
    """An upper bound, where it lies, and its estimated relative error from each cause."""

    value: Value
    point: CurvePoint
    from_spacing: float = 0.0
    from_the_rest: float = 0.0

    @property
    def error(self) -> float:
        return self.from_spacing + self.from_the_rest


class ProfileQuery(ABC, Generic[Value]):
    @abstractmethod
    def opening(self, sketch: Sketch) -> CurvePoint:
        """What is known of the point before any work."""

    @abstractmethod
    def best_tilt(
        self, tilts: Floats, log_moments: Floats, known: CurvePoint
    ) -> tuple[float, CurvePoint]:
        """The tilt that gives the best Chernoff bound, and that bound."""

    @abstractmethod
    def variance(self, tilt: float, point: CurvePoint, sketch: Sketch) -> float:
        """How much variance rounding may add."""

    @abstractmethod
    def read(self, profile: Profile, rounding: Rounding) -> ProfileBound[Value]: ...

    def holds_when_swapped(self, profile: Profile, value: Value) -> bool:
        """Whether `profile` also shows that the other direction's answer is at most `value`."""
        return False


@dataclass(frozen=True)
class EpsilonAt(ProfileQuery[float]):
    delta: float

    def opening(self, sketch: Sketch) -> CurvePoint:
        return CurvePoint(math.inf, max(self.delta - sketch.infinite, self.delta * 1e-12))

    def best_tilt(
        self, tilts: Floats, log_moments: Floats, known: CurvePoint
    ) -> tuple[float, CurvePoint]:
        bounds = (log_moments + log_kernel_peak(tilts) - math.log(known.delta)) / tilts
        best = bounds.argmin()
        return float(tilts[best]), CurvePoint(max(0.0, float(bounds[best])), known.delta)

    def variance(self, tilt: float, point: CurvePoint, sketch: Sketch) -> float:
        return _variance_for_shift(PLANNED_ERROR * max(point.epsilon, 0.1 / (1 + tilt)), tilt)

    def read(self, profile: Profile, rounding: Rounding) -> ProfileBound[float]:
        epsilon = profile.epsilon(self.delta)
        point = CurvePoint(epsilon, self.delta - profile.infinite)
        if epsilon == 0:
            return ProfileBound(epsilon, point)
        if epsilon == math.inf:
            return ProfileBound(
                epsilon, CurvePoint(epsilon, max(point.delta, self.delta * 1e-12)), 0, math.inf
            )
        at_best = profile.epsilon_without_charge(self.delta + rounding.cut, epsilon)
        density, slope = profile.density_and_slope(at_best)
        shift = rounding.variance / 2 * density / slope if slope > 0 else 0.0
        # Next to the largest loss the slope vanishes, but Hoeffding's bound still holds.
        tail = min(self.delta, 1 - self.delta)
        furthest = rounding.variance / 2 + math.sqrt(-2 * rounding.variance * math.log(tail))
        return ProfileBound(epsilon, point, min(shift, furthest) / epsilon, 1 - at_best / epsilon)

    def holds_when_swapped(self, profile: Profile, value: float) -> bool:
        return profile.swapped_delta(value) <= self.delta


@dataclass(frozen=True)
class DeltaAt(ProfileQuery[float]):
    """Its error is relative to δ plus the change in δ that the same error in ε would make."""

    epsilon: float

    def opening(self, sketch: Sketch) -> CurvePoint:
        return CurvePoint(self.epsilon, DELTA.low)

    def best_tilt(
        self, tilts: Floats, log_moments: Floats, known: CurvePoint
    ) -> tuple[float, CurvePoint]:
        bounds = log_moments + log_kernel_peak(tilts) - tilts * self.epsilon
        best = bounds.argmin()
        # Beyond the smallest δ on offer, more tilt would only ask for a finer lattice.
        if bounds[best] < (negligible := math.log(DELTA.low) - 10):
            best = (bounds < negligible).argmax()
        delta = math.exp(min(0, bounds[best]))
        return float(tilts[best]), CurvePoint(self.epsilon, max(delta, DELTA.low))

    def variance(self, tilt: float, point: CurvePoint, sketch: Sketch) -> float:
        # δ changes by a factor of e over 1 / tilt; it too should be right to about 0.5%.
        scale = self.epsilon + min(1, 0.5 / tilt)
        return _variance_for_shift(PLANNED_ERROR * min(scale, max(5 / tilt, scale / 20)), tilt)

    def read(self, profile: Profile, rounding: Rounding) -> ProfileBound[float]:
        delta = min(profile.delta(self.epsilon), 1.0)
        point = CurvePoint(self.epsilon, max(delta - profile.infinite, DELTA.low))
        if delta <= DELTA.low:
            return ProfileBound(delta, point)
        density, slope = profile.density_and_slope(self.epsilon)
        at_best = max(0, profile.delta(self.epsilon, charge_error=False) - rounding.cut)
        scale = delta + self.epsilon * slope
        spread = rounding.variance / 2 * density
        return ProfileBound(delta, point, spread / scale, (delta - at_best) / scale)

    def holds_when_swapped(self, profile: Profile, value: float) -> bool:
        # At ε = 0, δ is the total variation distance, which has no direction.
        return self.epsilon == 0 or profile.swapped_delta(self.epsilon) <= value


def _variance_for_shift(shift: float, tilt: float) -> float:
    """The added variance that moves ε by about `shift`.

    Where the loss is bounded the tilt is huge, but ε moves by no more than the noise's reach.
    """
    return max(2 * shift / (1 + tilt), min(shift, 1) ** 2 / 4)
