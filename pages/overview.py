"""The verdicts of the current scenario, and places to start."""

import streamlit as st

from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.home import cards
from epsilon_desk_ui.lesson import steps as lesson
from epsilon_desk_ui.scenarios import sharing

layout.heading("What will privacy cost you?")
introduction, switch = st.columns([70, 30], gap="large")
introduction.html(
    markup.lead(
        "Differential privacy protects people by adding noise, and one number, ε, says how much "
        "privacy is lost. Epsilon Desk shows what your choice costs in accuracy, speed and "
        "service life."
    )
)
with switch:
    control("guesses.on")
with st.container():  # One element either way, so that what follows stays in place.
    if state.scenario().guesses.on:
        lesson.contents()
    else:
        cards.questions()
        cards.verdicts()
        cards.examples()

layout.section(
    "This scenario's settings", "These apply to every page. The budget timeline has its own ε."
)
about, promise = st.columns(2, gap="medium")
with about:
    control("name")
    control("notes")
with promise:
    control("guarantee.epsilon")
    page.guarantee_controls()


@layout.fold("Glossary", "menu_book")
def _() -> None:
    st.html(markup.all_terms())


with st.container(horizontal=True):
    sharing.share_buttons()
