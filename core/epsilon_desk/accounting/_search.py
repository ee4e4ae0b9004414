"""Bisection that always ends on the side where a condition holds."""

import math
from collections.abc import Callable

_PRECISION = 1e-12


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
