import pytest

from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.scenarios.examples import EVERY_CHECK
from epsilon_desk.scenarios.ranking import rank
from tests.scenarios.making import signable

BASE = signable(
    SCALING,
    TIMELINE,
    RISK,
    changes={
        "guarantee.epsilon": 0.5,
        "scaling.people": 5000,
        "timeline.scheduled": [],
        "timeline.queries_per_day": 1,
        "timeline.budget": 0.5,
        "timeline.epsilon_per_query": 0.001,
    },
)


def ranked(*changes):
    return rank({name: BASE.edited(each) for name, each in zip("ABCD", changes, strict=False)})


def test_risk_comes_first_then_passes_then_the_smaller_epsilon():
    risky, inaccurate = (
        {"guarantee.epsilon": 5},
        {"scaling.people": 8, "timeline.queries_per_day": 99},
    )
    ranking = ranked(risky, inaccurate, {"guarantee.epsilon": 0.6}, {})
    assert [each.passes for each in ranking.options] == [2, 1, 3, 3]
    assert ranking.places == (4, 3, 2, 1)
    assert ranking.verdict.status is Status.PASS
    assert ranking.verdict.sentence == "“D” comes first. It passes 3 of 3 questions, at ε = 0.5."
    assert ranking.cautions == ()


def test_equal_options_share_a_place_and_a_poor_winner_is_no_pass():
    ranking = ranked({"guarantee.epsilon": 5}, {"guarantee.epsilon": 5}, {"guarantee.epsilon": 6})
    assert ranking.places == (1, 1, 3)
    assert ranking.verdict.status is Status.FAIL
    assert "“A” and “B” are level" in ranking.verdict.sentence


@pytest.mark.parametrize(
    ("both", "one", "cause"),
    [
        ({}, {"guarantee.unit": "record"}, "who is protected"),
        ({"guarantee.unit": "household"}, {"guarantee.household_size": 2}, "who is protected"),
        ({"guarantee.unit": "record"}, {"scaling.rows_per_person": 9}, "who is protected"),
        ({}, {"risk.covers": "day"}, "the period"),
        ({"risk.covers": "event"}, {"risk.events_per_day": 2}, "the period"),
        ({}, {"timeline.horizon": 30}, "the period"),
        ({}, {"guarantee.delta": 1e-6}, "δ"),
        ({}, {"timeline.delta_already_spent": 0.01}, "δ"),
        ({"risk.subject": "typed"}, {"risk.typed_delta": 0.001}, "δ"),
        ({"risk.typed_delta": 1e-5}, {"risk.subject": "typed"}, "what the risk is judged on"),
    ],
)
def test_unlike_promises_are_not_ranked(both, one, cause):
    assert ranked(both, both).places == (1, 1)
    ranking = ranked(both, both | one)
    assert ranking.places is None
    assert f"differ in {cause}, so" in ranking.verdict.sentence


@pytest.mark.parametrize(
    ("both", "one", "caution"),
    [
        ({}, {"scaling.acceptable_error": 9999}, "different demands or attacks (scaling wall)"),
        ({"risk.attack": "reconstruction"}, {"risk.guessable": 0.01}, "attacks (risk)"),
        ({}, {"timeline.budgets_in_a_lifetime": 100}, "ε = 2.5 and 50"),
        ({"risk.subject": "typed"}, {"guarantee.epsilon": 10}, "judged on a smaller ε"),
    ],
)
def test_an_easier_test_is_pointed_out(both, one, caution):
    (found,) = ranked(both, both | one).cautions
    assert caution in found


def test_options_are_ranked_on_the_questions_that_they_share_and_a_reader_is_told():
    ranking = ranked({"own.checks": ["scaling wall"]}, {"timeline.queries_per_day": 99})
    assert ranking.places == (1, 1)
    assert ranking.verdict.label == "Only the shared questions are passed"
    assert ranking.cautions == (
        "The order leaves out what only some options answer: budget timeline and risk.",
    )
    apart = ranked({"own.checks": ["scaling wall"]}, {"own.checks": ["risk"]})
    assert "no question in common" in apart.verdict.sentence


def test_what_no_question_rests_on_neither_ranks_nor_prevents_it():
    wall = {"own.checks": ["scaling wall"]}
    elsewhere = {"guarantee.delta": 1e-9, "timeline.horizon": 9, "risk.covers": "event"}
    ranking = ranked(wall | elsewhere, wall | {"guarantee.epsilon": 0.6})
    assert (ranking.places, ranking.checks) == ((1, 2), (SCALING,))


def test_an_old_file_is_not_ranked_on_what_nobody_entered():
    options = {
        str(n): EVERY_CHECK.edited({"scaling.people": n, "scaling.groups": []}) for n in (9, 9000)
    }
    ranking = rank(options)
    assert (ranking.places, ranking.checks, ranking.verdict.status) == ((2, 1), (SCALING,), "pass")


@pytest.mark.parametrize("count", [1, 5])
def test_two_to_four_can_be_ranked(count):
    with pytest.raises(InputError, match=f"from 2 to 4 scenarios, not {count}"):
        rank(dict.fromkeys("ABCDE"[:count], BASE))
