"""Noise by the same laws as OpenDP's, but quick and repeatable. So it protects nobody."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.release.noise import Noise, Picker, Steps
from epsilon_desk.release.statistics.queries import Values

# In scales. A score this far above the least is picked less than once in 10¹³ times.
_OUT_OF_REACH = 30


@dataclass(frozen=True)
class SeededNoise(Noise):
    random: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def drawn(self, kind: NoiseKind, scale: float, secret: Steps) -> Values:
        if kind == NoiseKind.GAUSSIAN:
            return secret + self.random.normal(0, scale, len(secret))
        up, down = np.floor(self.random.exponential(scale, (2, len(secret))))
        noisy: Values = secret + up - down
        return noisy

    def picker(self, scale: float, *, is_monotonic: bool) -> Picker:
        return lambda scores: int(self.picks(scores, scale, 1)[0])

    def picks(self, scores: Steps, scale: float, runs: int) -> NDArray[np.intp]:
        """The place of a low score, in each run."""
        near = np.flatnonzero(scores <= scores.min() + _OUT_OF_REACH * scale)
        noisy = scores[near] - self.random.exponential(scale, (runs, len(near)))
        picked: NDArray[np.intp] = near[noisy.argmin(-1)]
        return picked
