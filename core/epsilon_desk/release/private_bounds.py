"""Bounds found with noise, from counts in fixed bins whose edges are powers of two."""

import math
from collections.abc import Mapping

import numpy as np

from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.release import mechanisms
from epsilon_desk.release.cells import UsedRows
from epsilon_desk.release.noise import STEPS, Noise, Steps
from epsilon_desk.release.plan import Bounds

_POWERS = 2.0 ** np.arange(-10, 50)
EDGES = np.concatenate([-_POWERS[::-1], [0], _POWERS])
# That any of the empty bins is taken for a full one.
_FALSE_ALARM = 0.001
# That the one bin beside them is, which only widens the bounds.
_FALSE_NEIGHBOUR = 0.01


def found_bounds(rows: UsedRows, noise: Noise) -> dict[str, Bounds]:
    """By column, but without those where no bin stands out from the noise."""
    return bounds_from(binned(rows, noise), noise)


def binned(rows: UsedRows, noise: Noise) -> dict[str, Steps]:
    """Secret. For each column that needs bounds."""
    return {column: steps_in_each_bin(rows, column) for column in _columns(noise)}


def bounds_from(bins: Mapping[str, Steps], noise: Noise) -> dict[str, Bounds]:
    found = {}
    for column, steps in bins.items():
        noisy = noise.drawn(NoiseKind.LAPLACE, scale(noise), steps)
        if len(full := np.flatnonzero(noisy > STEPS * fewest_rows_in_a_bin(noise))):
            thin = np.flatnonzero(noisy <= STEPS * fewest_rows_in_a_tail(noise))
            first, end = (
                thin[thin < full[0]].max(initial=-1) + 1,
                thin[thin > full[-1]].min(initial=len(noisy)),
            )
            found[column] = (float(EDGES[first]), float(EDGES[end]))
    return found


def steps_in_each_bin(rows: UsedRows, column: str) -> Steps:
    """Secret."""
    values = rows.values[column]
    steps = rows.weighted(np.where(np.isnan(values), 0, STEPS))
    bins = np.searchsorted(EDGES[1:-1], values, side="right")
    return np.bincount(bins, steps, len(EDGES) - 1).astype(np.int64)


def scale(noise: Noise) -> float:
    epsilon = noise.epsilon_of_bounds / len(_columns(noise))
    return mechanisms.scale_for_adding(NoiseKind.LAPLACE, noise.sensitivity, epsilon, 0)


def fewest_rows_in_a_bin(noise: Noise) -> float:
    return scale(noise) / STEPS * math.log((len(EDGES) - 1) / (2 * _FALSE_ALARM))


def fewest_rows_in_a_tail(noise: Noise) -> float:
    """The bounds go on outward for as long as each bin has this many."""
    return scale(noise) / STEPS * math.log(1 / (2 * _FALSE_NEIGHBOUR))


def _columns(noise: Noise) -> list[str]:
    return [each.column for each in noise.plan.measures if each.has_private_bounds]
