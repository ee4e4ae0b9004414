from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from epsilon_desk.trials import pate
from tests.trials.making import people, quietly, result_of, trial_of

ENSEMBLE = pate.Ensemble(teachers=12, answers=100)


@pytest.fixture(scope="module")
def training():
    return trial_of(people(400, signal=0.5)).split.training


def test_each_answer_costs_one_gaussian_of_sigma_over_root_two():
    ensemble = pate.Ensemble(teachers=250, answers=500)
    assert ensemble.mechanism(40).epsilon_at(1e-5) == pytest.approx(3.341, abs=0.001)
    assert 0.99 < ensemble.mechanism(ensemble.noise_for(1, 1e-5)).epsilon_at(1e-5) <= 1


def test_one_more_record_moves_no_other_to_another_teacher():
    fewer, more = (ENSEMBLE.parts(rows, np.random.default_rng(0)) for rows in (5000, 5001))
    assert np.array_equal(fewer, more[:-1])
    assert np.flatnonzero(fewer < 0).tolist() == list(range(100))
    neighbours = stats.contingency.crosstab(fewer[100:-1], fewer[101:]).count
    assert stats.chisquare(neighbours.ravel()).pvalue > 0.01


def test_a_record_reaches_its_own_teacher_alone(training):
    parts = np.random.default_rng(0).integers(12, size=len(training))
    with_it = pate.fit_apart(training, parts, 12)
    without = pate.fit_apart(training.at(np.arange(1, len(training))), parts[1:], 12)
    assert np.flatnonzero((with_it != without).any(axis=(1, 2))).tolist() == [parts[0]]


def test_every_teacher_votes_once_however_many_train_together(training, monkeypatch):
    parts = ENSEMBLE.parts(len(training), np.random.default_rng(0))
    votes = ENSEMBLE.votes(training, parts, quietly)
    assert set(votes.sum(axis=1)) == {12}
    monkeypatch.setattr(pate, "_NUMBERS_AT_ONCE", 1000)
    assert np.array_equal(ENSEMBLE.votes(training, parts, quietly), votes)


def test_the_public_rows_own_answers_are_not_used(training):
    parts = ENSEMBLE.parts(len(training), np.random.default_rng(0))
    flipped = replace(training, labels=training.labels ^ (parts < 0))
    assert np.array_equal(*(ENSEMBLE.votes(each, parts, quietly) for each in (training, flipped)))


def test_each_count_gets_noise_of_sigma():
    answers = pate.noisy_answers(np.tile([30, 0], (40_000, 1)), 40, np.random.default_rng(0))
    assert answers.mean() == pytest.approx(stats.norm.sf(30 / (40 * 2**0.5)), abs=0.006)


def test_the_student_learns_when_the_teachers_outvote_the_noise():
    result = result_of(people(), 10, with_pate=True)
    assert result.share_kept(result.pate[0]) > 0.97
