"""Places to start from: the officer's possible questions, and ready-made examples."""

from functools import partial

import streamlit as st

from epsilon_desk.checks.check import Job
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk_ui.framework import layout, markup, navigation, state

_ABOUT_HER_OWN_DATA = (
    ("release", "What can we publish from a spreadsheet?"),
    ("model-trial", "What would privacy cost our model?"),
    ("ledger", "Can we afford this spend, and how do we record it?"),
    ("scenarios", "What do we sign, or hand to the board?"),
)


def questions(title: str) -> None:
    layout.section(title)
    with st.container(key="starts"), st.grid(2, min_column_width=300, border=True):
        for check in CHECKS:
            if check.job is Job.PLAN:
                with layout.card():
                    navigation.link(check.route, check.question)
                    st.html(markup.hint(check.in_short))
    judging = [(check.route, check.question) for check in CHECKS if check.job is Job.JUDGE]
    with st.grid(2, min_column_width=300):
        for heading, links in (
            (Job.JUDGE.value, judging),
            ("Publish and sign", _ABOUT_HER_OWN_DATA),
        ):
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
