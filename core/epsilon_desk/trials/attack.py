"""The loss-threshold membership attack (Yeom et al., 2018), with confidence limits.

It flags a row as used in training if the model fits it better than most rows that were not.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr, betaincinv

from epsilon_desk.trials.features import Labelled
from epsilon_desk.trials.models import Model

FALSE_ALARMS = (0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
CONFIDENCE = 0.95
# All the limits hold at once. Each rate has two, and each rests on a threshold and a count.
_RISK = (1 - CONFIDENCE) / (4 * len(FALSE_ALARMS))
_MOST_MEMBERS = 100_000


@dataclass(frozen=True)
class Hits:
    """The share of training rows caught, when `false_alarms` of the others are flagged too."""

    false_alarms: float
    lowest: float
    measured: float
    highest: float


@dataclass(frozen=True)
class MeasuredAttack:
    curve: tuple[Hits, ...]

    @classmethod
    def on(
        cls, model: Model, training: Labelled, held_out: Labelled, random: np.random.Generator
    ) -> Self:
        members = training.at(np.arange(min(len(training), _MOST_MEMBERS)))
        return cls.of(_losses(model, members), _losses(model, held_out), random)

    @classmethod
    def of(
        cls,
        members: NDArray[np.float64],
        outsiders: NDArray[np.float64],
        random: np.random.Generator,
    ) -> Self:
        """From each row's loss. Ties are broken at random, as an attacker could."""
        shuffled = random.permutation(len(members) + len(outsiders))
        order = shuffled[np.concatenate([members, outsiders])[shuffled].argsort(kind="stable")]
        # How many members are caught by a threshold at the 0th, 1st, 2nd, … outsider, and beyond.
        places = np.flatnonzero(order >= len(members))
        caught = np.concatenate([[0], places - np.arange(len(places)), [len(members)]])
        return cls(tuple(_hits(caught, rate) for rate in FALSE_ALARMS))

    @property
    def surest_lead(self) -> Hits | None:
        """Where its lower limit is furthest above guessing, if it is above at all."""
        best = max(self.curve, key=lambda each: each.lowest - each.false_alarms)
        return best if best.lowest > best.false_alarms else None

    @property
    def shows_leakage(self) -> bool:
        return self.surest_lead is not None


def _losses(model: Model, examples: Labelled) -> NDArray[np.float64]:
    return -model.log_chances(examples.features)[examples.labels, np.arange(len(examples))]


def _hits(caught: NDArray[np.intp], rate: float) -> Hits:
    """The true threshold for `rate` lies between two outsiders' losses, by the binomial law.

    The members caught at those two are then widened to Clopper-Pearson limits.
    """
    outsiders, members = len(caught) - 2, int(caught[-1])
    at_most = bdtr(np.arange(outsiders + 1), outsiders, rate)
    fewest = caught[at_most.searchsorted(_RISK)]
    most = caught[at_most.searchsorted(1 - _RISK) + 1]
    return Hits(
        rate,
        float(betaincinv(fewest, members - fewest + 1, _RISK)) if fewest else 0.0,
        float(np.interp(rate * (outsiders + 1), np.arange(len(caught)), caught)) / members,
        float(betaincinv(most + 1, members - most, 1 - _RISK)) if most < members else 1.0,
    )
