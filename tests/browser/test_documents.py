"""The documents, as they are downloaded and as they print."""

import pytest
from playwright.sync_api import expect

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk_ui.documents.board import board_page
from epsilon_desk_ui.documents.brief import brief
from epsilon_desk_ui.documents.provenance import Provenance
from tests.browser.steps import (
    box,
    download,
    expect_accessible,
    expect_address,
    from_menu,
    go_to,
    printed_pages,
    verdict,
)
from tests.documents.reading import word_text
from tests.ledger.books import open_in, record, terms
from tests.scenarios.making import answering, signable, typed_on

WORDY = answering(
    changes={
        "name": "W" * 80,
        "guarantee": {"unit": "household", "epsilon": 15, "delta": 0.01},
        "scaling.noise": "gaussian",
        "scaling.unit": "sixteen letters!",
        "timeline.budget": 50,
        "timeline.training_repeats": "monthly",
        "training.batch_cap": 200,
        "risk.subject": "figure",
    }
)


@pytest.fixture
def paper(browser):
    """A blank page, which must never ask for anything."""
    page, requests = browser.new_page(), []
    page.on("request", requests.append)
    yield page
    page.close()
    assert requests == []


def test_every_verdict_and_the_signature_print_on_page_one(paper):
    for scenario in (answering(), signable(), WORDY):
        paper.set_content(brief(scenario, Provenance()).decode())
        if scenario is WORDY:
            expect_accessible(paper)
        expect(paper.locator("#verdicts .badge")).to_have_count(8)
        paper.add_style_tag(content=".chapter, .closing { display: none }")
        assert [printed_pages(paper, size) for size in ("A4", "Letter")] == [1, 1]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.route)
def test_a_brief_on_one_question_takes_at_most_two_pages(paper, check):
    for scenario in (answering(check), signable(check)):
        paper.set_content(brief(scenario, Provenance()).decode())
        assert max(printed_pages(paper, size) for size in ("A4", "Letter")) <= 2


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_board_gets_one_page_however_long_the_names(paper, count):
    unlike = [each.with_part(WORDY.own) for each in EXAMPLES]
    alike = [
        each.edited({"guarantee": WORDY.guarantee, "timeline.horizon": 365}) for each in unlike
    ]
    for others in (unlike, alike):
        options = dict(
            zip(
                (f"{n} {'Long name ' * 8}"[:80] for n in range(count)),
                (WORDY, *others),
                strict=False,
            )
        )
        paper.set_content(board_page(options, Provenance()).decode())
        assert [printed_pages(paper, size) for size in ("A4", "Letter")] == [1, 1]
    expect_accessible(paper)


def test_answers_reach_word_and_the_file_but_no_link_and_come_back_after_a_reload(visit, ledger):
    record(ledger, open_in(ledger, terms(10)), 4.2)
    page = visit("scenarios", EXAMPLES[0])
    page.get_by_text("Your answers for the impact assessment").click()
    box(page, "What is being assessed").fill("Pay by site")
    page.get_by_test_id("stPopoverButton").filter(has_text="Impact assessment").click()
    expect(page.get_by_text("You have answered 1 of the 11")).to_be_visible()
    page.wait_for_timeout(500)
    assert "Pay by site" in word_text(download(page, "Download the assessment"))
    page.keyboard.press("Escape")
    text = word_text(download(page, "Impact assessment (Word)"))
    assert "Pay by site" in text
    assert "ε = 5.8 is left" in text
    assert "The scenario says something else" in text
    assert b"A plan that works" in from_menu(page, "Download the brief", "Decision brief")
    assert links.from_link(page.url) == EXAMPLES[0]

    page.reload()
    expect(page.locator(".ed-brand")).to_be_attached()
    go_to(page, "Scaling wall")
    expect(verdict(page)).to_contain_text("5,000 people")
    page.get_by_role("slider").first.press("ArrowRight")
    expect_address(page, typed_on(SCALING, {"scaling.people": 7000}, EXAMPLES[0]))
    page.go_back()
    expect(verdict(page)).to_contain_text("5,000 people")
    assert files.from_file(from_menu(page, "Scenario file")).answers.purpose == "Pay by site"
