import pytest

from epsilon_desk.accounting import ApproxDP, Gaussian, Laplace, Poisson, PureDP, _limits
from epsilon_desk.accounting.coarsening import composed_coarsely


def test_few_kinds_are_kept_as_they_are():
    counted = [(PureDP(0.123) * 2, 3), (Gaussian(7.7), 1)]
    assert composed_coarsely(counted) == (PureDP(0.123) * 6 | Gaussian(7.7), False)


@pytest.mark.parametrize(
    "make",
    [
        PureDP,
        Laplace,
        lambda size: ApproxDP(size, size * 1e-8),
        lambda size: Gaussian(1 / size),
        lambda size: Poisson(Gaussian(0.5 / size), size) * 10,
    ],
)
def test_rounding_only_ever_costs_more(make, monkeypatch):
    counted = [(make(0.2 + step / 500), 1) for step in range(12)]
    exact, _ = composed_coarsely(counted)
    monkeypatch.setattr(_limits, "MOST_KINDS", 5)
    coarse, is_rounded = composed_coarsely(counted)
    assert is_rounded
    assert 1 < coarse.epsilon_at(1e-5) / exact.epsilon_at(1e-5) < 1.4
