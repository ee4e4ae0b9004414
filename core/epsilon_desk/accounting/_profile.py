"""Reading δ against ε off a total loss: δ(ε) is the mean of max(0, 1 − e^(ε − loss))."""

import math
from bisect import bisect_left
from functools import cached_property

import numpy as np

from epsilon_desk.accounting._lattice import ROUND_OFF, Lattice, dot
from epsilon_desk.accounting._pairs import Floats

_LARGEST_EXPONENT = 600.0


def log_kernel_peak(tilt: Floats) -> Floats:
    """ln max of e^(−tilt × x)(1 − e^(−x)): what turns a Rényi bound into a δ.

    Canonne, Kamath and Steinke (2020), Proposition 12, at the order tilt + 1.
    """
    peak: Floats = -np.log1p(tilt) - tilt * np.log1p(1 / tilt)
    return peak


class Kernel:
    """What a tilted mass adds to δ, by how many lattice points it lies above ε."""

    def __init__(self, tilt: float, spacing: float, size: int) -> None:
        self._tilt, self._gaps = tilt, np.arange(size) * -spacing
        self.to_delta = -np.expm1(self._gaps)
        if tilt:
            self.to_delta *= np.exp(tilt * self._gaps)
        self.peak = math.exp(log_kernel_peak(np.array([tilt]))[0]) if tilt else 1.0

    @cached_property
    def to_slope(self) -> Floats:
        return np.exp((self._tilt + 1) * self._gaps)


class Profile:
    """Upper bounds on δ at lattice points. Between them δ is convex in e^ε, so chords bound it.

    Without `charge_error` an answer is no bound. It shows how much the charge has added.
    """

    def __init__(self, total: Lattice, kernel: Kernel) -> None:
        self.total, self._kernel = total, kernel
        self.infinite = -math.expm1(total.log_finite)
        self._charge = total.error * kernel.peak
        self._known: dict[int, tuple[float, float]] = {}

    def delta(self, epsilon: float, *, charge_error: bool = True) -> float:
        spacing, charge = self.total.spacing, self._charge if charge_error else 0.0
        below = math.floor(epsilon / spacing)
        first, second = self._finite(below, charge), self._finite(below + 1, charge)
        gap = min(max((below + 1) * spacing - epsilon, 0), spacing)
        return self.infinite + second + (first - second) * math.expm1(-gap) / math.expm1(-spacing)

    def swapped_delta(self, epsilon: float) -> float:
        """A bound on δ with P and Q exchanged: 1 − e^ε (1 − δ(−ε)). Close only for a small ε."""
        if self.total.tilt or epsilon > _LARGEST_EXPONENT:
            return 1.0
        round_off = ROUND_OFF * (8 + len(self.total.masses))
        return 1 - math.exp(epsilon) * (1 - self.delta(-epsilon) - round_off)

    def epsilon(self, delta: float) -> float:
        total, room = self.total, delta - self.infinite
        last = max(0, total.start + len(total.masses))
        if room > 0 and total.tilt:  # Past the window the charge goes on falling.
            excess = total.log_scale + math.log(self._charge / room)
            last = max(last, math.ceil(excess / total.tilt / total.spacing) + 1)
        return self._crossing(room, self._charge, 0, last)

    def epsilon_without_charge(self, delta: float, at_most: float) -> float:
        room, last = delta - self.infinite, math.floor(at_most / self.total.spacing) + 1
        first = max(0, last - 1)  # Nearly always it lies in the same cell.
        return self._crossing(room, 0, first if self._finite(first, 0) >= room else 0, last)

    def density_and_slope(self, epsilon: float) -> tuple[float, float]:
        """The density of the loss around ε, and how fast δ falls as ε rises."""
        total = self.total
        below = math.floor(epsilon / total.spacing)
        mass = sum(
            float(total.masses[point - total.start]) * self._scale(point)
            for point in (below, below + 1)
            if 0 <= point - total.start < len(total.masses)
        )
        fall = self._finite(below, 0) - self._finite(below + 1, 0)
        return mass / (2 * total.spacing), fall / total.spacing

    def _crossing(self, room: float, charge: float, first: int, last: int) -> float:
        """Where δ from finite losses falls below `room`, searched between two lattice points."""
        points, spacing = range(first, last + 1), self.total.spacing
        found = bisect_left(points, True, key=lambda point: self._finite(point, charge) < room)
        if found in (0, len(points)):
            return math.inf if found else first * spacing
        above = points[found]
        over, under = self._finite(above - 1, charge), self._finite(above, charge)
        back = (room - under) / (over - under) * (1 - 1e-12)
        return above * spacing + math.log1p(back * math.expm1(-spacing))

    def _finite(self, point: int, charge: float) -> float:
        """The part of δ that comes from finite losses, at a lattice point."""
        uncharged, scale = self._known.get(point) or self._find(point)
        return min(1.0, uncharged + charge * scale)

    def _find(self, point: int) -> tuple[float, float]:
        total, kernel, scale = self.total, self._kernel, self._scale(point)
        if point >= total.start:
            masses = total.masses[point - total.start :]
            uncharged = dot(masses, kernel.to_delta[: len(masses)]) * scale
        else:
            nearer = -math.expm1((point - total.start) * total.spacing)
            slope = dot(total.masses, kernel.to_slope[: len(total.masses)])
            uncharged = self._finite(total.start, 0) + nearer * slope * self._scale(total.start)
        self._known[point] = uncharged, scale
        return uncharged, scale

    def _scale(self, point: int) -> float:
        exponent = self.total.log_scale - self.total.tilt * self.total.spacing * point
        return math.exp(min(exponent, _LARGEST_EXPONENT))
