"""One logistic run of DP-SGD beside Opacus, with the same rows, noise, batches and optimiser.

Opacus is no dependency of ours: install it for this alone.
python -m benchmarks.trial_speed
"""

import sys
import time
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from opacus.grad_sample import wrap_model
from opacus.optimizers import DPOptimizer
from opacus.utils.uniform_sampler import UniformWithReplacementSampler

from benchmarks.trial_accuracy import ADULT, GUARANTEE, trial_on
from epsilon_desk.trials.descent import Schedule, train
from epsilon_desk.trials.features import Labelled
from epsilon_desk.trials.models import Model
from epsilon_desk.trials.scores import Score

LIMIT, RUNS = 8, 5
# Accuracies that differ by less than this count as equal.
SAME = 0.002


def ours(examples: Labelled, schedule: Schedule, noise: float, seed: int) -> Model:
    model = Model.logistic(examples.features.width, examples.classes)
    train(model, examples, schedule, noise, np.random.default_rng(seed), lambda _: None)
    return model


def with_opacus(
    rows: torch.Tensor, examples: Labelled, schedule: Schedule, noise: float, seed: int
) -> Model:
    """Its sampler indexes whole tensors. Its usual DataLoader fetches row by row, and is slower."""
    torch.manual_seed(seed)
    labels = torch.from_numpy(examples.labels)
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
    for batch in UniformWithReplacementSampler(
        num_samples=schedule.rows, sample_rate=schedule.sample_rate, steps=schedule.steps
    ):
        chosen = torch.tensor(batch)
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(module(rows[chosen]), labels[chosen]).backward()
        optimizer.step()
        decay.step()
    weights = layer.weight.detach().numpy().T
    return Model(weights.shape, weights.ravel())


def timed(fit: Callable[[int], Model], seed: int, held_out: Labelled) -> tuple[float, float]:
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
    fits = (
        partial(ours, examples, schedule, noise),
        partial(with_opacus, rows, examples, schedule, noise),
    )
    is_met = True
    for threads in (1, 2):
        torch.set_num_threads(threads)
        turns = [
            [timed(fit, seed, trial.split.held_out) for fit in fits] for seed in range(1 + RUNS)
        ]
        # The first turn warms up.
        (seconds, accuracy), (their_seconds, their_accuracy) = np.mean(turns[1:], axis=0)
        print(
            f"Opacus on {threads} of the cores: {their_seconds:.2f} s, {their_accuracy:.2%}. Ours "
            f"on one: {seconds:.3f} s, {accuracy:.2%}. {their_seconds / seconds:.1f} times as fast."
        )
        is_met &= their_seconds >= LIMIT * seconds and accuracy > their_accuracy - SAME
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
