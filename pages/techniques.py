"""Is differential privacy the right tool?"""

import streamlit as st

from epsilon_desk.checks.techniques import explanation
from epsilon_desk.checks.techniques.check import TECHNIQUES
from epsilon_desk.checks.techniques.model import Ruling
from epsilon_desk.checks.techniques.rules import RULES, Suitability
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import sentence_case
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, state
from epsilon_desk_ui.framework.controls import control, side_by_side
from epsilon_desk_ui.framework.escaping import Markup

STATUS = {
    Suitability.RECOMMENDED: Status.PASS,
    Suitability.CONSIDER: Status.UNKNOWN,
    Suitability.NO: Status.FAIL,
}

outcome = TECHNIQUES.run(state.scenario())
result = outcome.result


def badge(fit: Suitability) -> markup.Badge:
    return markup.Badge(STATUS[fit], sentence_case(fit.value))


def profile(ruling: Ruling) -> Markup:
    technique, rule = ruling.technique, ruling.rule
    title = f"{sentence_case(technique.name)}: {rule.fit.value}"
    return markup.section(title, rule.because) + markup.entries(
        (
            ("How it works", technique.how, ()),
            ("Protects", explanation.protects_text(technique), ()),
            ("Stays exposed", technique.exposed, ()),
            ("Published cost", technique.cost_text, technique.cost.sources),
            ("Libraries", "", technique.libraries),
        )
    )


shortlist = markup.table(
    ("Shortlist", "Fit", "Protects"),
    (
        (sentence_case(technique.name), badge(rule.fit), explanation.protects_text(technique))
        for _, technique, rule in result.shortlist
    ),
)
if not result.shortlist:
    shortlist = markup.paragraph("None of the seven techniques fits these answers.", "ed-strong")

with page.answer(outcome, shortlist):
    side_by_side("techniques.goal", "techniques.parties")
    if explanation.partners_are_uncounted(result):
        st.html(markup.caution(explanation.ONE_PARTNER))
    control("techniques.hidden_from")
    control("techniques.published")
    control("techniques.exact")
    control("techniques.people")

st.html(
    markup.joined(map(profile, result.shortlist)) or markup.hint("The reasons are folded below.")
)


@layout.fold("The techniques that do not fit, and why", "block")
def _() -> None:
    st.html(
        markup.joined(profile(each) for each in result.rulings if each.rule.fit is Suitability.NO)
    )


@layout.fold("The rules", "rule")
def _() -> None:
    rulings = {each.key: each for each in result.rulings}
    rules = [(rulings[key], rule) for key, table in RULES.items() for rule in table]
    rows = (
        (
            sentence_case(ruling.technique.name),
            explanation.when_text(rule) + (" (your case)" if rule == ruling.rule else ""),
            badge(rule.fit),
            rule.because,
        )
        for ruling, rule in rules
    )
    own = [index for index, (ruling, rule) in enumerate(rules) if rule == ruling.rule]
    st.html(markup.hint(explanation.about_rules(result)))
    st.html(markup.table(("Technique", "When", "Fit", "Because"), rows, own=own))


@layout.fold("More settings: ε, the error you accept, public examples, hardware")
def _() -> None:
    noise, trust = st.columns(2, gap="medium")
    with noise:
        page.epsilon_limit()
        control("techniques.acceptable_error")
    with trust:
        control("techniques.public_examples")
        control("techniques.trusts_hardware")


page.closing(outcome)
