import re
from datetime import date

import pytest
from hypothesis import given, settings

from epsilon_desk import __version__
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.answers import Answers
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents.board import board_page
from epsilon_desk_ui.documents.brief import brief
from epsilon_desk_ui.documents.provenance import Provenance
from tests.documents.reading import MARKUP, html_tree, with_markup, words
from tests.scenarios.making import answering, signable
from tests.strategies import inputs_of

PROVENANCE = Provenance("https://desk.example/", date(2027, 3, 1))


def page_one(changes):
    scenario = answering(RISK, changes=changes)
    return words(html_tree(brief(scenario, PROVENANCE)).get_element_by_id("verdicts"))


@settings(max_examples=10)
@given(inputs_of(Scenario))
def test_a_brief_says_what_the_pages_say_and_its_link_reproduces_it(scenario):
    content = brief(scenario, PROVENANCE)
    page = html_tree(content)
    for check in scenario.checks:
        found, chapter = check.run(scenario).findings, words(page.find(".//main"))
        assert " ".join(found.verdict.sentence.split()) in words(page.get_element_by_id("verdicts"))
        for text in (*found.cautions, *found.steps, *found.assumptions):
            assert " ".join(text.split()) in chapter
    assert {words(each) for each in page.xpath("//table[@class='figures']/tbody/tr/td[2]")} <= set(
        Basis
    )
    reopened = links.from_link(words(page.find_class("link")[0]))
    assert reopened == scenario.with_part(Answers())
    assert brief(reopened, PROVENANCE) == content


def test_it_is_dated_and_has_a_described_chart_for_each_question():
    page = html_tree(brief(answering(), PROVENANCE))
    assert f"1 March 2027 · Epsilon Desk {__version__}" in words(page.find_class("kicker")[0])
    assert len(page.xpath("//*[@role='img'][string-length(@aria-label) > 30]/svg")) == len(CHECKS)
    assert "Your group: $200" in words(page.xpath("//svg")[0])


@pytest.mark.parametrize("for_the_board", [False, True])
def test_users_text_stays_text_and_nothing_is_fetched(for_the_board):
    scenario = with_markup()
    options = {MARKUP: scenario, "Other": EXAMPLES[1]}
    page = html_tree(
        board_page(options, PROVENANCE) if for_the_board else brief(scenario, PROVENANCE)
    )
    assert MARKUP in words(page.find(".//main"))
    assert page.xpath("//script | //img | //link | //image | //*[@src] | //*[@onerror]") == []
    assert "url(" not in page.findtext(".//style")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "Privacy loss ε: 1; Allowance δ: 0.00001; People in the group: 1,000."),
        ({"own.checks": []}, "Draft, not for signing. It answers no question yet."),
        ({"own.checks": ["claim check"]}, "Whose claim it is: A made-up vendor"),
        ({"own.checks": ["scaling wall"], "scaling.people": 8}, "Your groups: Legal, Finance"),
        ({"own.checks": ["scaling wall"]}, "This does not judge the risk to a person."),
        (
            {"own.checks": ["budget timeline", "risk"], "timeline.budget": 10},
            "of ε = 10, they are right up to 100",
        ),
        ({"risk.subject": "typed", "guarantee.epsilon": 10}, "scenario's ε = 10 carries more"),
        ({"risk.subject": "training"}, "Training records: 60,000"),
        ({"risk.subject": "training", "scaling.rows_per_person": 50}, "a person has 50 rows"),
    ],
)
def test_page_one_does_not_flatter(changes, said):
    assert said in page_one(changes)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.route)
def test_a_brief_to_sign_holds_her_question_and_nothing_of_the_examples(check):
    page = html_tree(brief(signable(check), PROVENANCE))
    text = words(page.find(".//main"))
    assert [each for each in CHECKS if each.question in text] == [check]
    assert not re.search(r"Draft|\(example\)|Legal|family|made-up|Starting point", text)
    assert len(page.find_class("signature")) == 1


def test_one_unconfirmed_value_takes_the_lines_to_sign_off_both_pages():
    ready = signable(SCALING)
    draft = ready.edited({"scaling.statistic": "count"})
    for content in (brief(draft, PROVENANCE), board_page({"A": ready, "B": draft}, PROVENANCE)):
        page = html_tree(content)
        assert "still the example's. Error you accept: 1%." in words(page.find_class("draft")[0])
        assert page.find_class("signature") == []
    assert html_tree(board_page({"A": ready, "B": ready}, PROVENANCE)).find_class("signature")


def test_the_board_page_ranks_or_says_why_not():
    first, second = EXAMPLES[0], EXAMPLES[0].edited({"guarantee.epsilon": 2})
    ranked = words(html_tree(board_page({"A": first, "B": second}, PROVENANCE)))
    assert "“A” comes first" in ranked
    assert "Typical error: $40 computed" in ranked
    assert "Typical error: $20 computed" in ranked
    unlike = {"A": first, "B": second.edited({"guarantee.delta": 1e-6})}
    declined = html_tree(board_page(unlike, PROVENANCE))
    assert "Not ranked. These options differ in δ" in words(declined)
    assert "Place" not in words(declined.find(".//table"))
    assert [words(each) for each in declined.find_class("unlike")[0]][1:] == ["0.00001", "0.000001"]
