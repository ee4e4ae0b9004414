import math

import pytest
from hypothesis import given
from scipy.special import ndtr

from epsilon_desk.accounting import gaussian
from epsilon_desk.checks.risk import sentences
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.risk.fixes import openers
from epsilon_desk.checks.risk.inputs import RiskInputs
from epsilon_desk.checks.risk.model import membership_curve
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.foundation.findings import Status
from epsilon_desk.published.catalogue import DEPLOYMENTS
from epsilon_desk.scenarios.scenario import Scenario
from tests.strategies import inputs_of


def scenario(others=None, **risk):
    return Scenario().edited({f"risk.{name}": to for name, to in risk.items()} | (others or {}))


def assessed(others=None, **risk):
    return RISK.assess(scenario(others, **risk))


def typed(epsilon, delta=0, noise="unknown", **risk):
    stated = {"typed_epsilon": epsilon, "typed_delta": delta, "typed_noise": noise}
    return assessed(subject="typed", **stated, **risk)


@pytest.mark.parametrize(
    ("guarantee", "advantage", "caught", "belief"),
    [
        ((1,), 46.21, 2.72, 73.1),
        ((3,), 90.51, 20.09, 95.3),
        ((1, 1e-5, "gaussian"), 10.66, 1.98, None),
        ((8, 1e-5, "gaussian"), 59.52, 25.45, None),
    ],
)
def test_worked_values(guarantee, advantage, caught, belief):
    result = typed(*guarantee)
    assert (result.advantage, result.caught) == pytest.approx((advantage, caught), abs=0.006)
    assert result.belief == (belief and pytest.approx(belief, abs=0.05))


def test_a_training_run_is_bounded_from_its_mechanism_not_its_epsilon():
    run = {"records": 10_000, "batch_size": 100, "epochs": 10, "noise_multiplier": 1}
    result = assessed({f"training.{name}": to for name, to in run.items()}, subject="training")
    assert (result.advantage, result.caught) == pytest.approx((16.10, 2.91), rel=0.005)
    assert typed(result.case.stated.epsilon, 1e-5).advantage > 4 * result.advantage


def test_the_walls_figure_follows_the_walls_noise():
    laplace, normal = (
        assessed({"scaling.noise": each}, subject="figure") for each in ("laplace", "gaussian")
    )
    assert laplace.advantage == pytest.approx(100 * (1 - math.exp(-0.5)), rel=0.001)
    assert normal.advantage == pytest.approx(10.66, abs=0.006)
    assert "members as public" in RISK.explain(laplace).cautions[0]


@pytest.mark.parametrize(
    ("guessable", "expected"), [(0.1, 0.1 * math.e + 0.01), (90, 100 - 9.99 / math.e)]
)
def test_reconstruction_follows_both_lines_of_the_trade_off(guessable, expected):
    result = typed(1, 1e-4, attack="reconstruction", guessable=guessable)
    assert result.case.success == result.reconstructed == pytest.approx(expected)


def test_every_sentence_has_its_baseline_and_rounds_up():
    texts = [text for _, text in sentences.out_of_100(typed(1))]
    for text, worst, baseline in zip(texts, (74, 2.8, 28), (50, 1, 10), strict=True):
        assert f"at most {worst} " in text
        assert text.endswith(f"With no release: {baseline}.")


@pytest.mark.parametrize(
    ("epsilon", "band"),
    [(0.099, "very strong"), (0.1, "strong"), (1, "strong"), (10, "moderate"), (10.01, "weak")],
)
def test_bands(epsilon, band):
    assert typed(epsilon).case.person.band == band


@pytest.mark.parametrize(("people", "status"), [(99_999, Status.PASS), (100_000, Status.MARGINAL)])
def test_delta_must_be_below_one_over_the_people(people, status):
    findings = RISK.run(scenario(people=people, accepted_membership=80)).findings
    assert findings.verdict.status is status
    assert any("too large" in each for each in findings.cautions) == (status is Status.MARGINAL)
    assert [fix.label for fix in findings.fixes] == ["Lower δ to 0.000001"] * (people > 99_999)


def test_a_family_multiplies_epsilon_and_inflates_delta():
    family = typed(1, 1e-5).case.family
    assert family.epsilon == 4
    assert family.delta == pytest.approx(1e-5 * math.expm1(4) / math.expm1(1))
    assert "no guarantee for a family of 20" in sentences.about_family(
        typed(1, 1e-5, family_size=20).case
    )


def test_only_unsampled_gaussian_noise_is_divided_by_the_family():
    family, noise = typed(1, 1e-5, "gaussian").case.family, gaussian.noise_for(1, 1e-5) / 4
    assert (family.epsilon, family.delta) == (gaussian.epsilon_at(noise, 1e-5), 1e-5)
    assert family.advantage() == pytest.approx(100 * (2 * ndtr(0.5 / noise) - 1))
    run = assessed(subject="training").case
    assert run.family.epsilon == pytest.approx(4 * run.stated.epsilon)
    assert run.family.delta > 0.01


