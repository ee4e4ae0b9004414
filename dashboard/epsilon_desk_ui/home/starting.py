"""Places to start from: the officer's possible questions, and ready-made examples."""

from functools import partial

import streamlit as st

from epsilon_desk.checks.check import Job
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk_ui.framework import layout, markup, navigation, state

_ROAD = "Upload → rehearse for free → get approval → release → sign"
_ABOUT_HER_OWN_DATA = (
    ("ledger", "Can we afford this spend?"),
    ("model-trial", "What would privacy cost our model?"),
    ("scenarios", "What do we sign, or hand to the board?"),
)


def questions(title: str) -> None:
    layout.section(title)
    with st.container(key="road", border=True, gap="xsmall"):
        navigation.link("release", "What can we publish from a spreadsheet?")
        st.html(markup.hint(_ROAD))
    groups = {
        job.value: [(check.route, check.question) for check in CHECKS if check.job is job]
        for job in Job
    }
    with st.grid(3, min_column_width=280):
        for heading, links in {**groups, "Publish and sign": _ABOUT_HER_OWN_DATA}.items():
            with st.container(gap="xsmall"):
                st.html(markup.menu_heading(heading))
                for route, question in links:
                    navigation.link(route, question)


def examples() -> None:
    with st.grid(3, min_column_width=200, border=True):
        for example in EXAMPLES:
            with layout.card():
                st.html(markup.hint(example.notes))
                load = partial(state.load, example, f"Opened “{example.name}”.")
                on_click = state.action(state.TOP_OF_PAGE, load)
                st.button(example.name, on_click=on_click, width="stretch")
