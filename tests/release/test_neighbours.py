"""An attacker's view of real releases, with OpenDP's noise, from files that differ by one person.

Each cell of a large table repeats the same experiment, so one release gives thousands of trials.
"""

import numpy as np
import pytest
from scipy.stats import beta

from epsilon_desk.release import mechanisms
from epsilon_desk.release.measurement import measure
from epsilon_desk.release.statistics.median import Median
from tests.release.making import noise_for, placed

# That either limit is wrong.
CHANCE = 1e-7
# The others' values, the person's value, and what tells the attacker that the person is in.
ATTACKS = {
    "count": ([50] * 9, 50, lambda figure: figure.value >= 10),
    "sum": ([50] * 9, 100, lambda figure: figure.value >= 550),
    "mean": ([0] * 20, 100, lambda figure: figure.value >= 100 / 21),
    "histogram": ([10] * 9, 10, lambda figure: figure.value >= 10),
    "median": ([0], 100, lambda figure: figure.value == 100),
}
TRIALS = 3000


def hits(statistic, values, tells):
    groups = ",".join(map(str, range(TRIALS)))
    noise = noise_for(statistics=[statistic], groups=groups, interval_share=0)
    rows = placed(np.repeat(range(TRIALS), len(values)), np.tile(values, TRIALS))
    results = measure(rows, noise).results
    return sum(map(tells, (each for each in results if not each.bin or each.bin[0] == 0)))


def proven_epsilon(statistic):
    """A lower bound, from Clopper and Pearson's limits."""
    others, own, tells = ATTACKS[statistic]
    with_them, without = (hits(statistic, each, tells) for each in ([*others, own], others))
    least = beta.ppf(CHANCE, with_them, TRIALS - with_them + 1)
    most = beta.isf(CHANCE, without + 1, TRIALS - without)
    return np.log(least / most)


@pytest.fixture(autouse=True)
def two_points_on_the_grid(monkeypatch):
    """Among a thousand, the one that tells would be picked too seldom to count."""
    monkeypatch.setattr(Median, "grid", np.array([0.0, 100.0]))


@pytest.mark.parametrize("statistic", ATTACKS)
def test_no_more_than_epsilon_is_given_away_unless_the_noise_is_halved(statistic, monkeypatch):
    assert proven_epsilon(statistic) <= 1
    for name in ("scale_for_adding", "scale_for_picking"):
        right = getattr(mechanisms, name)
        monkeypatch.setattr(mechanisms, name, lambda *a, right=right, **k: right(*a, **k) / 2)
    assert proven_epsilon(statistic) > 1
