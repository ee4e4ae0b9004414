"""A limited effort may loosen a bound. It never lowers one, and never passes it off as tight."""

import pytest

from epsilon_desk.accounting import ApproxDP, Gaussian, Laplace, Poisson, PureDP, at_most, to_json
from epsilon_desk.accounting.at_most import Effort
from epsilon_desk.accounting.coarsening import composed_coarsely
from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk.checks.training.curves import over_training
from epsilon_desk.foundation.progress import stoppable_by
from epsilon_desk.scenarios.scenario import Scenario

CAPPED = Poisson(Gaussian(0.5), 1e-4, batch_cap=1100, dataset_size=10**7)
HARD = {
    "capped": CAPPED * 300_000,
    "mixed": Poisson(Gaussian(0.6), 1e-5) * 10**6 | PureDP(1e-4) * 10**7,
    "many kinds": composed_coarsely((Laplace(0.01 + n / 1000), 50) for n in range(30))[0],
    "many caps": composed_coarsely(
        (Poisson(Gaussian(2), 0.01, batch_cap=110 + n, dataset_size=10_000), 20) for n in range(14)
    )[0],
}


@pytest.mark.parametrize("mechanism", HARD.values(), ids=HARD)
def test_less_effort_only_raises_epsilon(mechanism):
    full = mechanism.epsilon_at(1e-10)
    answer, search = (at_most.epsilon(mechanism, 1e-10, e) for e in (Effort.ANSWER, Effort.SEARCH))
    assert full / 1.005 <= answer.value <= search.value < 2 * full
    assert not search.is_tight
    assert answer.value <= 1.005 * full or not answer.is_tight


def test_a_crude_lattice_does_not_call_a_certain_attack_tight():
    (full,), run = (CAPPED * 300_000).tpr_at([1e-8]), CAPPED * 300_000
    (search,) = at_most.true_positive_rates(run, [1e-8], Effort.SEARCH)
    assert (search.value >= full / 1.005, search.is_tight) == (True, False)


def test_an_ordinary_run_loses_nothing():
    run = Poisson(Gaussian(1.1), 256 / 60_000) * 14_063
    assert at_most.epsilon(run, 1e-5, Effort.SEARCH) == run.epsilon_bound(1e-5)


def test_a_page_says_that_its_bound_is_looser_and_its_advice_still_holds():
    run = {"records": 10**8, "batch_size": 1000, "epochs": 90, "noise_multiplier": 0.5}
    changes = {f"training.{name}": value for name, value in (run | {"batch_cap": 1100}).items()}
    scenario = Scenario().edited(changes | {"risk.subject": "training", "guarantee.delta": 1e-12})
    training = TRAINING.run(scenario)
    assert training.result.with_noise_needed.epsilon_at(1e-12) <= 1
    assert not training.result.is_advice_tight
    curve = [epsilon for _, epsilon in over_training(training.result)]
    assert curve == sorted(curve)
    assert any("looser bound" in each for each in RISK.run(scenario).findings.cautions)


def test_risk_says_so_when_a_groups_figure_rests_on_a_looser_epsilon():
    later = [
        {"name": f"{n}", "epochs": 3.6, "noise_multiplier": 0.763 + n / 4} for n in range(1, 6)
    ]
    run = {"records": 4 * 10**6, "batch_size": 10, "epochs": 3.6, "noise_multiplier": 0.763}
    risk = {"subject": "training", "covers": "event", "events_per_day": 2, "days_per_year": 1}
    scenario = Scenario().edited(
        {f"training.{name}": value for name, value in (run | {"later_phases": later}).items()}
        | {f"risk.{name}": value for name, value in risk.items()}
        | {"guarantee.delta": 2.37e-9}
    )
    assert any("looser bound" in each for each in RISK.run(scenario).findings.cautions)


def test_a_claim_for_which_no_epsilon_can_be_shown_says_so():
    mechanism = to_json(ApproxDP(0.5, 1e-7) * 10)
    values = {"kind": "mechanism", "unit": "person", "records_per_person": 1000}
    changes = {f"claim.{name}": value for name, value in values.items()}
    scenario = Scenario().edited(
        changes | {"claim.handover.mechanism": mechanism, "claim.claimed_epsilon": "9"}
    )
    assert "we can show no ε" in str([*CLAIM.run(scenario).findings.figures])


def test_work_that_nobody_waits_for_stops():
    def gone():
        raise KeyboardInterrupt

    with stoppable_by(gone), pytest.raises(KeyboardInterrupt):
        (CAPPED * 12_345).epsilon_at(1e-9)
