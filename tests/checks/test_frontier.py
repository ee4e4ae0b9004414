import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.checks.frontier.explanation import explain
from epsilon_desk.checks.frontier.inputs import FrontierInputs
from epsilon_desk.checks.frontier.model import FrontierOutcome, assess
from epsilon_desk.checks.frontier.series import SERIES, accuracy_at, lowest_epsilon
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.published.catalogue import ACCURACY

SCRATCH = SERIES["cifar10-wrn-scratch"]


def result(epsilon=1, delta=1e-5, **values):
    return assess(FrontierInputs(**values), Guarantee(epsilon=epsilon, delta=delta))


def own(*points):
    return {"series": "own", "own_points": [{"epsilon": x, "accuracy": y} for x, y in points]}


def test_interpolation_is_in_log_epsilon():
    assert float(accuracy_at(SCRATCH, 3)) == pytest.approx(70.35, abs=0.005)
    assert lowest_epsilon(SCRATCH, 70) == pytest.approx(2.907, abs=0.0005)


def test_ninety_percent_at_epsilon_one_takes_the_pretrained_model():
    found = result(required_accuracy=90)
    assert (found.outcome, found.lowest_epsilon) == (FrontierOutcome.NOT_MET, None)
    assert float(accuracy_at(found.alternatives["cifar10-wrn-pretrained"], 1)) == 94.7


@pytest.mark.parametrize("series", [each for each in SERIES.values() if each.points])
def test_a_curve_passes_through_its_points_and_stops_at_its_ends(series):
    assert [float(accuracy_at(series, x)) for x, _ in series.points] == [
        y for _, y in series.points
    ]
    assert accuracy_at(series, series.points[0][0] * 0.999) is None
    assert accuracy_at(series, series.points[-1][0] * 1.001) is None


def test_every_published_series_is_ordered_and_credited():
    assert len(ACCURACY) == 33
    for series in ACCURACY.values():
        assert list(series.points) == sorted(series.points)
        assert series.citation
        assert series.urls


@pytest.mark.parametrize(
    ("key", "points", "without_privacy"),
    [("simple", ((0.1, 88), (1, 95)), 99), ("complex", ((1, 65), (8, 82)), 93)],
)
def test_teaching_series_are_labelled(key, points, without_privacy):
    found = result(series=f"illustrative-{key}")
    assert (found.series.points, found.series.without_privacy) == (points, without_privacy)
    assert found.series.basis is Basis.ASSUMED
    assert "made up" in explain(found).cautions[0]


@pytest.mark.parametrize(
    ("epsilon", "required", "outcome"),
    [
        (0.5, 50, FrontierOutcome.NO_EVIDENCE),
        (1, 56.8, FrontierOutcome.MET),
        (1, 56.9, FrontierOutcome.NOT_MET),
        (20, 80, FrontierOutcome.MET),
        (20, 85, FrontierOutcome.NO_EVIDENCE),
    ],
)
def test_outcomes(epsilon, required, outcome):
    assert result(epsilon, required_accuracy=required).outcome is outcome


def test_own_points_may_come_in_any_order_and_may_dip():
    found = result(4, required_accuracy=80, **own((4, 75), (1, 60), (2, 80)))
    assert (found.outcome, found.lowest_epsilon) == (FrontierOutcome.MET, 2)


def test_no_own_points_is_no_evidence():
    assert explain(result(**own())).verdict.label == "No evidence"


def test_noise_to_signal_exact_beside_textbook():
    found = result()
    assert found.noise_to_signal == pytest.approx(3.73063, rel=1e-5)
    assert found.textbook_noise_to_signal == pytest.approx(4.845, abs=5e-4)
    assert explain(result(10)).highlights[-1].note == "too little: do not use"


def test_a_source_with_a_larger_delta_is_flagged():
    assert explain(result()).cautions == ()
    assert "The source uses δ = 0.00001" in explain(result(delta=1e-8)).cautions[0]


@pytest.mark.parametrize("terms", [{"delta": 1e-8}, {"unit": "household"}])
def test_evidence_under_weaker_terms_is_no_pass(terms):
    found = assess(FrontierInputs(required_accuracy=50), Guarantee(**terms))
    assert (found.outcome, found.alternatives) == (FrontierOutcome.MET_UNDER_WEAKER_TERMS, {})


def test_an_interpolated_accuracy_is_called_an_estimate():
    assert (
        "ε = 2.9069, the published model has an estimated 70%"
        in explain(result(2.9069)).verdict.sentence
    )


@given(st.floats(56.8, 81.4), st.floats(56.8, 81.4))
def test_more_accuracy_never_needs_less_epsilon(first, second):
    low, high = (lowest_epsilon(SCRATCH, each) for each in sorted((first, second)))
    assert low <= high
    assert float(accuracy_at(SCRATCH, high)) == pytest.approx(max(first, second))


def measured(required, **more):
    points = [{"epsilon": 0.1, "accuracy": 78}, {"epsilon": 1, "accuracy": 84}]
    trial = {"points": points, "accuracy_without_privacy": 85, "commonest_accuracy": 76, **more}
    return explain(result(series="measured", measured=trial, required_accuracy=required))


def test_after_a_trial_the_headline_quotes_what_was_measured():
    found = measured(77).verdict
    assert found.status == "pass"
    assert "limit of ε = 1, your trial's model has 84% accuracy; you need 77%" in found.sentence
    assert measured(70).verdict.label == "Met, but guessing meets it too"
    assert "the model of the made-up table" in measured(77, is_made_up=True).verdict.sentence


def test_anothers_model_cannot_pass_for_her_own_points():
    hers = own((1, 40))["own_points"]
    assert explain(result(required_accuracy=50, own_points=hers)).verdict.status == "marginal"
