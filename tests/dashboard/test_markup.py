import pytest
from lxml import html

from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.foundation.findings import Highlight, Source, Status, Verdict
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import markup


@pytest.mark.parametrize(
    "text", ["GPU isolation (MIG) · 15%", "Error you accept ($)", "Raise ε to 2.9"]
)
def test_plain_words_are_their_own_label(text):
    assert markup.label(text) == text


@pytest.mark.parametrize(
    "text", ["![a](b)", "a $x$", "www.example.com", "a@b.example", ":red[a]", "1. a", "a_b_", "<b>"]
)
def test_anything_else_becomes_code(text):
    assert markup.label(text) == f"` {text} `"


def test_backticks_cannot_close_the_code_span():
    assert markup.label("a``![a](b)") == "``` a``![a](b) ```"


def test_a_verdict_escapes_text_and_explains_each_term_once():
    drawn = markup.verdict(Verdict(Status.FAIL, "<i>", "ε <img> and ε, with noise"), ["<b> ε"])
    assert not any(tag in drawn for tag in ("<i>", "<img>", "<b>"))
    assert drawn.count("data-meaning") == 2


def test_the_workings_explain_a_term_that_only_a_fix_uses():
    assert "Multi-Instance GPU" in markup.workings(DEFENSES.run(Scenario()).findings)


@pytest.mark.parametrize(
    "draw",
    [
        lambda text: markup.section(text, f"ε {text} δ"),
        lambda text: markup.titled(text, text) + text,
        lambda text: markup.joined([markup.caution(text), text]),
        lambda text: markup.message(text, is_problem=True),
        lambda text: markup.highlights([Highlight(text, text, text)]),
        lambda text: markup.bullets(text, [text]),
        lambda text: markup.entries([(text, text, [Source(text), Source(text, text)])]),
        lambda text: markup.table(
            [text],
            [[text, Source(text), markup.Noted(text, ""), markup.Noted(text, text)]],
        ),
        lambda text: markup.table(["A"], [[markup.Badge(Status.PASS, text)]]),
    ],
)
def test_text_is_escaped_once_wherever_it_goes(draw):
    text = '"><img src=a>{0}&amp;'
    drawn = html.fragment_fromstring(str(draw(text)), create_parent=True)
    assert drawn.xpath("//img") == []
    assert text in drawn.text_content()
