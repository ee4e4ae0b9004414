import numpy as np
import pytest
from scipy import stats

from epsilon_desk.trials.attack import FALSE_ALARMS, MeasuredAttack
from epsilon_desk.trials.explanation import explain
from epsilon_desk.trials.sentences import about_the_attack
from tests.trials.making import people, result_of


@pytest.mark.parametrize(("members", "outsiders"), [(75, 25), (3000, 1000)])
@pytest.mark.parametrize("shift", [0, 0.7])
def test_the_limits_hold_the_true_curve(members, outsiders, shift):
    random, missed, estimates = np.random.default_rng(0), 0, []
    truth = stats.norm.cdf(stats.norm.ppf(FALSE_ALARMS) + shift)
    for _ in range(60):
        losses = random.normal(-shift, 1, members), random.normal(0, 1, outsiders)
        curve = MeasuredAttack.of(*losses, random).curve
        missed += any(
            not each.lowest <= true <= each.highest for each, true in zip(curve, truth, strict=True)
        )
        estimates.append([each.measured for each in curve])
    assert missed <= 3
    np.testing.assert_allclose(np.mean(estimates, axis=0), truth, atol=0.2 / outsiders**0.5)


def test_equal_losses_are_no_leak():
    attack = MeasuredAttack.of(np.ones(3000), np.ones(1000), np.random.default_rng(0))
    assert not attack.shows_leakage
    assert [each.measured for each in attack.curve] == pytest.approx(FALSE_ALARMS, abs=0.05)


def test_an_overfitted_network_leaks_and_its_private_twin_stays_under_the_bound():
    table, random = people(800, signal=0), np.random.default_rng(1)
    table = table.assign(**{f"x{at}": random.normal(size=800).round(2) for at in range(30)})
    audit = result_of(table, model="network", epochs=40).audit
    lead = audit.baseline.surest_lead
    assert lead.lowest > lead.false_alarms + 0.15
    over_the_bound = [
        any(each.lowest > bound for each, bound in zip(attack.curve, audit.bound, strict=True))
        for attack in (audit.baseline, audit.private)
    ]
    assert over_the_bound == [True, False]
    assert about_the_attack(audit).startswith("Without privacy, the model leaks")


def test_a_model_that_generalises_shows_no_leak():
    result = result_of(people())
    assert "does not clearly beat guessing, with privacy or" in about_the_attack(result.audit)
    assert explain(result).cautions == ()
