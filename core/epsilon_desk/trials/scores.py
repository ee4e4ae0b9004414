"""How good a model's answers are on rows that it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, mean
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr

from epsilon_desk.tables.arrays import Mask
from epsilon_desk.trials.features import Indices

# "Clearly" better than the commonest answer: beyond chance, and by enough to matter.
CHANCE = 0.01
MISTAKES_AVOIDED = Fraction(1, 20)


@dataclass(frozen=True)
class Score:
    """Of one model. It `wins` a row that the commonest answer gets wrong, and `loses` likewise."""

    rows: int
    commonest: int
    wins: int
    loses: int
    # None where the rows all have one answer.
    auc: float | None

    @classmethod
    def of(cls, log_chances: NDArray[np.float64], labels: Indices) -> Self:
        is_right, is_commonest = log_chances.argmax(axis=0) == labels, labels == 0
        counts = is_commonest, is_right & ~is_commonest, ~is_right & is_commonest
        commonest, wins, loses = (int(np.count_nonzero(each)) for each in counts)
        present = np.unique(labels)
        areas = [_auc(log_chances[each], labels == each) for each in present if len(present) > 1]
        return cls(len(labels), commonest, wins, loses, fmean(areas) if areas else None)

    @property
    def accuracy(self) -> Fraction:
        return Fraction(self.commonest + self.wins - self.loses, self.rows)

    @property
    def leads_beyond_chance(self) -> bool:
        """McNemar's exact test, one-sided."""
        return self.wins > 0 and bool(bdtr(self.loses, self.wins + self.loses, 0.5) <= CHANCE)


@dataclass(frozen=True)
class Scores:
    """Of several runs on the same rows."""

    runs: Sequence[Score]

    @property
    def rows(self) -> int:
        return self.runs[0].rows

    @property
    def accuracies(self) -> list[Fraction]:
        return [each.accuracy for each in self.runs]

    @property
    def aucs(self) -> list[float]:
        return [each.auc for each in self.runs if each.auc is not None]

    @property
    def accuracy(self) -> Fraction:
        return mean(self.accuracies)

    @property
    def auc(self) -> float | None:
        return fmean(self.aucs) if self.aucs else None

    @property
    def of_the_commonest(self) -> Fraction:
        """The accuracy of always giving that answer."""
        return Fraction(self.runs[0].commonest, self.rows)

    @property
    def clear_lead(self) -> Fraction:
        """The least accuracy that is worth a model."""
        return self.of_the_commonest + MISTAKES_AVOIDED * (1 - self.of_the_commonest)

    @property
    def clearly_beats_the_commonest(self) -> bool:
        is_beyond_chance = all(each.leads_beyond_chance for each in self.runs)
        return self.accuracy >= self.clear_lead and is_beyond_chance


def _auc(scores: NDArray[np.float64], is_positive: Mask) -> float:
    """The chance that a positive row outscores a negative one. A tie counts as half."""
    positive, negative = np.sort(scores[is_positive]), np.sort(scores[~is_positive])
    below, not_above = negative.searchsorted(positive), negative.searchsorted(positive, "right")
    return float((below + not_above).mean() / (2 * len(negative)))
