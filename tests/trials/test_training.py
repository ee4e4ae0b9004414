"""DP-SGD does what the accountant assumes, and the baseline is a fair one."""

from itertools import pairwise

import numpy as np
import pytest
from scipy import optimize, special, stats

from epsilon_desk.accounting import Gaussian, Poisson
from epsilon_desk.trials.descent import TrainingSchedule, batch_gradient, poisson_sample
from epsilon_desk.trials.features import Features, Labelled
from epsilon_desk.trials.models import Model
from epsilon_desk.trials.scores import Score
from epsilon_desk.trials.sweep import BASELINE, Method, Task, tasks
from tests.trials.making import people, quietly, result_of, trial_of


def plain_loss(weights, sizes, row, label):
    for at, shape in enumerate(pairwise(sizes)):
        layer, weights = np.split(weights, [np.prod(shape)])
        row = (np.maximum(row, 0) if at else row) @ layer.reshape(shape)
    return special.logsumexp(row) - row[label]


@pytest.mark.parametrize("kind", ["logistic", "network"])
@pytest.mark.parametrize("clips", [True, False])
@pytest.mark.parametrize(("target", "is_yes_or_no"), [("team", False), ("left", True)])
def test_the_gradient_is_the_sum_of_each_examples_own_clipped_one(
    kind, clips, target, is_yes_or_no
):
    random = np.random.default_rng(0)
    batch = trial_of(people(200), target=target).split.training.at(np.arange(10))
    assert (batch.classes == 2) == is_yes_or_no
    model = Model.network(batch, random)
    if kind == "logistic":
        model = Model.logistic(batch.features.width, batch.classes)
        model.weights[:] = random.normal(size=len(model.weights))
    weights, rows = model.weights.astype(float), batch.features.matrix().toarray().astype(float)
    slow = np.array(
        [
            optimize.approx_fprime(weights, plain_loss, 1e-7, model.sizes, row, label)
            for row, label in zip(rows, batch.labels, strict=True)
        ]
    )
    lengths = np.linalg.norm(slow, axis=1)
    norm = float(np.median(lengths)) if clips else None  # Half are shortened.
    expected = (np.minimum(1, norm / lengths) if clips else np.ones(len(slow))) @ slow
    np.testing.assert_allclose(model.gradient_sum(batch, norm), expected, atol=1e-4)


def alike(rows, width=1):
    """Identical rows, so that a batch's gradient tells its size."""
    features = Features(width, np.zeros((rows, 1), np.int16), np.ones((rows, 1), np.float32))
    return Labelled(features, np.zeros(rows, np.intp), 2)


@pytest.mark.parametrize("rows_present", [1000, 0])
def test_the_noise_is_the_multiplier_times_the_norm_even_on_an_empty_batch(rows_present):
    schedule = TrainingSchedule(rows=1000, batch=50, steps=1, clipping_norm=0.4, step_size=1)
    examples, model = alike(rows_present, 20_000), Model.logistic(20_000, 2)
    random = np.random.default_rng(0)
    first, second = (batch_gradient(model, examples, schedule, 3, random)[2:] for _ in range(2))
    assert first.std() == pytest.approx(3 * 0.4 / 50, rel=0.01)
    assert stats.kstest(first / (3 * 0.4 / 50), "norm").pvalue > 0.01
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.02


def test_the_sum_is_divided_by_the_expected_batch_whatever_was_drawn():
    schedule = TrainingSchedule(rows=400, batch=100, steps=1, clipping_norm=0.1, step_size=1)
    random, model, examples = np.random.default_rng(0), Model.logistic(1, 2), alike(400)
    gradients = [batch_gradient(model, examples, schedule, 0, random) for _ in range(1500)]
    drawn = np.linalg.norm(gradients, axis=1) * 100 / 0.1
    np.testing.assert_allclose(drawn, drawn.round(), atol=0.01)
    assert drawn.mean() == pytest.approx(100, rel=0.01)
    assert drawn.var() == pytest.approx(400 * 0.25 * 0.75, rel=0.1)


def test_each_row_joins_a_batch_by_its_own_lottery():
    random, rate = np.random.default_rng(0), 0.3
    batches = [sum(2 ** poisson_sample(4, rate, random)) for _ in range(8000)]
    sizes = np.bitwise_count(np.arange(16))
    expected = len(batches) * rate**sizes * (1 - rate) ** (4 - sizes)
    assert stats.chisquare(np.bincount(batches), expected).pvalue > 0.01


def test_a_batch_as_large_as_the_table_holds_every_row_once():
    assert poisson_sample(5, 1, np.random.default_rng(0)).tolist() == [0, 1, 2, 3, 4]


def test_the_epsilon_is_the_accountants_for_the_steps_that_were_taken():
    trial, steps = trial_of(people(), batch=100, epochs=2.5), []
    task = Task(Method.DP_SGD, 0.7)
    trial.work([task], lambda *_: steps.append(1))
    assert len(steps) == 38
    run = Poisson(Gaussian(trial.measured[task].noise), 100 / 1500) * len(steps)
    assert 0.69 < run.epsilon_at(1e-5) <= 0.7


@pytest.mark.parametrize("target", ["left", "team"])
def test_the_baseline_is_as_good_as_a_standard_solvers(target):
    # So few epochs must not make privacy look free by spoiling the baseline too.
    trial = trial_of(people(), target=target, epochs=0.1)
    trial.work([BASELINE], quietly)
    training, held_out = trial.split.training, trial.split.held_out
    rows, truth = training.features.matrix().toarray(), np.eye(training.classes)[training.labels]

    def objective(flat):
        weights = flat.reshape(-1, training.classes)
        log_chances = special.log_softmax(rows @ weights, axis=1)
        slope = rows.T @ (np.exp(log_chances) - truth) + weights
        return flat @ flat / 2 - (truth * log_chances).sum(), slope.ravel()

    ours = trial.measured[BASELINE]
    weights = ours.models[0].weights.astype(float)
    solved = optimize.minimize(objective, np.zeros_like(weights), jac=True, method="L-BFGS-B")
    solvers = Model(ours.models[0].sizes, solved.x.astype(np.float32))
    best = Score.of(solvers.log_chances(held_out.features), held_out.labels)
    assert objective(weights)[0] < 1.005 * solved.fun
    assert ours.scores.accuracy > best.accuracy - 0.006
    assert ours.scores.auc > best.auc - 0.002


def test_only_the_network_learns_what_no_straight_line_separates():
    table = people()
    table["left"] = (table["age"] > 45) ^ (table["shoe"] > 40)
    logistic, network = (result_of(table, 5, model=each) for each in ("logistic", "network"))
    assert logistic.baseline.scores.accuracy < 0.65
    assert network.judged.scores.accuracy > 0.9


def test_a_stopped_trial_keeps_its_points_and_ends_as_if_never_stopped():
    stopped, whole = (trial_of(people(400), epochs=2, runs=2) for _ in range(2))
    wanted, shares = tasks(1, sweep=False), []

    def stop_at_pate(task, _):
        if task.method is Method.PATE:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stopped.work(wanted, stop_at_pate)
    assert stopped.lacking(wanted) == wanted[2:]
    stopped.work(wanted, quietly)
    whole.work(wanted, lambda _, share: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    for task in wanted:
        assert stopped.measured[task].scores == whole.measured[task].scores
        first, second = whole.measured[task].models
        assert not np.array_equal(first.weights, second.weights)
