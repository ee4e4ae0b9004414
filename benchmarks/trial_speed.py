"""One logistic run of DP-SGD beside Opacus, with the same rows, noise, batches and optimiser.

Opacus is no dependency of ours: install it for this alone.
python -m benchmarks.trial_speed
"""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, repeat

import numpy as np
import torch
from opacus.data_loader import DPDataLoader
from opacus.grad_sample import wrap_model
from opacus.optimizers import DPOptimizer
from opacus.utils.uniform_sampler import UniformWithReplacementSampler
from torch.utils.data import TensorDataset

from benchmarks.trial_accuracy import ADULT, GUARANTEE, trial_on
from epsilon_desk.trials.descent import TrainingSchedule, train
from epsilon_desk.trials.features import Labelled
from epsilon_desk.trials.models import Model
from epsilon_desk.trials.scores import Score

LIMIT, RUNS = 8, 5
# Accuracies that differ by less than this count as equal.
SAME = 0.002

Batches = Iterator[tuple[torch.Tensor, torch.Tensor]]


def ours(examples: Labelled, schedule: TrainingSchedule, noise: float, seed: int) -> Model:
    model = Model.logistic(examples.features.width, examples.classes)
    train(model, examples, schedule, noise, np.random.default_rng(seed), lambda _: None)
    return model


def from_loader(rows: torch.Tensor, labels: torch.Tensor, schedule: TrainingSchedule) -> Batches:
    """As Opacus's `make_private` sets it up, which fetches row by row."""
    loader = DPDataLoader(TensorDataset(rows, labels), sample_rate=schedule.sample_rate)
    return islice(chain.from_iterable(repeat(loader)), schedule.steps)


def by_index(rows: torch.Tensor, labels: torch.Tensor, schedule: TrainingSchedule) -> Batches:
    """As one who tunes it would: its sampler indexes whole tensors."""
    for batch in UniformWithReplacementSampler(
        num_samples=schedule.rows, sample_rate=schedule.sample_rate, steps=schedule.steps
    ):
        chosen = torch.tensor(batch)
        yield rows[chosen], labels[chosen]


def with_opacus(
    batches: Callable[[], Batches],
    examples: Labelled,
    schedule: TrainingSchedule,
    noise: float,
    seed: int,
) -> Model:
    torch.manual_seed(seed)
    layer = torch.nn.Linear(examples.features.width, examples.classes, bias=False)
    torch.nn.init.zeros_(layer.weight)
    adam = torch.optim.Adam(layer.parameters(), schedule.step_size, weight_decay=1 / schedule.rows)
    decay = torch.optim.lr_scheduler.LinearLR(adam, 1, 0, schedule.steps)
    module = wrap_model(layer, "hooks")
    optimizer = DPOptimizer(
        adam,
        noise_multiplier=noise,
        max_grad_norm=schedule.clipping_norm,
        expected_batch_size=schedule.batch,
    )
    for rows, labels in batches():
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(module(rows), labels).backward()
        optimizer.step()
        decay.step()
    weights = layer.weight.detach().numpy().T
    return Model(weights.shape, weights.ravel())


def timed(fit: Callable[[int], Model], seed: int, held_out: Labelled) -> tuple[float, float]:
    time.sleep(0.5)  # Torch's threads spin for a while after their work.
    start = time.perf_counter()
    model = fit(seed)
    seconds = time.perf_counter() - start
    return seconds, float(Score.of(model.log_chances(held_out.features), held_out.labels).accuracy)


def main() -> int:
    warnings.filterwarnings("ignore", "Full backward hook")
    trial = trial_on(*ADULT)
    examples, schedule = trial.split.training, trial.recipe.private
    noise = schedule.noise_for(GUARANTEE.epsilon, GUARANTEE.delta)
    rows = torch.from_numpy(examples.features.matrix().toarray())
    tensors = rows, torch.from_numpy(examples.labels), schedule
    fits = {"Ours": partial(ours, examples, schedule, noise)} | {
        name: partial(with_opacus, partial(batches, *tensors), examples, schedule, noise)
        for name, batches in (("Opacus", from_loader), ("Opacus, tuned", by_index))
    }
    is_met = True
    for threads in (1, 2):
        torch.set_num_threads(threads)
        turns = [
            [timed(fit, seed, trial.split.held_out) for fit in fits.values()]
            for seed in range(1 + RUNS)
        ]
        means = np.mean(turns[1:], axis=0)  # The first turn warms up.
        our_seconds, our_accuracy = means[0]
        print(f"With {threads} of the cores for Opacus, and one for ours:")
        for name, (seconds, accuracy) in zip(fits, means, strict=True):
            print(f"  {name:14} {seconds:.3f} s, {seconds / our_seconds:4.1f} ×; {accuracy:.2%}")
        seconds, accuracies = means[1:].T
        is_met &= min(seconds) >= LIMIT * our_seconds and our_accuracy > max(accuracies) - SAME
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
