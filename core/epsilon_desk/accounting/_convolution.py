"""Adding up independent losses: one FFT for each kind of step, and one back for the total."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from epsilon_desk.accounting._lattice import (
    MOST_POINTS,
    ROUND_OFF,
    Lattice,
    check_size,
    dot,
    log_moments,
)
from epsilon_desk.accounting._pairs import Floats

Complexes = NDArray[np.complex128]

# A frequency with a smaller log magnitude is left out: far less than the round-off charged.
_FAINTEST = -45.0


class Term(NamedTuple):
    """A loss that occurs `fixed + times × repeated` times in a total."""

    lattice: Lattice
    fixed: int
    repeated: int = 0


class Convolution:
    """Totals of the terms, for any number of times from `fewest` to `most`.

    All lattices share a spacing and a tilt, and their masses sum to 1. A total is kept within a
    window that leaves at most `outside` beyond each end; that mass is charged as error.

    Whatever adds up when losses do is held as two rows: the fixed part and the repeated part.
    """

    def __init__(
        self,
        terms: list[Term],
        outside: float,
        fewest: int = 0,
        most: int = 0,
        most_points: float = MOST_POINTS,
    ) -> None:
        self._like, self._outside = terms[0].lattice, outside
        self._orders = _orders(terms, most, outside)
        self._reach = np.zeros((2, 2, len(self._orders)))
        for lattice, *counts in terms:
            self._reach += np.multiply.outer(counts, _reach(lattice, self._orders))
        low, high = self._window(most)
        points = max(high - low + 1, *(len(term.lattice.masses) for term in terms))
        check_size(points, most_points)
        self.size = fft.next_fast_len(points, real=True)

        self._strong = np.arange(self.size // 2 + 1)
        self._log_spectra = np.broadcast_to(0j, (2, len(self._strong)))
        self._centres, self._accounts = [0, 0], np.zeros((2, 4))
        for term in terms:
            self._multiply(term, fewest)
        self._faint_error = len(terms) * math.sqrt(self.size)

    def total(self, times: int = 0) -> Lattice:
        log_spectrum = self._log_spectra[0] + times * self._log_spectra[1]
        kept = log_spectrum.real > _FAINTEST
        strong, values = self._strong[kept], np.exp(log_spectrum[kept])
        spectrum = np.zeros(self.size // 2 + 1, complex)
        spectrum[strong] = values
        around_centre = fft.irfft(spectrum, self.size, overwrite_x=True)

        low, high = self._window(times)
        first = (low - self._centres[0] - times * self._centres[1]) % self.size
        last = first + high - low + 1
        wrapped = around_centre[: max(0, min(last - self.size, first))]
        masses = np.concatenate((around_centre[first:last], wrapped))

        log_finite, log_scale, inherited, tails = (
            self._accounts[0] + times * self._accounts[1]
        ).tolist()
        # An estimate with a wide margin, not a proof: the transforms' round-off, raised to their
        # counts, and where the spectrum is faint. By Parseval it bounds the masses' summed error.
        raised = tails * _norm(np.abs(values) * strong) * (2 * math.pi / self.size)
        round_off = 4 * ROUND_OFF * math.log2(2 * self.size) * (raised + self._faint_error)
        error = round_off + math.expm1(min(inherited, 100)) + 2 * self._outside
        np.maximum(masses, 0, out=masses)
        return Lattice(
            low, self._like.spacing, masses, log_finite, self._like.tilt, log_scale, error
        )

    def _window(self, times: int) -> tuple[int, int]:
        """The first and last lattice point to keep, by Chernoff's bound on each tail."""
        moments = self._reach[0] + times * self._reach[1]
        down, up = ((moments - math.log(self._outside)) / self._orders).min(axis=1).tolist()
        return math.floor(-down), math.ceil(up)

    def _multiply(self, term: Term, fewest: int) -> None:
        """Take one term into the spectrum, and drop the frequencies that have died away."""
        lattice, *counts = term
        middle, tails = _tails(lattice.masses)
        spectrum = fft.rfft(lattice.masses, self.size)

        faintest = math.exp(_FAINTEST / max(1, term.fixed + fewest * term.repeated))
        alive = (np.abs(spectrum) > faintest)[self._strong].nonzero()[0]
        strong, turn = self._strong[alive], 2 * math.pi / self.size
        to_middle = np.exp(1j * turn * (strong * middle % self.size))
        spectrum = spectrum[strong] * to_middle
        of_tails = fft.rfft(tails, self.size)[strong] * to_middle
        logarithm = _logarithm(spectrum, of_tails, turn * strong.astype(float))
        log_spectra = self._log_spectra[:, alive] + np.multiply.outer(counts, logarithm)
        alive = log_spectra[0].real + fewest * log_spectra[1].real > _FAINTEST
        self._strong, self._log_spectra = strong[alive], log_spectra[:, alive]

        account = lattice.log_finite, lattice.log_scale, lattice.error, _norm(tails)
        self._accounts += np.multiply.outer(counts, account)
        for row, count in enumerate(counts):
            self._centres[row] += count * (lattice.start + middle)


def _tails(masses: Floats) -> tuple[int, Floats]:
    """The median, and the mass beyond each point on its side of it, negated below."""
    tails = -masses.cumsum()
    middle = int((tails < -0.5).argmax())
    tails[middle:-1] = masses[:middle:-1].cumsum()[::-1]
    tails[-1] = 0
    return middle, tails


def _logarithm(spectrum: Complexes, of_tails: Complexes, frequencies: Floats) -> Complexes:
    """ln of the spectrum, which equals 1 + (e^(−iω) − 1) × the transform of the tails.

    Found that way, its distance from 1 keeps its digits, and raising it to a count of k
    multiplies round-off by about √k instead of k.
    """
    less_one = (-2 * np.sin(frequencies / 2) ** 2 - 1j * np.sin(frequencies)) * of_tails
    squared_less_one = less_one.real * (2 + less_one.real) + less_one.imag**2
    near_one = squared_less_one > -0.5
    magnitude = np.log(np.abs(spectrum))
    magnitude[near_one] = np.log1p(squared_less_one[near_one]) / 2
    values = np.where(near_one, 1 + less_one, spectrum)
    logarithm: Complexes = magnitude + 1j * np.arctan2(values.imag.copy(), values.real.copy())
    return logarithm


def _orders(terms: list[Term], times: int, outside: float) -> Floats:
    """Orders for Chernoff's bound, per lattice point: from a normal tail's to a heavy one's."""
    variance = 0.0
    for lattice, fixed, repeated in terms:
        points, masses = np.arange(len(lattice.masses), dtype=float), lattice.masses
        variance += (fixed + times * repeated) * dot(masses, (points - dot(masses, points)) ** 2)
    normal = math.sqrt(-2 * math.log(outside) / max(variance, 0.1))
    widest = max(len(term.lattice.masses) for term in terms)
    return normal / 2.0 ** np.arange(max(2, math.log2(normal * widest)))


def _reach(lattice: Lattice, orders: Floats) -> list[Floats]:
    """Log moments, per lattice point, at minus and at plus each order."""
    points = np.arange(lattice.start, lattice.start + len(lattice.masses), dtype=float)
    return [log_moments(points, lattice.masses, each) for each in (-orders, orders)]


def _norm(values: Floats) -> float:
    return math.sqrt(dot(values, values))
