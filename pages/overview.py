"""The verdicts of the current scenario, and places to start."""

from functools import partial

import streamlit as st

from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.views import JUDGING, PLANNING
from epsilon_desk_ui import layout, markup, navigation, state
from epsilon_desk_ui.controls import control, guarantee_controls

layout.heading("What will privacy cost you?")
st.html(
    markup.lead(
        "Differential privacy protects people by adding noise, and one number, ε, says how much "
        "privacy is lost. Epsilon Desk shows what your choice costs in accuracy, speed and "
        "service life."
    )
)

for title, views, columns in (("", PLANNING, 2), ("Before you sign", JUDGING, 3)):
    if title:
        layout.section(title)
    with st.grid(columns, min_column_width=300, border=True):
        for view in views:
            findings = view.findings(state.scenario())
            answer = markup.verdict(findings.verdict, findings.cautions)
            with st.container(gap="xsmall", height="stretch", vertical_alignment="distribute"):
                st.html(markup.question(view.question) + answer)
                navigation.link(view.route, f"Open the {view.section} page", "arrow_forward")

layout.section("With your own data", "Keep the real budget, release statistics, or try a model.")
with st.container(horizontal=True):
    navigation.link("ledger", "Can we afford this? Open the ledger", "arrow_forward")
    navigation.link("release", "What can we publish? Start from a spreadsheet", "arrow_forward")
    navigation.link("model-trial", "What would it cost our model? Run a trial", "arrow_forward")

layout.section("Start from an example")
with st.grid(4, min_column_width=200, border=True):
    for example in EXAMPLES:
        with st.container(gap="xsmall", height="stretch", vertical_alignment="distribute"):
            st.html(markup.hint(example.notes))
            load = partial(state.load, example, f"Opened “{example.name}”.")
            st.button(example.name, on_click=load, width="stretch")

layout.section("This scenario", "These apply to every view. The budget timeline has its own ε.")
about, promise = st.columns(2, gap="medium")
with about:
    control("name")
    control("notes")
with promise:
    control("guarantee.epsilon")
    guarantee_controls()


@layout.fold("Glossary", "menu_book")
def _() -> None:
    st.html(markup.all_terms())


with st.container(horizontal=True):
    layout.share_buttons()
