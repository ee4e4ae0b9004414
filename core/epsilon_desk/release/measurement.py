"""From rows to figures. Past `answers`, nothing sees a true value."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from epsilon_desk.release.cells import PlacedRows, UsedRows
from epsilon_desk.release.figures import Release, Result
from epsilon_desk.release.gaps import gaps
from epsilon_desk.release.medians import noisy_medians
from epsilon_desk.release.noise import Noise, Steps
from epsilon_desk.release.private_bounds import found_bounds
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.median import Median
from epsilon_desk.release.statistics.queries import Query, Sums, Values
from epsilon_desk.release.statistics.statistic import Figures, Statistic


def measure(placed: PlacedRows, noise: Noise) -> Release:
    """It has no results if private bounds were wanted and not found."""
    plan, rows = noise.plan, placed.used(noise.plan.cap)
    found = found_bounds(rows, noise)
    if len(found) < sum(each.has_private_bounds for each in plan.measures):
        return Release(plan=plan, found_bounds={}, results=())
    noise = replace(noise, plan=plan.with_bounds(found))
    results = results_from(answers(rows, noise), noise)
    return Release(plan=plan, found_bounds=found, results=tuple(results))


def answers(rows: UsedRows, noise: Noise) -> dict[Query, Values]:
    medians = (each for each in noise.plan.statistics if isinstance(each, Median))
    picked: dict[Query, Values] = {each.query: noisy_medians(rows, each, noise) for each in medians}
    return {**noise.added_to(exact_sums(rows, noise)), **picked}


def exact_sums(rows: UsedRows, noise: Noise) -> dict[Sums, Steps]:
    """Secret. Each row is cut to its steps, and each person's rows to the cap.

    That limits a person only if a query takes each row's contribution from that row alone.
    """
    table, sums = noise.table, {}
    for query, most in noise.steps_of_a_row.items():
        amount, part = query.contribution(rows.values.get(query.column, np.zeros(len(rows.cells))))
        # Cut in whole steps, so that the limit on one row does not rest on round-off.
        steps = np.clip(np.rint(np.nan_to_num(amount) * most), -most, most).astype(np.int64)
        first, size = rows.cells * query.parts, table.size * query.parts
        totals = np.bincount(first + part, rows.weighted(steps), size)
        if query.keeps_the_rest:
            rest = np.where(np.isnan(amount), 0, most - np.abs(steps))
            totals += np.bincount(first + 1, rows.weighted(rest), size)
        sums[query] = totals.astype(np.int64).reshape(*table.shape, query.parts)
    return sums


def results_from(noisy: Mapping[Query, Values], noise: Noise) -> Iterator[Result]:
    for statistic in noise.plan.statistics:
        figures = statistic.figures(noisy[statistic.query], noise)
        yield from _results(statistic, figures, noise, is_gap=False)
        if noise.plan.gap and statistic.has_gaps:
            compared = _results(statistic, gaps(figures, noise), noise, is_gap=True)
            yield from (each for each in compared if each.groups[-1] not in ("", noise.plan.gap))


def _results(
    statistic: Statistic, figures: Figures, noise: Noise, *, is_gap: bool
) -> Iterator[Result]:
    table, bins, kind = noise.table, statistic.bins, StatisticKind[statistic.name.upper()]
    is_impossible = np.repeat(table.cells_in.ravel() == 0, len(bins))
    nothing = 0.0 if statistic.is_additive else None
    flat = (np.ravel(each).tolist() for each in (*figures, is_impossible))
    for (groups, edges), *ends, is_small, is_empty in zip(
        product(table.labels(), bins), *flat, strict=True
    ):
        value, low, high = (nothing if is_empty else _number(each) for each in ends)
        yield Result(
            groups=groups,
            statistic=kind,
            column=statistic.column,
            is_gap=is_gap,
            bin=edges,
            value=value,
            low=low,
            high=high,
            is_small=is_small and not is_empty,
            is_impossible=is_empty,
        )


def _number(amount: float) -> float | None:
    return amount if math.isfinite(amount) else None
