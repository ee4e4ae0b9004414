"""How long will the privacy budget last?"""

import streamlit as st

from epsilon_desk.checks.timeline import words
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.explanation import about_training
from epsilon_desk.checks.timeline.inputs import ScheduledSpend
from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, navigation, state
from epsilon_desk_ui.framework.controls import control, side_by_side, worded_control
from epsilon_desk_ui.framework.row_editor import row_editor


def describe(typed: str) -> None:
    state.replace_part(words.from_words(typed, state.scenario().timeline))


with page.live_answer(TIMELINE) as live:
    result, inputs = live.outcome.result, live.outcome.result.inputs
    worded_control("timeline.words", words.PLAN, words.in_words(inputs), describe)
    for path in live.view.sliders:
        live.slider(path)
    if inputs.has_a_choice_of_method:
        control("timeline.method")
    control("timeline.horizon")


@layout.fold(
    "Already spent, and each spend in detail",
    "event_repeat",
    starts_open=inputs.epsilon_already_spent > 0,
)
def _() -> None:
    side_by_side(
        "timeline.epsilon_already_spent", "timeline.delta_already_spent", "timeline.starts_on"
    )
    widths = {"name": 3, "epsilon": 2, "delta": 2, "how_many": 2.4, "repeats": 2, "first_after": 2}
    row_editor("timeline.scheduled", ScheduledSpend, widths)


@layout.fold(
    "Count the training run", "model_training", starts_open=inputs.training_repeats != "never"
)
def _() -> None:
    side_by_side("timeline.training_repeats", "timeline.training_first_after")
    st.html(markup.explained(about_training(result)))
    navigation.link(TRAINING.route, "Change the training run", "arrow_forward")


@layout.fold("More settings: lifetime, δ")
def _() -> None:
    side_by_side("timeline.budgets_in_a_lifetime", "guarantee.delta")


page.closing(live.outcome)
