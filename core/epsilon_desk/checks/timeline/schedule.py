"""When scheduled spends fall due. Day 0 is the plan's first; a spend is made as its day begins."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.checks.timeline.inputs import ScheduledSpend, TimelineInputs
from epsilon_desk.foundation.figures import exact

YEARS_SEARCHED = 100
DAYS_SEARCHED = 365 * YEARS_SEARCHED

# Gives months their lengths in a plan with no start date: 1 January of a common year.
_NOMINAL_START = date(2001, 1, 1)
_DAYS_APART = {"daily": 1, "weekly": 7}
_MONTHS_APART = {"monthly": 1, "quarterly": 3, "yearly": 12}
_DAY, _MONTH = np.timedelta64(1, "D"), np.timedelta64(1, "M")


class Schedule:
    """Everything that a plan spends other than on queries."""

    def __init__(self, inputs: TimelineInputs) -> None:
        self._epsilon_at_start = exact(inputs.epsilon_already_spent)
        self._delta_at_start = exact(inputs.delta_already_spent)
        start = inputs.starts_on or _NOMINAL_START
        self._days = [
            (spend, _due_days(spend.repeats, spend.first_after, start))
            for spend in inputs.scheduled
        ]
        self._run_days = _due_days(inputs.training_repeats, inputs.training_first_after, start)
        # Most days have the same spends behind them as their neighbours.
        self._epsilon_after = cache(self._add_up)

    def runs_before(self, day: int) -> int:
        """Training runs. What they cost depends on the method, so it is not counted here."""
        return int(self._run_days.searchsorted(day))

    def times_before(self, day: int) -> Iterator[tuple[ScheduledSpend, int]]:
        """Each spend, and how often it has been made when `day` is about to begin."""
        return ((spend, spend.how_many * int(days.searchsorted(day))) for spend, days in self._days)

    def epsilon_before(self, day: int) -> Fraction:
        return self._epsilon_after(*(times for _, times in self.times_before(day)))

    def delta_before(self, day: int) -> Fraction:
        made = (times * exact(spend.delta) for spend, times in self.times_before(day))
        return sum(made, self._delta_at_start)

    def due_on(self, day: int) -> Iterator[tuple[ScheduledSpend, int]]:
        """The spends of `day` in the order listed, each with how many came before it."""
        pairs = zip(self.times_before(day), self.times_before(day + 1), strict=True)
        return ((spend, before) for (spend, before), (_, after) in pairs if after > before)

    def days_with_spends(self, before: int) -> list[int]:
        series = (self._run_days, *(days for _, days in self._days))
        return sorted({day for days in series for day in days[days < before].tolist()})

    def _add_up(self, *times: int) -> Fraction:
        pairs = zip(self._days, times, strict=True)
        made = (count * exact(spend.epsilon) for (spend, _), count in pairs)
        return sum(made, self._epsilon_at_start)


@lru_cache(maxsize=64)
def _due_days(repeats: str, first_after: int, start: date) -> NDArray[np.int64]:
    if repeats in ("never", "once"):
        return np.array([first_after] if repeats == "once" else [], dtype=np.int64)
    if repeats in _DAYS_APART:
        return np.arange(first_after, DAYS_SEARCHED, _DAYS_APART[repeats])
    origin = np.datetime64(start)
    first = origin + first_after * _DAY
    first_month = first.astype("datetime64[M]")
    months = first_month + np.arange(0, 12 * YEARS_SEARCHED, _MONTHS_APART[repeats]) * _MONTH
    last_of_month = (months + _MONTH).astype("datetime64[D]") - _DAY
    due: NDArray[np.datetime64] = np.minimum(months + (first - first_month), last_of_month)
    return (due - origin).astype(np.int64)
