import mpmath
import pytest
from hypothesis import given

from epsilon_desk.accounting import gaussian
from tests.strategies import log_uniform


@mpmath.workdps(60)
def true_delta(noise, epsilon):
    noise, epsilon = mpmath.mpf(noise), mpmath.mpf(epsilon)
    near, far = 1 / (2 * noise) - epsilon * noise, -1 / (2 * noise) - epsilon * noise
    return mpmath.ncdf(near) - mpmath.exp(epsilon) * mpmath.ncdf(far)


@pytest.mark.parametrize(
    ("epsilon", "noise"), [(0.1, 30.7496), (1, 3.73063), (8, 0.600229), (10, 0.499889)]
)
def test_exact_calibration(epsilon, noise):
    assert gaussian.noise_for(epsilon, 1e-5) == pytest.approx(noise, rel=2e-6)


def test_the_textbook_formula_adds_too_little_at_a_large_epsilon():
    assert gaussian.textbook_noise(1, 1e-5) == pytest.approx(4.845, abs=5e-4)
    too_little = gaussian.textbook_noise(10, 1e-5)
    assert gaussian.delta_at(too_little, 10) == pytest.approx(2.27e-5, abs=5e-8)


@given(log_uniform(0.001, 100), log_uniform(1e-12, 0.01))
def test_calibration_is_safe_and_tight(epsilon, delta):
    noise = gaussian.noise_for(epsilon, delta)
    assert true_delta(noise, epsilon) <= delta < true_delta(noise * (1 - 1e-6), epsilon)


@given(log_uniform(1e-4, 30), log_uniform(1e-12, 0.01))
def test_epsilon_is_safe_and_tight(noise, delta):
    epsilon = gaussian.epsilon_at(noise, delta)
    assert true_delta(noise, epsilon) <= delta < true_delta(noise, epsilon * (1 - 1e-6))


def test_enough_noise_needs_no_epsilon():
    assert gaussian.epsilon_at(1e6, 1e-5) == 0
