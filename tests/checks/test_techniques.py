import itertools

import numpy as np
import pytest

from epsilon_desk.checks.techniques.explanation import explain
from epsilon_desk.checks.techniques.inputs import TechniqueInputs
from epsilon_desk.checks.techniques.model import ShareErrors, assess
from epsilon_desk.checks.techniques.rules import RULES, Suitability
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.published.catalogue import TECHNIQUES


def advised(**answers):
    return assess(TechniqueInputs().edited(answers), Guarantee())


def recommended(result):
    return {each.key for each in result.rulings if each.rule.fit is Suitability.RECOMMENDED}


@pytest.fixture(scope="module")
def every_case():
    everyone = ("provider", "partners", "us")
    options = {
        "goal": ("statistics", "model"),
        "hidden_from": [each for n in range(4) for each in itertools.combinations(everyone, n)],
        "parties": (1, 3),
        "people": (40, 1000, 10**6),
    } | dict.fromkeys(("published", "exact", "public_examples", "trusts_hardware"), (False, True))
    answers = itertools.product(*options.values())
    return [advised(**dict(zip(options, each, strict=True))) for each in answers]


BILLING = {"exact": True, "published": False, "hidden_from": ["provider"]}


@pytest.mark.parametrize(
    ("answers", "label", "techniques"),
    [
        ({}, "Yes", {"central"}),
        ({"goal": "model"}, "Yes", {"dp-sgd"}),
        ({"hidden_from": ["us"], "people": 5 * 10**6}, "Yes", {"local"}),
        (
            {"hidden_from": ["us"], "people": 1000},
            "Yes, in combination",
            {"central", "multi-party"},
        ),
        (
            {"goal": "model", "hidden_from": ["partners"], "parties": 3},
            "Yes, in combination",
            {"dp-sgd", "multi-party"},
        ),
        (BILLING, "Not differential privacy", {"trusted-hardware"}),
        (BILLING | {"trusts_hardware": False}, "Not differential privacy", {"homomorphic"}),
        ({"published": False}, "Not differential privacy", set()),
        ({"exact": True}, "Not differential privacy", set()),
        ({"people": 40}, "Not with so few people", set()),
    ],
)
def test_typical_cases(answers, label, techniques):
    result = advised(**answers)
    assert (explain(result).verdict.label, recommended(result)) == (label, techniques)


def test_every_rule_decides_some_case(every_case):
    used = {(each.key, each.rule) for result in every_case for each in result.rulings}
    assert used == {(key, rule) for key, rules in RULES.items() for rule in rules}


def test_noise_is_never_shortlisted_for_exact_answers(every_case):
    for result in every_case:
        if result.inputs.exact:
            assert all("outputs" not in each.technique.protects for each in result.shortlist)


def test_a_pass_covers_every_need_and_every_fix_gives_one(every_case):
    for result in every_case:
        findings = explain(result)
        if findings.verdict.status is Status.PASS:
            assert result.recommended_for("outputs")
            assert bool(result.recommended_for("inputs")) == bool(result.inputs.hidden_from)
        for fix in findings.fixes:
            assert explain(assess(fix.inputs, Guarantee())).verdict.status is Status.PASS


def test_the_local_error_is_that_of_simulated_randomised_response():
    people, kept = 10_000, np.e / (1 + np.e)
    draw = np.random.default_rng(0).binomial
    yes = draw(3000, kept, 40_000) + draw(7000, 1 - kept, 40_000)
    estimates = (yes / people - (1 - kept)) / (2 * kept - 1)
    simulated = 100 * np.abs(estimates - 0.3).mean()
    assert ShareErrors(Guarantee()).local(people) == pytest.approx(simulated, rel=0.01)


def test_the_fewest_people_just_meet_the_error_and_a_household_needs_more():
    assert [recommended(advised(people=each)) for each in (99, 100)] == [set(), {"central"}]
    assert assess(TechniqueInputs(), Guarantee(unit="household")).fewest == 400


def test_partners_without_a_second_organisation_are_pointed_out():
    assert "only one organisation" in explain(advised(hidden_from=["partners"])).cautions[0]


def test_every_technique_has_rules_a_sourced_cost_and_libraries():
    assert list(TECHNIQUES) == list(RULES)
    assert len(RULES) == 7
    assert all(each.cost.sources and each.libraries for each in TECHNIQUES.values())
