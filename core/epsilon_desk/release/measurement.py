"""From rows to figures. Past `measure`, nothing sees a true value."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.figures import Release, Result
from epsilon_desk.release.noise import ExactTotals, Noise, NoisyTotals


def measure(rows: PlacedRows, noise: Noise) -> Release:
    exact = exact_totals(rows, noise)
    noisy = noise.added_to(exact)
    return Release(plan=noise.plan, results=tuple(figures_from(noisy, noise)))


def exact_totals(rows: PlacedRows, noise: Noise) -> ExactTotals:
    """Secret. Each row's amount is cut to the sensitivity, and each person's rows to the cap.

    That limits a person only if a statistic takes each row's amount and bin from that row alone.
    """
    plan, totals = noise.plan, {}
    groups, values = rows.groups[rows.are_used], rows.values[rows.are_used]
    sharing = rows.sharing(plan.cap)
    for kind in plan.statistics:
        statistic = kind.definition(plan)
        bins = len(statistic.bins)
        cells = groups * bins + statistic.bin_of(values)
        for total in statistic.totals:
            most = noise.steps_of_a_row[total]
            amounts = np.nan_to_num(total.amounts(values))
            # Cut in whole steps, so that the limit on one row does not rest on round-off.
            steps = np.clip(np.rint(amounts / noise.step(total)), -most, most).astype(np.int64)
            weighted = np.sign(steps) * (np.abs(steps) * plan.cap // sharing)  # Rounded toward 0.
            totals[total] = np.bincount(cells, weighted, len(plan.groups) * bins).astype(np.int64)
    return totals


def figures_from(noisy: NoisyTotals, noise: Noise) -> Iterator[Result]:
    plan = noise.plan
    for kind in plan.statistics:
        statistic = kind.definition(plan)
        least = statistic.smallest_unflagged(noise)
        for cell, (group, edges) in enumerate(product(plan.groups, statistic.bins)):
            totals = [float(noisy[total][cell]) for total in statistic.totals]
            value, low, high, size = statistic.estimate(totals, noise)
            yield Result(
                group=group,
                statistic=kind,
                bin=edges,
                value=value,
                low=low,
                high=high,
                is_small=size < least,
            )
