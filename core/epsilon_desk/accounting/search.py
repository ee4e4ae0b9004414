"""Searches that always end on the side where a condition holds. Internal."""

import math
from collections.abc import Callable

from epsilon_desk.accounting._solver import Bound

_PRECISION = 1e-12
_CLOSE_ENOUGH, _CLOSE_ENOUGH_IF_LOOSE = 1e-3, 0.03
_LONGEST_LEAP = math.log(30)
_SECANT_STEPS = 12


def boundary(holds: Callable[[float], bool], good: float, factor: float) -> float:
    """The last positive number that `holds`, going from `good` by multiples of `factor`."""
    while holds(bad := good * factor):
        good = bad
    while abs(bad - good) > _PRECISION * good:
        middle = math.sqrt(good) * math.sqrt(bad)
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def largest_count(holds: Callable[[int], bool], good: int) -> int:
    """The largest whole number that `holds`, given that `good` does."""
    while holds(bad := 2 * good + 1):
        good = bad
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def last_within(
    cost: Callable[[float], float | Bound[float]],
    target: float,
    *,
    start: float,
    cheapest: float,
    dearest: float,
    snap: Callable[[float], float],
) -> float | None:
    """The value nearest `dearest` whose cost is at most `target`; None if none is.

    For a cost that is slow to find and a little noisy: a secant search in logarithms, which stops
    once the value is within 0.1% of the edge, or seems to be and costs within 0.2% of `target`.
    It tries only values that `snap` has rounded toward `cheapest`, and returns one that it has
    tried, so the answer can be shown and typed in again without costing more. Where a cost is
    a loose bound, 3% from the edge is close enough.
    """
    low, high = sorted((cheapest, dearest))
    rising = 1 if dearest > cheapest else -1
    good: float | None = None
    bad: float | None = None
    tried: list[tuple[float, float]] = []
    value = min(max(snap(start), low), high)
    while True:
        found, close_enough = _with_tolerance(cost(value))
        good, bad = (value, bad) if found <= target else (good, value)
        excess = math.log(found) - math.log(target) if found else -math.inf
        slope = _slope(tried[-1], (math.log(value), excess)) if tried else None
        tried.append((math.log(value), excess))
        is_trusted = slope is not None and slope * rising > 0 and len(tried) <= _SECANT_STEPS
        leap = -excess / (slope if slope and is_trusted else 1.5 * rising)
        if good == dearest or bad == cheapest:
            return good
        if good == value and is_trusted and max(abs(leap), -excess / 2) < close_enough:
            return good

        if not is_trusted and len(tried) > 1:  # Flat or noisy here: stride on to find a bracket.
            onward = rising if good == value else -rising
            leap = onward * max(abs(leap), close_enough * 2 ** len(tried))
        leap = min(max(leap, -_LONGEST_LEAP), _LONGEST_LEAP) - rising * close_enough / 8
        value = min(max(snap(value * math.exp(leap)), low), high)
        if good is not None and bad is not None:
            if not is_trusted or not min(good, bad) < value < max(good, bad):
                value = _between(good, bad, snap)
            if value == good or abs(math.log(good / bad)) < close_enough:
                return good
        while value == good:  # The rounding swallowed the leap.
            leap = rising * max(2 * abs(leap), _CLOSE_ENOUGH)
            value = min(max(snap(good * math.exp(leap)), low), high)


def _with_tolerance(cost: float | Bound[float]) -> tuple[float, float]:
    bound = cost if isinstance(cost, Bound) else Bound(cost)
    return bound.value, _CLOSE_ENOUGH if bound.is_tight else _CLOSE_ENOUGH_IF_LOOSE


def _slope(first: tuple[float, float], second: tuple[float, float]) -> float | None:
    slope = (second[1] - first[1]) / (second[0] - first[0])
    return slope if math.isfinite(slope) else None


def _between(good: float, bad: float, snap: Callable[[float], float]) -> float:
    """A rounded value between the two, or `good` if they are neighbours."""
    middle = snap(math.sqrt(good) * math.sqrt(bad))
    return middle if middle != good else snap(good + (bad - good) * 0.75)
