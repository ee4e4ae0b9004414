"""The figures of a release. Past `measure`, only noisy totals are used."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.ledger.entries import Budget, Entry
from epsilon_desk.release import margins
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan, Statistic, Stored, Total
from epsilon_desk.release.rows import PlacedRows, totals_in_steps

Interval = tuple[float, float, float]
_DIGITS_OF_MARGIN = 3


class Result(Stored):
    """One figure, with its 95% interval."""

    group: str
    statistic: Statistic
    bin: tuple[float, float] | None
    value: float
    low: float
    high: float
    is_small: bool


class Release(Stored):
    plan: Plan
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Released:
    """A release with the entry that paid for it. Only such a one may be shown."""

    release: Release
    budget: Budget
    entry: Entry


def measure(rows: PlacedRows, noise: Noise) -> Release:
    secret = totals_in_steps(rows, noise)
    drawn = iter(noise.added_to([int(steps) for each in secret.values() for steps in each.flat]))
    noisy = {
        total: np.fromiter(drawn, float, each.size).reshape(each.shape) * noise.step(total)
        for total, each in secret.items()
    }
    return Release(plan=noise.plan, results=tuple(results_from(noisy, noise)))


def results_from(noisy: Mapping[Total, NDArray[np.float64]], noise: Noise) -> Iterator[Result]:
    plan = noise.plan
    for statistic in plan.statistics:
        total, least = margins.SIZED_BY[statistic], margins.smallest_unflagged(noise, statistic)
        for (place, column), amount in np.ndenumerate(noisy[total]):
            size = float(amount)
            if statistic == "mean":
                value, low, high = _mean(noise, float(noisy["centred sum"][place, 0]), size)
            elif statistic == "sum":
                value, low, high = _sum(noise, size)
                size = abs(value) / plan.reach(total)
            else:
                value, low, high = _count(size, margins.margin(noise, total), plan, total)
            yield Result(
                group=plan.groups[place],
                statistic=statistic,
                bin=plan.bins[column] if total == "bins" else None,
                value=value,
                low=low,
                high=high,
                is_small=size < least,
            )


def _count(noisy: float, margin: float, plan: Plan, total: Total) -> Interval:
    """Rounding the ends loses no whole number. A person spread over cells leaves fractions."""
    value = max(noisy, 0)
    low, high = max(value - margin, 0), value + margin
    if plan.person and (plan.by or total == "bins"):
        return round(value), math.floor(low), math.ceil(high)
    return round(value), round(low), round(high)


def _sum(noise: Noise, noisy: float) -> Interval:
    assert noise.plan.bounds
    low, high = noise.plan.bounds
    least, most = 0 if low >= 0 else -math.inf, 0 if high <= 0 else math.inf
    value, margin = min(max(noisy, least), most), margins.margin(noise, "sum")
    return _rounded((value, value - margin, value + margin), least, most)


def _mean(noise: Noise, centred_sum: float, count: float) -> Interval:
    plan = noise.plan
    assert plan.bounds
    positions = margins.mean_position(noise, centred_sum, count)
    value, low, high = (plan.middle + each * plan.reach("centred sum") for each in positions)
    return _rounded((value, low, high), *plan.bounds)


def _rounded(interval: Interval, least: float, most: float) -> Interval:
    """To the digits that the noise leaves any meaning, with the ends moved outward."""
    value, low, high = interval
    last_digit = Decimal(1).scaleb(Decimal((high - low) / 2).adjusted() + 1 - _DIGITS_OF_MARGIN)

    def tidy(amount: float, direction: str) -> float:
        return min(max(float(Decimal(amount).quantize(last_digit, direction)), least), most) + 0.0

    return tidy(value, ROUND_HALF_EVEN), tidy(low, ROUND_FLOOR), tidy(high, ROUND_CEILING)
