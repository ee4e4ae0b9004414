"""PATE with GNMax (Papernot et al., 2018): teachers vote, with noise, and a student learns.

Teachers and student are logistic regressions: each has too few rows for a network.
"""

import math
from dataclasses import dataclass

import numpy as np

from epsilon_desk.accounting import Gaussian, Mechanism, calibrate_noise
from epsilon_desk.trials.descent import Progress, descend
from epsilon_desk.trials.features import Features, Floats, Indices, Labelled
from epsilon_desk.trials.models import Model

_STEPS, _STEP_SIZE = 60, 0.2
# Teachers train together, as many as keep their rows' scores and their weights under this.
_NUMBERS_AT_ONCE = 500_000
# One record changes one teacher's vote, which moves two counts by 1.
_SENSITIVITY = math.sqrt(2)


@dataclass(frozen=True)
class Ensemble:
    """The first `answers` training rows are set aside as public. Their own labels are not used."""

    teachers: int
    answers: int

    def noise_for(self, epsilon: float, delta: float) -> float:
        """The standard deviation σ of the noise on each count."""
        multiplier = calibrate_noise(epsilon=epsilon, delta=delta, steps=self.answers)
        return math.ceil(100 * _SENSITIVITY * multiplier) / 100

    def mechanism(self, noise: float) -> Mechanism:
        """It holds whatever the votes are, so it reveals nothing of them."""
        return Gaussian(noise / _SENSITIVITY) * self.answers

    def public(self, training: Labelled) -> Features:
        return training.features.at(np.arange(self.answers))

    def parts(self, rows: int, random: np.random.Generator) -> Indices:
        """Each row's teacher, or -1 for a public row.

        Dealing them out evenly would let one added row move others, and so change many votes.
        """
        teachers = random.integers(self.teachers, size=rows)
        teachers[: self.answers] = -1
        return teachers

    def votes(self, training: Labelled, parts: Indices, progress: Progress) -> Indices:
        """For each public row, the number of teachers who give each answer."""
        public, width, classes = (
            self.public(training).matrix(),
            training.features.width,
            training.classes,
        )
        numbers_each = classes * max(width, len(training) // self.teachers, self.answers)
        together = max(1, _NUMBERS_AT_ONCE // numbers_each)
        counts = np.zeros((self.answers, classes), np.intp)
        for first in range(0, self.teachers, together):
            progress(first / self.teachers)
            count = min(together, self.teachers - first)
            rows = np.flatnonzero((first <= parts) & (parts < first + count))
            for weights in fit_apart(training.at(rows), parts[rows] - first, count):
                counts[np.arange(self.answers), (public @ weights).argmax(axis=1)] += 1
        return counts


def noisy_answers(votes: Indices, noise: float, random: np.random.Generator) -> Indices:
    answers: Indices = (votes + random.normal(0, noise, votes.shape)).argmax(axis=1)
    return answers


def student(answered: Labelled) -> Model:
    (weights,) = fit_apart(answered, np.zeros(len(answered), np.intp), 1)
    return Model(weights.shape, weights.ravel())


def fit_apart(examples: Labelled, parts: Indices, count: int) -> Floats:
    """The weights of one model for each part. None depends on a row of another part."""
    features = examples.features.in_blocks(parts, count)
    blocks = Labelled(features, examples.labels, examples.classes)
    joint = Model.logistic(features.width, examples.classes)

    def gradient() -> Floats:
        return joint.gradient_sum(blocks) + joint.weights

    descend(joint.weights, gradient, _STEPS, _STEP_SIZE, lambda _: None)
    return joint.weights.reshape(count, examples.features.width, examples.classes)