def test_the_scenarios_unit_decides_what_a_person_and_a_family_are():
    per_record = assessed({"guarantee.unit": "record", "scaling.rows_per_person": 3}).case
    assert (per_record.person.epsilon, per_record.family.epsilon) == (3, 12)
    trained = assessed(
        {"guarantee.unit": "record", "scaling.rows_per_person": 2}, subject="training"
    )
    assert trained.case.person.epsilon == pytest.approx(2 * trained.case.stated.epsilon)
    relatives = assessed({"guarantee.unit": "household"}).case
    assert relatives.family.epsilon == 4
    assert "if they live apart" in sentences.about_family(relatives)


def test_a_delta_typed_with_laplace_noise_is_not_dropped():
    result = typed(1, 0.3, "laplace")
    assert result.advantage == typed(1, 0.3).advantage
    assert "set its δ to 0" in RISK.explain(result).cautions[-1]


def test_a_year_of_gaussian_noise_outlives_its_added_up_delta():
    case = typed(0.001, 0.01, "gaussian", covers="day").case
    assert case.added_up.is_void
    assert case.person.delta == 0.01


def test_a_year_beyond_the_accountants_limits_is_not_called_tight():
    long_run = {"training.epochs": 200, "training.noise_multiplier": 50}
    case = assessed(long_run, subject="training", covers="day").case
    assert sentences.about_tightness(case).startswith("Only ε and δ")
    assert case.success < case.attack.success(case.family)


def test_a_daily_epsilon_becomes_a_year():
    case = typed(0.1, 0, "laplace", covers="day", people=500_000).case
    assert (case.added_up.epsilon, case.added_up.delta) == (36.5, 0)
    assert (case.person.epsilon, case.person.delta) == pytest.approx((10.13, 1e-6), rel=0.002)


def test_events_of_one_day_are_a_group_and_get_no_credit_for_composition():
    case = typed(0.1, covers="event", events_per_day=20, days_per_year=1).case
    assert case.person.epsilon == 2
    assert case.success == pytest.approx(100 / (1 + math.exp(-2)))
    assert typed(0.1, covers="event", events_per_day=20).case.added_up.epsilon == 730


@pytest.mark.parametrize("cap", [None, 20])
def test_uncapped_events_or_a_delta_of_one_leave_no_guarantee(cap):
    findings = RISK.run(
        scenario(covers="event", events_per_day=cap, accepted_membership=100)
    ).findings
    assert findings.verdict.label == "No guarantee for a person"
    figures = {each.item: each.value for each in findings.figures}
    assert (figures["epsilon for a person"], figures["success at worst"]) == (None, 100)


def test_uncapped_events_are_not_blamed_on_a_delta_that_is_not_there():
    findings = RISK.explain(typed(1, covers="event"))
    assert {each.item: each.value for each in findings.figures}["delta is too large"] == "no"
    assert findings.fixes == ()


@given(inputs_of(RiskInputs))
def test_no_attack_does_worse_than_guessing_and_a_family_is_no_safer(inputs):
    result = RISK.assess(Scenario().with_part(inputs))
    case = result.case
    assert case.attack.baseline * (1 - 1e-12) <= case.success <= 100
    assert case.attack.success(case.family) >= case.success * 0.995
    for alarms, hits in membership_curve(result):
        assert alarms * (1 - 1e-12) <= hits <= min(100, 1.005 * (alarms + result.advantage))


def test_the_range_runs_from_accurate_enough_to_private_enough():
    changes = {"scaling.people": 5000, "scaling.groups": []}
    window = assessed(changes, accepted_membership=75).window
    assert (window.lowest, window.highest) == pytest.approx((0.4, math.log(3)), rel=0.002)
    for end in (window.lowest, window.highest):
        chosen = scenario(changes | {"guarantee.epsilon": end}, accepted_membership=75)
        assert {check.run(chosen).findings.verdict.status for check in (RISK, SCALING)} == {
            Status.PASS
        }


def test_each_of_two_changes_opens_a_closed_range():
    result = assessed()
    assert sentences.about_window(result).startswith("None.")
    assert result.window.people_needed == math.ceil(2000 / result.window.highest)
    offered = list(openers(result))
    assert [each.label.split()[0] for each in offered] == ["Gather", "Accept"]
    assert all(RISK.assess(Scenario().with_part(each.inputs)).window.is_open for each in offered)


def test_accepting_no_more_than_guessing_leaves_no_range():
    result = assessed(accepted_membership=50)
    assert result.window.highest is None
    assert list(openers(result)) == []


@pytest.mark.parametrize(
    ("risk", "group", "lower", "higher"),
    [
        ({}, "person-release", 1, 4),
        ({"covers": "day"}, "person-day", 0, 4),
        ({"subject": "training"}, "person-model", 1, 1),
    ],
)
def test_an_epsilon_stands_only_among_its_like(risk, group, lower, higher):
    standing = assessed(**risk).standing
    assert (standing.peers, standing.lower, standing.higher) == (DEPLOYMENTS[group], lower, higher)


def test_events_and_households_are_not_ranked():
    assert assessed(covers="event", events_per_day=1).standing is None
    assert assessed({"guarantee.unit": "household"}).standing is None


def test_every_deployment_has_a_figure_and_a_source_and_is_in_order():
    assert sum(len(peers.deployments) for peers in DEPLOYMENTS.values()) == 25
    for peers in DEPLOYMENTS.values():
        assert all(each.source.url and (each.epsilon or each.rho) for each in peers.deployments)
        epsilons = [each.epsilon or math.inf for each in peers.deployments]
        assert epsilons == sorted(epsilons)
