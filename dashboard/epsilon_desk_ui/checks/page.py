"""What the pages of all checks share."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from epsilon_desk.checks.check import Outcome
from epsilon_desk_ui.checks import onward
from epsilon_desk_ui.framework import layout, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.scenarios import examples, sharing


def answer(outcome: Outcome[Any], above: str = "") -> DeltaGenerator:
    """The question, verdict, chart and example values. Returns the place for the controls."""
    controls = layout.answer(outcome.check.question, outcome.findings, outcome.chart, above)
    examples.to_confirm([] if outcome.inputs.is_all_made_up else [outcome.check])
    return controls


def guarantee_controls() -> None:
    """Who is protected, and δ. ε has a slider on the pages where it matters."""
    control("guarantee.unit")
    if state.scenario().guarantee.unit == "household":
        control("guarantee.household_size")
    control("guarantee.delta")


def closing(outcome: Outcome[Any]) -> None:
    onward.steps(outcome.check)
    layout.workings(outcome.findings)
    with st.container(horizontal=True, vertical_alignment="center"):
        sharing.share_buttons(outcome.check)
        if outcome.check in state.scenario().checks:
            examples.drop_button(outcome.check, "Drop this question from the scenario")
