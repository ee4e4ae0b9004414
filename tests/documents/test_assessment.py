import re
from datetime import date

import pytest
from hypothesis import example, given, settings

from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.ledger.population import Population
from epsilon_desk.ledger.seal import START
from epsilon_desk.scenarios.answers import Answers
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.sign_off.record import Record
from epsilon_desk_ui.documents.assessment.word import GAP, impact_assessment
from epsilon_desk_ui.documents.provenance import Provenance
from tests.documents.reading import MARKUP, WORD, with_markup, word_text, word_tree
from tests.ledger.books import TODAY, opened, spend
from tests.scenarios.making import answering, signable
from tests.strategies import inputs_of

PROVENANCE = Provenance(day=date(2027, 3, 1))
ONLY_RISK = signable(RISK)


def texts(content, path):
    return ["".join(each.itertext()) for each in word_tree(content).xpath(path, namespaces=WORD)]


def written(changes, *books):
    record = Record(books[0], Population(books, []), {}, START.seal, TODAY) if books else None
    return word_text(impact_assessment(ONLY_RISK.edited(changes), PROVENANCE, record))


def test_it_follows_the_list_and_ends_with_residual_risk_and_sign_off():
    content = impact_assessment(signable(changes={"claim.vendor": "Acme"}), PROVENANCE)
    headings = texts(content, "//w:p[w:pPr/w:pStyle/@w:val='Heading1']")
    assert [int(each.split(".")[0]) for each in headings if each[0].isdigit()] == [*range(1, 11)]
    assert headings[-2:] == ["Residual risk", "Sign-off"]
    assert "A vendor's claim" in headings
    assert "It is not a NIST form" in word_text(content)
    assert set(texts(content, "//w:tbl[position() < last()]/w:tr[position() > 1]/w:tc[3]")) <= set(
        Basis
    )
    assert len(word_tree(content).xpath("//*[local-name()='docPr'][@descr]")) == 2


@pytest.mark.parametrize("answered", [0, 10, 11])
def test_each_unanswered_question_is_a_marked_gap(answered):
    given = {f"answers.{name}": f"About {name}." for name in list(Answers.fields())[:answered]}
    content = impact_assessment(ONLY_RISK.edited(given), PROVENANCE)
    marked = texts(content, "//w:r[w:rPr/w:highlight]")
    assert sum(GAP in each for each in marked) == 11 - answered
    assert ("Not ready to sign" in word_text(content)) is (answered < 11)
    assert all(word_text(content).count(each) == 1 for each in given.values())


@settings(max_examples=10)
@example(answering())
@given(inputs_of(Scenario))
def test_it_says_what_the_pages_say(scenario):
    text = word_text(impact_assessment(scenario, PROVENANCE))
    for check in scenario.checks:
        if check is not CLAIM or scenario.claim.claimed_epsilon or scenario.claim.claimed_rho:
            found = check.run(scenario, scenario.checks).findings
            sources = (each.citation for each in found.sources)
            said = (found.verdict.sentence, *found.cautions, *found.assumptions, *sources)
            assert [each for each in said if each not in text] == []


def test_a_check_with_no_statements_of_its_own_is_still_assessed(monkeypatch):
    monkeypatch.delattr(type(DEFENSES), "statements")
    _, section = written({"own.checks": [DEFENSES.section]}).split("Other questions")
    found = DEFENSES.run(Scenario()).findings
    assert all(each in section for each in (found.verdict.sentence, *found.assumptions))


def test_a_draft_names_the_value_and_cannot_be_signed():
    unconfirmed = ONLY_RISK.edited({"risk.attack": "reconstruction"})
    text = word_text(impact_assessment(unconfirmed, PROVENANCE))
    assert text.startswith("Draft impact assessment")
    assert "Right answers you accept: 20%; Right by guessing alone: 10%." in text
    assert "Signature" not in text
    assert "Draft" not in written({})


@pytest.mark.parametrize("check", [SCALING, TIMELINE, RISK], ids=lambda check: check.route)
def test_it_holds_nothing_of_the_examples_once_she_has_confirmed(check):
    text = word_text(impact_assessment(signable(check), PROVENANCE))
    assert not re.search(r"\(example\)|Legal|family|made-up|Starting point", text)
    assert ("200,000" in text) is (check is SCALING)


def test_a_blank_claim_is_left_out():
    blank = answering().with_part(ClaimInputs.blank())
    assert CLAIM.question not in word_text(impact_assessment(blank, PROVENANCE))


def test_users_text_stays_text_and_nothing_is_fetched():
    content = impact_assessment(with_markup(), PROVENANCE)
    assert texts(content, "//w:p[w:pPr/w:pStyle/@w:val='Answer']") == [MARKUP] * 12
    assert word_tree(content, "word/_rels/document.xml.rels").xpath("//*[@TargetMode]") == []


def test_a_budget_brings_its_record_and_the_risk_of_all_of_it():
    text = written({"guarantee.epsilon": 0.5}, spend(opened(10), 2, purpose="Pay gap"))
    assert "ε = 8 is left, of a budget of ε = 10.\n" in text
    assert "Pay gap\nε = 2\n" in text
    assert "Right up to 89 times in 100 (at ε = 2 for each person" in text  # e² ÷ (1 + e²)
    assert "too small to include" not in text
    assert "No ledger budget was chosen" in written({})


def test_a_ledger_cannot_look_better_than_it_is():
    current, other = spend(opened(10), 0.1), spend(opened(10, name="Old", unit="household"), 9)
    late = spend(opened(1, name="Late"), 0.1, delta=0.3, already_happened=True)
    text = written({"own.checks": ["budget timeline", "risk"]}, current, other, late)
    assert "Budget “Old”\nNot in the lifetime total" in text
    assert "Lifetime δ\n0.3\n" in text
    assert "Already spent\nε = 0\nε = 0.1" in text
    assert "The ledger's lifetime total is too small to include the guarantee above" in text


def test_a_total_for_each_record_is_judged_for_a_whole_person():
    changes = {"guarantee.unit": "record", "scaling.rows_per_person": 4}
    text = written(changes, spend(opened(1, unit="record"), 0.5))
    assert "Right up to 89 times in 100 (at ε = 0.5 for each record" in text


def test_every_style_that_is_used_is_defined():
    content = impact_assessment(answering(), PROVENANCE)
    used = word_tree(content).xpath("//w:pStyle/@w:val", namespaces=WORD)
    defined = word_tree(content, "word/styles.xml").xpath("//@w:styleId", namespaces=WORD)
    assert {"Title", "Answer"} <= set(used) <= set(defined)
