"""DP-SGD exactly as the accountant assumes it (Abadi et al., 2016), and the same without privacy.

NumPy's generator makes the noise. That is right for a measurement, and not for a release.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from epsilon_desk.accounting import Gaussian, Mechanism, Poisson, calibrate_noise
from epsilon_desk.trials.features import Floats, Indices, Labelled
from epsilon_desk.trials.models import Model

# Called at each step with the share that is done. It may raise, to stop the work.
Progress = Callable[[float], None]

_MOMENTUM, _SMOOTHING, _TINY = 0.9, 0.999, 1e-8


@dataclass(frozen=True)
class TrainingSchedule:
    """How a model is trained on `rows` rows, whose number is taken as public."""

    rows: int
    batch: int
    steps: int
    clipping_norm: float
    step_size: float

    @property
    def sample_rate(self) -> float:
        return self.batch / self.rows

    def noise_for(self, epsilon: float, delta: float) -> float:
        return calibrate_noise(
            epsilon=epsilon, delta=delta, sample_rate=self.sample_rate, steps=self.steps
        )

    def mechanism(self, noise_multiplier: float) -> Mechanism:
        return Poisson(Gaussian(noise_multiplier), self.sample_rate) * self.steps


def train(
    model: Model,
    examples: Labelled,
    schedule: TrainingSchedule,
    noise_multiplier: float | None,
    random: np.random.Generator,
    progress: Progress,
) -> None:
    """With no `noise_multiplier`, nothing is clipped either."""

    def gradient() -> Floats:
        estimate = batch_gradient(model, examples, schedule, noise_multiplier, random)
        return estimate + model.weights / schedule.rows  # The usual penalty, ½ Σw² in all.

    descend(model.weights, gradient, schedule.steps, schedule.step_size, progress)


def batch_gradient(
    model: Model,
    examples: Labelled,
    schedule: TrainingSchedule,
    noise_multiplier: float | None,
    random: np.random.Generator,
) -> Floats:
    """The only use of the data. The real size of the batch is a secret, so it divides nothing."""
    batch = examples.at(poisson_sample(len(examples), schedule.sample_rate, random))
    if noise_multiplier is None:
        return model.gradient_sum(batch) / schedule.batch
    total = model.gradient_sum(batch, schedule.clipping_norm)
    noise = random.standard_normal(len(total), np.float32)
    return (total + noise * (noise_multiplier * schedule.clipping_norm)) / schedule.batch


def poisson_sample(rows: int, rate: float, random: np.random.Generator) -> Indices:
    """A lottery for each row, in time that follows the batch: it draws the gaps between winners.

    They are geometric, and so an exponential rounded down, plus one.
    """
    scale = -1 / math.log1p(-rate) if rate < 1 else 0
    winners = np.array([-1])
    while winners[-1] < rows:
        gaps = (random.standard_exponential(int(1.1 * rows * rate) + 1) * scale).astype(np.intp) + 1
        winners = np.concatenate([winners, winners[-1] + gaps.cumsum()])
    return winners[1 : winners.searchsorted(rows)]


def descend(
    weights: Floats, gradient: Callable[[], Floats], steps: int, size: float, progress: Progress
) -> None:
    """Adam (Kingma and Ba, 2015), in place, with steps that shrink evenly from `size` to nothing.

    It needs no tuning to the table, and treats each weight apart from the others.
    """
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        progress((step - 1) / steps)
        slope = gradient()
        mean += (1 - _MOMENTUM) * (slope - mean)
        square += (1 - _SMOOTHING) * (slope * slope - square)
        length = size * (1 - (step - 1) / steps) / (1 - _MOMENTUM**step)
        weights -= length * mean / (np.sqrt(square) / math.sqrt(1 - _SMOOTHING**step) + _TINY)
