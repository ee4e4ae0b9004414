import pytest
from hypothesis import given, settings

from epsilon_desk.accounting import Gaussian, Poisson
from epsilon_desk.checks.training import curves
from epsilon_desk.checks.training.explanation import about_clipping, explain
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.checks.training.model import assess
from epsilon_desk.checks.training.recheck import recheck_script
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.wording import number, up
from tests.accounting.reference import EPSILON_CASES
from tests.strategies import inputs_of, training_inputs

CAPPED = {"records": 1000, "batch_size": 32, "epochs": 16, "batch_cap": 40}
TWO_PHASES = {
    "records": 10_000,
    "batch_size": 100,
    "epochs": 1,
    "noise_multiplier": 2,
    "later_phases": [{"name": "Second", "epochs": 5, "noise_multiplier": 0.8}],
}


def result(guarantee=None, **values):
    return assess(TrainingInputs.checked(values), Guarantee(**guarantee or {}))


def assert_in_bracket(epsilon, name):
    case = EPSILON_CASES[name]
    assert case["epsilon_lower"] <= epsilon <= 1.005 * case["epsilon_upper"]


def labels(found):
    return [fix.label for fix in explain(found).fixes]


def test_defaults():
    found = result()
    assert found.run.steps == 14_063
    assert_in_bracket(found.cost.epsilon, "pub-mnist-1.1-60ep")
    assert found.cost.renyi_epsilon == pytest.approx(2.60, abs=0.005)
    assert 2.024791 < found.with_noise_needed.noises[0] <= 1.005 * 2.025216
    assert explain(found).verdict.status is Status.FAIL


def test_the_limit_is_crossed_just_after_the_steps_that_fit():
    fit, step = result().steps_that_fit, Poisson(Gaussian(1.1), 256 / 60_000)
    assert (step * fit).epsilon_at(1e-5) <= 1 < (step * round(fit * 1.003)).epsilon_at(1e-5)
    assert f"at step {fit + 1:,} of 14,063" in explain(result()).verdict.sentence


def test_a_run_that_crosses_at_once_says_so_and_offers_no_earlier_stop():
    found = result(noise_multiplier=0.3)
    assert "with its very first step" in explain(found).verdict.sentence
    assert not any(label.startswith("Stop") for label in labels(found))


def test_epochs_are_exact_decimals_and_part_of_a_step_counts():
    assert TrainingInputs(records=1000, batch_size=10, epochs=0.07).steps == 7
    assert TrainingInputs(records=1000, batch_size=10, epochs=0.071).steps == 8


def test_phases_are_composed_and_their_noise_raised_in_proportion():
    found = result(**TWO_PHASES)
    assert_in_bracket(found.cost.epsilon, "basic-combined")
    assert_in_bracket(dict(curves.over_training(found))[100], "basic-phase1")
    first, second = found.with_noise_needed.noises
    assert first / second == pytest.approx(2 / 0.8, rel=0.001)


def test_an_earlier_stop_can_fall_in_a_later_phase():
    stop = explain(result({"epsilon": 2}, **TWO_PHASES)).fixes[1]
    assert stop.label.endswith("of phase 2")
    assert stop.inputs.epochs == 1 < stop.inputs.later_phases[0].epochs < 5


def test_a_cap_is_compared_with_plain_sampling():
    found = result({"epsilon": 4}, **CAPPED)
    assert_in_bracket(found.cost.epsilon, "basic-truncated-500")
    assert_in_bracket(found.cost.epsilon_without_cap, "basic-poisson-500")
    assert "Remove the batch cap" in labels(found)
    caps, chances, epsilons = zip(*curves.over_caps(found), strict=True)
    assert (caps[1], caps[-1]) == (40, None)
    assert chances[1] == pytest.approx(0.0910792, abs=1e-7)
    assert epsilons[0] > epsilons[1] > epsilons[2] > epsilons[-1]


def test_the_clipping_norm_changes_the_noise_but_not_epsilon():
    assert result(clipping_norm=3).cost == result().cost
    assert "1.1 × 3 = 3.3" in about_clipping(result(clipping_norm=3))


def test_a_lower_limit_needs_more_noise():
    limits, noises = zip(*curves.over_limits(result({"epsilon": 4})), strict=True)
    assert 4 in limits
    assert list(noises) == sorted(noises, reverse=True)


def test_a_household_is_never_passed_on_a_figure_for_one_record():
    findings = explain(result({"epsilon": 3, "unit": "household"}))
    assert findings.verdict.status is Status.MARGINAL
    assert "household's ε would be larger" in findings.cautions[0]


def test_a_delta_of_one_in_the_records_is_too_large():
    assert explain(result(records=99_999)).cautions == ()
    assert "too large for 100,000 records" in explain(result(records=100_000)).cautions[0]


@pytest.mark.parametrize(("records", "safer"), [(100_000, 1e-6), (2_000_000, 1e-7)])
def test_the_delta_that_is_advised_clears_the_warning_at_the_cost_it_names(records, safer):
    (caution,) = explain(result(records=records)).cautions
    followed = result({"delta": safer}, records=records)
    assert f"Set δ to {number(safer)} " in caution
    assert caution.endswith(f"ε = {up(followed.cost.epsilon)}.")
    assert explain(followed).cautions == ()


def test_a_costly_cap_is_named_as_the_cause_and_a_roomy_one_is_not():
    assert "The batch cap raises ε from" in explain(result(**CAPPED)).cautions[0]
    assert explain(result(**CAPPED | {"batch_cap": 80})).cautions == ()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"batch_size": 60_001}, "cannot be drawn from only 60,000"),
        ({"records": 10**9}, "that is 1,000, not 256"),
        ({"epochs": 10**5}, "23,437,500 steps; the limit is 10,000,000"),
        ({"noise_multiplier": 0.05}, "from 0.1 to"),
    ],
)
def test_a_plan_that_cannot_be_accounted_is_refused_with_its_cause(values, message):
    with pytest.raises(InputError, match=message):
        TrainingInputs.checked(values)


def test_the_longest_run_is_accounted():
    found = result(records=10**6, batch_size=10**4, epochs=10**5, noise_multiplier=1)
    assert_in_bracket(found.cost.epsilon, "stress-k1e7-q0.01")


@pytest.mark.parametrize(
    "values", [{}, CAPPED, TWO_PHASES, {"batch_size": 60_000}, {"noise_multiplier": 20}], ids=str
)
def test_the_lines_for_an_engineer_print_the_same_epsilon(values, capsys):
    found = result(**values)
    exec(recheck_script(found), {})
    assert float(capsys.readouterr().out) == pytest.approx(found.cost.epsilon, rel=0.005)


@settings(max_examples=40)
@given(training_inputs(most_steps=5000), inputs_of(Guarantee))
def test_the_curve_and_the_verdict_agree(inputs, guarantee):
    found = assess(inputs, guarantee)
    points = curves.over_training(found)
    assert points[-1] == (inputs.steps, found.cost.epsilon)
    assert found.is_within_limit == (found.steps_that_fit == inputs.steps)
    for steps, epsilon in points:
        if steps <= found.steps_that_fit:
            assert epsilon <= guarantee.epsilon * 1.005
        else:
            assert epsilon >= guarantee.epsilon / 1.005
