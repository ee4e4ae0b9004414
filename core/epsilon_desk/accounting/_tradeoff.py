"""The most that a membership attack can achieve: true positives against false positives.

Every (ε, δ) gives two lines that bound the curve, and all of them together trace it
(Dong, Roth and Su, 2022, Proposition 2.12).
"""

import math
from dataclasses import dataclass

import numpy as np

from epsilon_desk.accounting._pairs import Floats
from epsilon_desk.accounting._profile import Profile
from epsilon_desk.accounting._questions import (
    PLANNED_ERROR,
    CurvePoint,
    ProfileBound,
    ProfileQuery,
    Rounding,
)
from epsilon_desk.accounting._sketch import Sketch

# Rates smaller than this are still bounded, but no longer closely.
_RESOLUTION = 1e-9
_AIM = CurvePoint(epsilon=45.0, delta=_RESOLUTION / 10)


def lines(epsilon: Floats | float, delta: Floats | float, rates: Floats) -> Floats:
    """Two rows of upper bounds at the false-positive `rates`: the steep line and its mirror."""
    growth = np.exp(np.minimum(epsilon, 600))
    return np.array([delta + growth * rates, 1 - np.maximum(1 - delta - rates, 0) / growth])


@dataclass(frozen=True, eq=False)
class LinesAt(ProfileQuery[Floats]):
    """The lowest of each kind of line. Kept apart, as each must hold for both directions."""

    rates: Floats

    def opening(self, sketch: Sketch) -> CurvePoint:
        return _AIM

    def best_tilt(
        self, tilts: Floats, log_moments: Floats, known: CurvePoint
    ) -> tuple[float, CurvePoint]:
        return 0.0, known  # The whole curve matters, not one tail.

    def variance(self, tilt: float, point: CurvePoint, sketch: Sketch) -> float:
        return PLANNED_ERROR / 4 * min(1, sketch.mean_square())

    def read(self, profile: Profile, rounding: Rounding) -> ProfileBound[Floats]:
        total, rates = profile.total, self.rates
        positive = max(0, 1 - total.start)
        losses = total.losses[positive:]
        masses = total.masses[positive:] * math.exp(total.log_scale)
        # Entry i is for the test that flags every loss above epsilons[i].
        epsilons = np.minimum(np.append(0, losses), _AIM.epsilon)
        hits = _sums_above(masses) + profile.infinite
        alarms = _sums_above(masses * np.exp(-losses) * (losses <= _AIM.epsilon))
        error = total.error * math.exp(total.log_scale)
        deltas = hits * (1 + 1e-12) - np.exp(epsilons) * alarms + error

        steep = (-alarms).searchsorted(-rates)
        shallow = np.minimum((-hits).searchsorted(rates - 1), len(hits) - 1)
        value = np.array(
            [lines(epsilons[at], deltas[at], rates)[row] for row, at in enumerate((steep, shallow))]
        )
        value = np.nextafter(value, math.inf)  # Next to 1, the last digit could round down.
        scale = np.minimum(value.min(axis=0), 1) + _RESOLUTION / PLANNED_ERROR
        density = np.append(masses[:1].sum(), masses) / total.spacing
        at = np.where(value[0] <= value[1], steep, shallow)
        weight = np.where(value[0] <= value[1], 1, np.exp(-epsilons[at]))
        spread = rounding.variance / 2 * float((density[at] * weight / scale).max())
        spread = min(spread, 3 * math.sqrt(rounding.variance))  # No loss moves much further.
        rest = (error + rounding.cut) / float(scale.min())
        return ProfileBound(value, _AIM, spread, rest)


def _sums_above(values: Floats) -> Floats:
    return np.append(values[::-1].cumsum()[::-1], 0)
