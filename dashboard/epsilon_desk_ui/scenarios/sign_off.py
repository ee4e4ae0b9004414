"""The documents to sign, and the form for what only the officer knows."""

from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import AccessError, StorageError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios.answers import Answers
from epsilon_desk.scenarios.own_work import not_hers, own_outcomes
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.documents.provenance import Provenance
from epsilon_desk_ui.framework import layout, markup, navigation, state
from epsilon_desk_ui.framework.controls import list_chooser, side_by_side
from epsilon_desk_ui.ledger import choosing, signing_off
from epsilon_desk_ui.scenarios import address, examples, sharing
from epsilon_desk_ui.scenarios.saving import Saved

_BUDGET = state.Memory("budget to assess", "")
_ASKED = tuple(Answers.fields())
_ABOUT_ANSWERS = (
    "No link holds these answers, so they last only as long as this tab. To keep them, save the "
    "scenario or download its file."
)
_HOW_TO_PRINT = "It opens in any browser, with no network. For a PDF, print it from there."


def documents() -> None:
    scenario = state.scenario()
    rest = not_hers(scenario, scenario.checks)
    why = "They stay drafts, with no lines to sign, until every value is yours."
    layout.section("Sign for this plan", " ".join([why, *rest.made_up]) if rest.is_draft else "")
    with st.container(gap="xsmall"):
        _questions()
    examples.to_confirm(scenario.checks)
    # In popovers for the same reason as the Download menu.
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Decision brief", icon=":material/description:"), st.container(width=380):
            about = "Your answer and values, then the assumptions, method and sources."
            st.html(markup.paragraph(about) + markup.hint(_HOW_TO_PRINT))
            sharing.brief_download("Download the brief (HTML)")
        with (
            st.popover("Impact assessment", icon=":material/article:"),
            st.container(width=380),
        ):
            _assessment()


def answers_form(saved: Saved) -> None:
    @layout.fold("Your answers for the impact assessment", "edit_note")
    def _() -> None:
        st.html(markup.hint(_ABOUT_ANSWERS))
        for first in range(0, len(_ASKED), 2):
            side_by_side(*(f"answers.{name}" for name in _ASKED[first : first + 2]))
        saved.button("Save the scenario with these answers")


def offer_earlier_answers(saved: Saved) -> None:
    """After a reload, or after another scenario was opened, and before Save can replace them."""
    current = state.scenario()
    earlier = (saved.stored.find(current.name), address.LAST_ANSWERED.get())
    source = next((each for each in earlier if each and each.answers.given), None)
    if source and not current.answers.given:
        text = f"This has no answers for an impact assessment. {quoted(source.name)} had some."
        st.html(markup.caution(text))
        restore = partial(state.load, current.with_part(source.answers))
        st.button("Bring back those answers", on_click=state.action(state.TOP_OF_PAGE, restore))


def _questions() -> None:
    scenario = state.scenario()
    if not scenario.checks:
        navigation.link(
            "overview", "This scenario is empty. Start with a question", "arrow_forward"
        )
    for outcome in own_outcomes(scenario):
        check, verdict = outcome.check, outcome.findings.verdict
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            navigation.link(check.route, check.question)
            st.html(markup.badge(verdict.status, verdict.label))
            examples.drop_button(check, "Drop")


def _assessment() -> None:
    scenario = state.scenario()
    answered = (
        f"You have answered {scenario.answers.given} of the {len(_ASKED)} questions under “Your "
        "answers”. Any others show as gaps, which you can also fill in Word."
    )
    st.html(markup.paragraph("Its section on the privacy technique.") + markup.hint(answered))
    build = partial(_word_file, scenario, sharing.provenance())
    download("Download the assessment (Word)", build, f"{scenario.name} impact assessment", "docx")


def from_the_record() -> None:
    """Nothing, until there is a budget. The ledger's own page says what is wrong with it."""
    try:
        ledger = stores.ledger()
        ledger.seal()
        budgets = {each.terms.name: each for each in reversed(ledger.budgets())}
        if not budgets:
            return
        name = _BUDGET.get() if _BUDGET.get() in budgets else choosing.last_or_latest(budgets)
        book = ledger.book(budgets[name])
    except (AccessError, StorageError):
        return
    about = (
        "These come from the ledger. Where this scenario says something else, they show it first."
    )
    layout.section("Sign for what was published", about)
    with st.container(width=300):
        list_chooser(
            "assessed budget", "Budget", {each: each for each in budgets}, name, _BUDGET.set
        )
    signing_off.panel(ledger, book, sharing.provenance())


def _word_file(scenario: Scenario, provenance: Provenance) -> bytes:
    """Imports late, since most visits make no Word file."""
    from epsilon_desk_ui.documents.assessment.word import impact_assessment

    return impact_assessment(scenario, provenance)
