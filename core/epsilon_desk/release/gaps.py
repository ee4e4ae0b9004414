"""Gaps against a reference group, from noisy figures alone, so they cost nothing more."""

import numpy as np

from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.statistics.statistic import Figures

# In points. Two figures can each be good enough, and their gap still say nothing.
WIDEST_GAP = 20


def place_of_the_reference(plan: Plan) -> int:
    return plan.groupings[-1].labels.index(plan.gap)


def gap(other: Values, reference: Values) -> Values:
    """(reference − other) ÷ reference, in per cent."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return 100 * (1 - other / reference)


def gaps(figures: Figures, noise: Noise) -> Figures:
    """Along the last grouping.

    The interval spans every pair of values in the two intervals. If the reference could be 0, it
    has an open end. If it could be less, as with bounds found privately, there is no gap.
    """
    at = [place_of_the_reference(noise.plan)]
    reference = Figures._make(each[..., at] for each in figures)
    has_none = (noise.table.cells_in[..., at] == 0) | (reference.low < 0)
    value, low, high = (
        np.where(has_none, np.nan, gap(other, base))
        for other, base in (
            (figures.value, reference.value),
            (figures.high, np.where(figures.high < 0, reference.high, reference.low)),
            (figures.low, np.where(figures.low < 0, reference.low, reference.high)),
        )
    )
    with np.errstate(invalid="ignore"):
        is_vague = high - low > WIDEST_GAP
    return Figures(
        np.rint(100 * value) / 100 + 0.0,
        np.floor(100 * low) / 100 + 0.0,
        np.ceil(100 * high) / 100 + 0.0,
        figures.is_small | reference.is_small | is_vague,
    )
