"""Logistic regression and a small network, with each example's gradient clipped."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from epsilon_desk.trials.features import Features, Floats, Labelled, Matrix

HIDDEN_UNITS = 32
_CELLS_IN_A_SMALL_BATCH = 200_000


@dataclass(frozen=True, eq=False)
class Model:
    """Linear layers with ReLU between them. `weights` holds all of them, end to end."""

    sizes: tuple[int, ...]
    weights: Floats

    @classmethod
    def logistic(cls, inputs: int, classes: int) -> Self:
        return cls((inputs, classes), np.zeros(inputs * classes, np.float32))

    @classmethod
    def network(cls, examples: Labelled, random: np.random.Generator) -> Self:
        """Starts from weights that keep each layer's output near 1 in size."""
        inputs, set_in_a_row = examples.features.width, examples.features.values.shape[1]
        first = random.normal(0, math.sqrt(1 / set_in_a_row), inputs * HIDDEN_UNITS)
        second = random.normal(0, math.sqrt(1 / HIDDEN_UNITS), HIDDEN_UNITS * examples.classes)
        weights = np.concatenate([first, second], dtype=np.float32)
        return cls((inputs, HIDDEN_UNITS, examples.classes), weights)

    @property
    def layers(self) -> list[Floats]:
        """Views of `weights`."""
        layers, rest = [], self.weights
        for inputs, outputs in pairwise(self.sizes):
            layers.append(rest[: inputs * outputs].reshape(inputs, outputs))
            rest = rest[inputs * outputs :]
        return layers

    def log_chances(self, features: Features) -> NDArray[np.float64]:
        """For each class, then each row. In double precision, so that sure answers still differ."""
        scores = _by_class(self._forward(features.matrix())[-1]).astype(np.float64)
        scores -= scores.max(axis=0)
        scores -= np.log(np.exp(scores).sum(axis=0))
        return scores

    def gradient_sum(self, batch: Labelled, clipping_norm: float | None = None) -> Floats:
        """Of the cross-entropy, each example's first shortened to at most `clipping_norm`.

        An example's gradient in a layer is the outer product of its input and its error, so its
        length is the product of theirs, and it need never be formed (Goodfellow, 2015).
        """
        is_small = batch.features.values.size <= _CELLS_IN_A_SMALL_BATCH
        # Only for DP-SGD. On some processors its round-off depends on a row's place in the batch,
        # and so would let one record reach another's teacher in PATE.
        if clipping_norm is not None and self.sizes[1:] == (2,) and is_small:
            return self._yes_or_no_gradient_sum(batch, clipping_norm)
        rows = batch.features.matrix()
        *hidden, scores = self._forward(rows)
        chances = _by_class(scores)
        chances -= chances.max(axis=0)
        np.exp(chances, out=chances)
        chances /= chances.sum(axis=0)
        chances[batch.labels, np.arange(len(batch))] -= 1
        errors = [chances.T]
        for layer, units in zip(self.layers[:0:-1], hidden[::-1], strict=True):
            errors.insert(0, (errors[0] @ layer.T) * (units > 0))
        if clipping_norm is not None:
            pairs = zip((batch.features.values, *hidden), errors, strict=True)
            lengths = np.sqrt(sum(_squares(given) * _squares(error) for given, error in pairs))
            factors = clipping_norm / np.maximum(lengths, clipping_norm)
            errors = [error * factors[:, None] for error in errors]
        sums: list[Floats] = [rows.T @ errors[0]]
        sums += [units.T @ error for units, error in zip(hidden, errors[1:], strict=True)]
        return np.concatenate([each.ravel() for each in sums])

    def _yes_or_no_gradient_sum(self, batch: Labelled, clipping_norm: float) -> Floats:
        """The commonest model, made faster.

        The two classes' errors are equal and opposite, so one is enough. And for a small batch,
        making a sparse matrix costs more than using it saves.
        """
        places, values = batch.features.places.astype(np.intp), batch.features.values
        leanings = self.weights[1::2] - self.weights[::2]
        errors = expit(_row_sums(leanings[places] * values))
        errors -= batch.labels.astype(np.float32)
        longest = clipping_norm / np.sqrt(2 * _squares(values))
        errors = np.maximum(np.minimum(errors, longest), -longest)
        shares = values.ravel() * errors.repeat(values.shape[1])
        total = np.bincount(places.ravel(), shares, len(leanings))
        return np.array([-total, total], np.float32).T.ravel()

    def _forward(self, rows: Matrix) -> list[Floats]:
        """Each hidden layer's units, then the classes' scores."""
        first, *later = self.layers
        outputs: list[Floats] = [rows @ first]
        for layer in later:
            outputs.append(np.maximum(outputs[-1], 0, out=outputs[-1]) @ layer)
        return outputs


def _by_class(scores: Floats) -> Floats:
    # NumPy sums along a long axis many times as fast as along one of two classes.
    return np.ascontiguousarray(scores.T)


def _squares(rows: Floats) -> Floats:
    return _row_sums(rows * rows)


def _row_sums(rows: Floats) -> Floats:
    # On short rows a product with ones is the fastest sum.
    return rows @ np.ones(rows.shape[1], np.float32)
