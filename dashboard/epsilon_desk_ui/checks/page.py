"""What the pages of all checks share."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from epsilon_desk.checks.check import Outcome
from epsilon_desk_ui.framework import layout, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.scenarios import sharing


def answer(outcome: Outcome[Any], above: str = "") -> DeltaGenerator:
    """The question, verdict and chart. Returns the place for the controls."""
    return layout.answer(outcome.check.question, outcome.findings, outcome.chart, above)


def guarantee_controls() -> None:
    """Who is protected, and δ. ε has a slider on the pages where it matters."""
    control("guarantee.unit")
    if state.scenario().guarantee.unit == "household":
        control("guarantee.household_size")
    control("guarantee.delta")


def closing(outcome: Outcome[Any]) -> None:
    layout.workings(outcome.findings)
    with st.container(horizontal=True):
        sharing.share_buttons(outcome.check)
