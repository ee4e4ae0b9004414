import pytest
from hypothesis import given

from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.scaling.explanation import explain
from epsilon_desk.checks.scaling.inputs import ScalingInputs
from epsilon_desk.checks.scaling.model import Zone, assess
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.scenarios.scenario import Scenario
from tests.scenarios.making import answering
from tests.strategies import inputs_of

DEFAULT = Guarantee()


def result(guarantee=DEFAULT, **values):
    return assess(ScalingInputs(**values), guarantee)


def test_defaults():
    found = result()
    assert found.noise_on_total == 200_000
    assert found.current.typical == 200
    assert float(found.current.within_95) == pytest.approx(599.15, abs=0.005)
    assert found.current.zone is Zone.MARGINAL
    assert (found.smallest_group, found.smallest_epsilon) == (2000, 2)
    assert [epsilon for epsilon, _ in found.curves] == [0.1, 1, 10]


def test_a_hundred_people():
    current = result(people=100).current
    assert (current.typical, current.zone) == (2000, Zone.UNUSABLE)
    assert float(current.within_95) == pytest.approx(5991.46, abs=0.005)


def test_named_groups():
    groups = result().groups
    assert [round(each.within_95) for each in groups[:3]] == [74_893, 14_265, 499]
    assert [each.zone.value for each in groups] == ["withhold", "withhold", "merge", "publish"]


@pytest.mark.parametrize(
    ("people", "zone"),
    [(2000, Zone.USEFUL), (1999, Zone.MARGINAL), (200, Zone.MARGINAL), (199, Zone.UNUSABLE)],
)
def test_a_zone_includes_its_upper_edge(people, zone):
    assert result(people=people).current.zone is zone


def test_a_sum_takes_the_largest_absolute_bound():
    guarantee = Guarantee(epsilon=0.1)
    assert result(guarantee, statistic="sum", upper_bound=100_000).noise_on_total == 1_000_000
    assert result(statistic="sum", lower_bound=-500, upper_bound=100).sensitivity == 500
    assert result(statistic="mean", lower_bound=-500, upper_bound=100).sensitivity == 600


def test_a_count_is_judged_as_a_share_of_the_group():
    found = result(statistic="count", people=50)
    assert (found.current.typical, found.current.judged, found.smallest_group) == (1, 2, 100)


def test_a_sum_is_judged_against_the_typical_amount():
    assert result(statistic="sum", typical_value=50_000).current.judged * 10 == 4
    assert result(statistic="sum").current.judged * 10 == 2


def test_a_typical_amount_beyond_the_bounds_does_not_flatter_the_error():
    found = result(statistic="sum", upper_bound=100, typical_value=100_000, people=10)
    assert found.current.judged == 10
    assert "$100 is used instead" in explain(found).cautions[0]


def test_a_family_of_four_needs_a_quarter_of_the_epsilon_each():
    family = result(Guarantee(unit="household", household_size=4, epsilon=0.1))
    assert float(family.epsilon_per_person) == 0.025
    assert family.noise_on_total == result(Guarantee(epsilon=0.025)).noise_on_total


@pytest.mark.parametrize("noise", ["laplace", "gaussian"])
def test_rows_per_person_multiply_the_noise(noise):
    one, five = (result(noise=noise, rows_per_person=rows).noise_on_total for rows in (1, 5))
    assert five == 5 * one


def test_protecting_records_says_what_a_person_gets():
    found = result(Guarantee(unit="record"), rows_per_person=5)
    assert found.sensitivity == 200_000
    assert "For a person with 5 rows, ε is up to 5." in explain(found).cautions[0]


def test_gaussian_errors():
    current = result(noise="gaussian").current
    assert float(current.typical) == pytest.approx(200 * 3.73063 * 0.797885, rel=1e-5)
    assert float(current.within_95) == pytest.approx(200 * 3.73063 * 1.959964, rel=1e-5)


@given(inputs_of(ScalingInputs), inputs_of(Guarantee))
def test_more_people_or_more_epsilon_never_raises_the_error(inputs, guarantee):
    error = assess(inputs, guarantee).current.judged
    larger = inputs.edited({"people": min(10**10, inputs.people * 2)})
    weaker = guarantee.edited({"epsilon": min(100, guarantee.epsilon * 1.1)})
    assert assess(larger, guarantee).current.judged <= error
    assert assess(inputs, weaker).current.judged <= error


@given(inputs_of(ScalingInputs), inputs_of(Guarantee))
def test_the_smallest_group_divides_useful_from_not(inputs, guarantee):
    found = assess(inputs, guarantee)
    assert (found.current.zone is Zone.USEFUL) == (inputs.people >= found.smallest_group)


@pytest.mark.parametrize("noise", NoiseKind)
def test_the_verdict_the_curve_and_the_smallest_group_rest_on_the_same_error(noise):
    found = result(Guarantee(epsilon=0.7), noise=noise)
    assert found.current.judged == found.current.typical == dict(found.curves)[0.7] / 1000
    zones = [
        result(found.guarantee, noise=noise, people=found.smallest_group - fewer).current.zone
        for fewer in (0, 1)
    ]
    assert zones == [Zone.USEFUL, Zone.MARGINAL]


def test_a_typical_amount_is_cut_to_what_all_of_a_persons_rows_can_hold():
    found = result(statistic="sum", upper_bound=100, rows_per_person=3, typical_value=1000)
    assert found.true_value_per_person == 300


def with_groups(*sizes, people=5000):
    groups = [{"name": f"Of {size}", "people": size} for size in sizes]
    return SCALING.run(
        answering(SCALING, changes={"scaling.people": people, "scaling.groups": groups})
    )


@pytest.mark.parametrize(
    ("sizes", "status"), [((2000,), "pass"), ((1999, 2000), "marginal"), ((199, 1999), "fail")]
)
def test_the_worst_listed_group_decides(sizes, status):
    assert with_groups(*sizes).findings.verdict.status == status


def test_each_group_is_told_what_would_fix_it():
    outcome = with_groups(8, 1200, 2000)
    assert [each.note for each in outcome.details] == [
        "Merge it with 1,992 more people",
        "Merge it with 800 more people, or raise ε to 1.667",
        "",
    ]
    assert [each.label for each in outcome.findings.fixes] == ["Leave out 2 small groups"]


def test_the_examples_groups_withhold_a_pass_until_they_go():
    findings = SCALING.run(Scenario().edited({"scaling.people": 5000})).findings
    assert findings.verdict.status == "marginal"
    assert [each.label for each in findings.fixes] == ["Remove the example's groups"]
