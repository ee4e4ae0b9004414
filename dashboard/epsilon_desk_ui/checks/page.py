"""The top and the bottom of a check's page."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from epsilon_desk.checks.check import Outcome
from epsilon_desk_ui import layout, sharing


def answer(outcome: Outcome[Any], above: str = "") -> DeltaGenerator:
    """The question, verdict and chart. Returns the place for the controls."""
    return layout.answer(outcome.check.question, outcome.findings, outcome.chart, above)


def closing(outcome: Outcome[Any]) -> None:
    layout.workings(outcome.findings)
    with st.container(horizontal=True):
        sharing.share_buttons(outcome.check)
