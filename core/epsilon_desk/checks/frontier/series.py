"""The curves on offer, and how to read one: through its own points, and never beyond them."""

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

from epsilon_desk.foundation.figures import Basis, exact
from epsilon_desk.published.catalogue import ACCURACY, Series

OWN, MEASURED = "own", "measured"
NO_OWN_POINTS = Series("Your own results", "Your own points", (), Basis.INPUT)
NOTHING_MEASURED = Series(NO_OWN_POINTS.task, "Your model trial", (), Basis.MEASURED)

_TEACHING = "Teaching examples (illustrative)"
SERIES: Mapping[str, Series] = {
    **ACCURACY,
    "illustrative-simple": Series(
        _TEACHING,
        "Simple task (illustrative)",
        ((0.1, 88), (1, 95)),
        Basis.ASSUMED,
        without_privacy=99,
    ),
    "illustrative-complex": Series(
        _TEACHING,
        "Complex task (illustrative)",
        ((1, 65), (8, 82)),
        Basis.ASSUMED,
        without_privacy=93,
    ),
    OWN: NO_OWN_POINTS,
    MEASURED: NOTHING_MEASURED,
}


def series_by_task() -> dict[str, list[str]]:
    """The keys of each task's series, those with the most points first."""
    tasks: dict[str, list[str]] = {series.task: [] for series in SERIES.values()}
    for key in sorted(SERIES, key=lambda key: -len(SERIES[key].points)):
        tasks[SERIES[key].task].append(key)
    return tasks


def accuracy_at(series: Series, epsilon: float) -> Fraction | None:
    """Interpolated in log ε. None outside the points, where there is no evidence."""
    if (measured := dict(series.points).get(epsilon)) is not None:
        return exact(measured)
    for (left, left_accuracy), (right, right_accuracy) in pairwise(series.points):
        if left < epsilon < right:
            along = exact(math.log(epsilon / left) / math.log(right / left))
            return exact(left_accuracy) + along * (exact(right_accuracy) - exact(left_accuracy))
    return None


def lowest_epsilon(series: Series, accuracy: float) -> float | None:
    """The lowest ε at which the series shows this accuracy, if it ever does."""
    for index, (right, right_accuracy) in enumerate(series.points):
        if right_accuracy < accuracy:
            continue
        if index == 0 or right_accuracy == accuracy:
            return right
        left, left_accuracy = series.points[index - 1]
        along = (accuracy - left_accuracy) / (right_accuracy - left_accuracy)
        return min(right, left * math.pow(right / left, along))
    return None
