"""OpenDP's measurements, each with the least noise at which its own privacy map keeps within ε.

They take whole numbers, so no floating-point round-off can carry a secret, and they take no seed.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from types import ModuleType
from typing import Any

from epsilon_desk.accounting.search import boundary
from epsilon_desk.foundation.noise_kind import NoiseKind


def adding(kind: NoiseKind, scale: float) -> Any:  # noqa: ANN401 - OpenDP's Measurement
    dp = _opendp()
    if kind == NoiseKind.LAPLACE:
        return dp.m.make_laplace(_whole_numbers(), dp.l1_distance(T="i64"), scale=scale)
    return dp.m.make_gaussian(_whole_numbers(), dp.l2_distance(T="f64"), scale=scale)


def picking(scale: float, *, is_monotonic: bool) -> Any:  # noqa: ANN401
    """It gives the place of a low score. `is_monotonic` if a person moves all scores one way."""
    dp = _opendp()
    distance = dp.linf_distance(T="i64", monotonic=is_monotonic)
    return dp.m.make_noisy_max(_whole_numbers(), distance, dp.max_divergence(), scale, negate=True)


def mapped_epsilon(kind: NoiseKind, scale: float, sensitivity: int, delta: float) -> float:
    measurement = adding(kind, scale)
    if kind == NoiseKind.LAPLACE:
        return float(measurement.map(sensitivity))
    converted = _opendp().c.make_zCDP_to_approxDP(measurement)
    return float(converted.map(float(sensitivity)).epsilon(delta))


@lru_cache(maxsize=256)
def scale_for_adding(kind: NoiseKind, sensitivity: int, epsilon: Fraction, delta: float) -> float:
    mapped = partial(mapped_epsilon, kind, sensitivity=sensitivity, delta=delta)
    if kind == NoiseKind.LAPLACE:
        return _past_round_off(mapped, float(sensitivity / epsilon), epsilon)
    scale = float(sensitivity)
    while mapped(scale) > epsilon:
        scale *= 2
    return boundary(lambda each: mapped(each) <= epsilon, scale, 0.5)


@lru_cache(maxsize=256)
def scale_for_picking(sensitivity: int, epsilon: Fraction, *, is_monotonic: bool) -> float:
    def mapped(scale: float) -> float:
        return float(picking(scale, is_monotonic=is_monotonic).map(sensitivity))

    spread = sensitivity if is_monotonic else 2 * sensitivity
    return _past_round_off(mapped, float(spread / epsilon), epsilon)


def _past_round_off(mapped: Callable[[float], float], scale: float, epsilon: Fraction) -> float:
    assert math.isclose(mapped(scale), epsilon), "OpenDP's map is not the one that we expect."
    while mapped(scale) > epsilon:
        scale = math.nextafter(scale, math.inf)
    return scale


def _whole_numbers() -> Any:  # noqa: ANN401
    return _opendp().vector_domain(_opendp().atom_domain(T="i64"))


def _opendp() -> ModuleType:
    import opendp.prelude as dp  # Slow to import.

    dp.enable_features("contrib")  # OpenDP keeps even its basic samplers behind this switch.
    return dp
