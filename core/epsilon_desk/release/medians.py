"""Picks each figure's median, and then how wide its interval has to be.

A person's rows may lie in several figures of one level. Each pick's loss is in proportion to their
weight there, so all the picks of a level together cost what one does at the whole cap.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.release import mechanisms
from epsilon_desk.release.cells import UsedRows
from epsilon_desk.release.noise import STEPS, Noise, Steps
from epsilon_desk.release.statistics.median import Median
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.table import Level
from epsilon_desk.tables.limits import MOST_ROWS


def noisy_medians(rows: UsedRows, median: Median, noise: Noise) -> Values:
    """For each figure, its place on the grid and its half-width in places."""
    table, widths = noise.table, median.half_widths
    picks = np.tile([0, widths[-1]], (table.cells_in.size, 1))
    for level in table.levels:
        _, for_the_width = noise.epsilons_of_a_median(median.query, level)
        pick_point = noise.picker(scale_of_a_point(median, noise, level), is_monotonic=True)
        # No file has enough rows for a narrower interval, and the scores could overflow.
        picks_widths = bool(for_the_width) and median.rows_beyond(float(for_the_width)) < MOST_ROWS
        if picks_widths:
            scale = mechanisms.scale_for_picking(
                noise.sensitivity, for_the_width, is_monotonic=False
            )
            pick_width = noise.picker(scale, is_monotonic=False)
            beyond = int(np.ceil(STEPS * median.rows_beyond(float(for_the_width))))
        for figure, weights in weights_on_the_grid(rows, median, noise, level):
            point = picks[figure, 0] = pick_point(point_scores(weights))
            if picks_widths:
                picks[figure, 1] = widths[pick_width(width_scores(weights, point, widths, beyond))]
    return picks.reshape(*table.cells_in.shape, 2).astype(float)


def scale_of_a_point(median: Median, noise: Noise, level: Level) -> float:
    epsilon, _ = noise.epsilons_of_a_median(median.query, level)
    return mechanisms.scale_for_picking(noise.sensitivity, epsilon, is_monotonic=True)


def weights_on_the_grid(
    rows: UsedRows, median: Median, noise: Noise, level: Level
) -> Iterator[tuple[int, Steps]]:
    """Secret. For each possible figure of a level, the steps at each point."""
    grid, values = median.grid, rows.values[median.column]
    has_value = ~np.isnan(values)
    figure_of = noise.table.figure_of_each_cell(level)
    figures = figure_of[rows.cells[has_value]]
    order = np.argsort(figures.astype(np.uint16), kind="stable")  # A radix sort, in linear time.
    points = np.searchsorted((grid[1:] + grid[:-1]) / 2, values[has_value])[order]
    steps = rows.weighted(np.full(len(values), STEPS))[has_value][order]
    ends = np.concatenate([[0], np.bincount(figures, minlength=figure_of.max() + 1).cumsum()])
    for figure in np.unique(figure_of[noise.table.is_possible.ravel()]):
        own = slice(ends[figure], ends[figure + 1])
        yield figure, np.bincount(points[own], steps[own], len(grid)).astype(np.int64)


def point_scores(weights: Steps) -> Steps:
    """The weight on a point's heavier side, which is least at the median however many are tied.

    A person raises each score by at most their weight, and lowers none.
    """
    up_to = weights.cumsum()
    scores: Steps = np.maximum(up_to - weights, up_to[-1] - up_to)
    return scores


def width_scores(weights: Steps, point: int, widths: NDArray[np.intp], beyond: int) -> Steps:
    """0 for the first width that reaches `beyond` the middle on both sides.

    One that misses the median scores at least 2 × `beyond`. Scores are doubled to stay whole, so a
    person moves each by at most their weight, up or down.
    """
    below = np.concatenate([[0], weights.cumsum()])
    left, right = (below.take(each, mode="clip") for each in (point - widths, point + widths + 1))
    short_by = 2 * np.maximum(left, below[-1] - right) - below[-1] + 2 * beyond
    too_narrow, too_wide = np.append(short_by[:-1], 0), np.append(0, -short_by[:-1])
    scores: Steps = np.maximum(np.maximum(too_narrow, too_wide), 0)
    return scores
