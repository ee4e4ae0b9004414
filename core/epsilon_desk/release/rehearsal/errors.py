"""How far the figures of many runs fell from the truth, and why."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.release.figures import Subject
from epsilon_desk.release.margins import MISS
from epsilon_desk.release.rehearsal.demands import GoodEnough
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.tables.arrays import Mask

RUNS = 200
_MISSES_ALLOWED = round(MISS * RUNS)
# So that 3 is within 10% of 30, whatever floating point makes of that.
_ROUND_OFF = 1e-9


class Cause(StrEnum):
    NOISE = "noise"
    CAP = "the cap"
    BOUNDS = "the bounds"


@dataclass(frozen=True)
class Errors:
    """Of one subject. Each array has the shape of its table, and then an axis for the bins."""

    subject: Subject
    # Not a cell that is impossible, or a gap between the reference and itself.
    is_figure: Mask
    truth: Values
    # What 95 runs in 100 stay within. Infinite if more than 5 have no figure, or it has no truth.
    margin: Values
    # How far the cap and the bounds together move each figure.
    shift: Values
    # The place in `Cause` of what moves each figure most.
    main_cause: NDArray[np.int8]
    # Over all figures and runs. None if there is nothing to compare.
    rms: float | None
    rms_from: dict[Cause, float | None]

    @property
    def are_empty(self) -> Mask:
        """They have no true value, or one of 0, which leaves no room for any error."""
        are_empty: Mask = np.isnan(self.truth) | ((self.truth == 0) & (not self.subject.is_gap))
        return are_empty

    def allowed(self, good: GoodEnough) -> Values:
        if self.subject.is_gap:
            return np.full(self.truth.shape, float(good.gaps_within))
        return np.abs(self.truth) * good.within / 100

    def are_usable(self, good: GoodEnough, margin: Values | None = None) -> Mask:
        """With their own margin, or with another method's."""
        margin = self.margin if margin is None else margin
        return self.is_figure & (margin <= self.allowed(good) * (1 + _ROUND_OFF))


class Runs:
    """Adds up batches of runs, so that a large table never holds all of them."""

    def __init__(self, subject: Subject, is_figure: Mask, truth: Values, capped: Values) -> None:
        self._subject, self._is_figure, self._truth, self._capped = (
            subject,
            is_figure,
            truth,
            capped,
        )
        self._worst = np.zeros((_MISSES_ALLOWED + 1, *truth.shape))
        self._runs = self._compared = 0
        self._shifts = np.zeros(truth.shape)
        # In all, and then from each cause.
        self._squares = np.zeros((1 + len(Cause), *truth.shape))

    def add(self, published: Values, bounded: Values) -> None:
        """`published` has a first axis of runs, and `bounded` is what it is without noise."""
        error = published - self._truth
        self._runs += len(published)
        self._shifts += len(published) * np.nan_to_num(bounded - self._truth)
        self._keep_the_worst(np.where(np.isnan(error), np.inf, np.abs(error)))
        is_compared = ~np.isnan(error + bounded) & self._is_figure
        parts = (error, published - bounded, self._capped - self._truth, bounded - self._capped)
        for squares, part in zip(self._squares, parts, strict=True):
            squares += np.where(is_compared, part**2, 0).sum(0)
        self._compared += int(is_compared.sum())

    def add_failures(self, runs: int) -> None:
        """Those in which nothing would be released."""
        self._keep_the_worst(np.full((min(runs, len(self._worst)), *self._truth.shape), np.inf))

    def errors(self) -> Errors:
        rms, *parts = (
            math.sqrt(each.sum() / self._compared) if self._compared else None
            for each in self._squares
        )
        return Errors(
            self._subject,
            self._is_figure,
            self._truth,
            self._worst.min(0),
            self._shifts / max(self._runs, 1),
            self._squares[1:].argmax(0).astype(np.int8),
            rms,
            dict(zip(Cause, parts, strict=True)),
        )

    def _keep_the_worst(self, errors: Values) -> None:
        both = np.concatenate([self._worst, errors])
        self._worst = np.partition(both, len(errors), axis=0)[len(errors) :]
