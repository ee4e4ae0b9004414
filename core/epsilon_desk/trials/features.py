"""Rows as a model sees them. Each column sets exactly one input, so they are kept sparse."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from epsilon_desk.tables.arrays import Mask

Floats = NDArray[np.floating]
Indices = NDArray[np.intp]
Matrix: TypeAlias = "csr_array[np.float32]"

# So that one slip of the keyboard, or a long tail, does not flatten every other value.
_TRIMMED_SHARE = 0.005
_MOST_DEVIATIONS = 5


@dataclass(frozen=True)
class Encoded:
    """One column: which of its `width` inputs each row sets, and to what."""

    width: int
    places: NDArray[np.uint8] | Mask | int
    values: Floats | float = 1.0

    @classmethod
    def of_amounts(cls, amounts: NDArray[np.float64]) -> Self:
        """In standard deviations from the mean. A missing one sets an input of its own."""
        is_missing = np.isnan(amounts)
        present = amounts[~is_missing]
        low, high = np.quantile(present, [_TRIMMED_SHARE, 1 - _TRIMMED_SHARE], method="nearest")
        if low == high:
            low, high = present.min(), present.max()
        size = max(-low, high)  # Squares of the amounts themselves could overflow.
        trimmed = amounts.clip(low, high) / size
        scaled = (trimmed - np.nanmean(trimmed)) / np.nanstd(trimmed)
        values = np.where(is_missing, 1, scaled.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS))
        return cls(1 + bool(is_missing.any()), is_missing, values.astype(np.float32))


@dataclass(frozen=True)
class Features:
    """Row i sets the inputs `places[i]` to `values[i]`. The first is always 1: the intercept."""

    width: int
    places: NDArray[np.int16] | NDArray[np.int32]
    values: Floats

    @classmethod
    def of(cls, columns: Sequence[Encoded], rows: Indices) -> Self:
        shape, width = (len(rows), 1 + len(columns)), 0
        places, values = np.empty(shape, np.int16), np.empty(shape, np.float32)
        for at, column in enumerate((Encoded(1, 0), *columns)):
            for target, source in ((places, column.places), (values, column.values)):
                target[:, at] = source[rows] if isinstance(source, np.ndarray) else source
            places[:, at] += width
            width += column.width
        return cls(width, places, values)

    def __len__(self) -> int:
        return len(self.values)

    def at(self, rows: Indices) -> "Features":
        return Features(self.width, self.places.take(rows, axis=0), self.values.take(rows, axis=0))

    def in_blocks(self, blocks: Indices, count: int) -> "Features":
        """Each row moved to its own block of inputs, so that `count` models can train as one."""
        places = self.places + (blocks * self.width).astype(np.int32)[:, None]
        return Features(self.width * count, places, self.values)

    def matrix(self) -> Matrix:
        starts = np.arange(0, self.values.size + 1, self.values.shape[1], dtype=np.int32)
        parts = self.values.ravel(), self.places.ravel().astype(np.int32, copy=False), starts
        return csr_array(parts, shape=(len(self), self.width))


@dataclass(frozen=True)
class Labelled:
    """Rows with their true answers, as numbers below `classes`."""

    features: Features
    labels: Indices
    classes: int

    def __len__(self) -> int:
        return len(self.labels)

    def at(self, rows: Indices) -> "Labelled":
        return Labelled(self.features.at(rows), self.labels[rows], self.classes)
