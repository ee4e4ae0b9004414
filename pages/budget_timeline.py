"""How long will the privacy budget last?"""

import streamlit as st

from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.explanation import about_training
from epsilon_desk.checks.timeline.inputs import ScheduledSpend
from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, navigation, state
from epsilon_desk_ui.framework.controls import control, side_by_side
from epsilon_desk_ui.framework.row_editor import row_editor

outcome = TIMELINE.run(state.scenario())
result, has_queries = outcome.result, outcome.result.inputs.queries_per_day > 0
counts_training = result.inputs.training_repeats != "never"

with page.answer(outcome):
    control("timeline.budget")
    control("timeline.queries_per_day")
    control("timeline.epsilon_per_query" if has_queries else "timeline.epsilon_already_spent")
    control("timeline.method")
    control("timeline.horizon")
    if not (has_queries or counts_training or result.inputs.scheduled):
        st.html(markup.caution("Nothing is planned yet. Add the retraining below."))


@layout.fold(
    "Already spent, and scheduled spends such as retraining",
    "event_repeat",
    starts_open=not has_queries,
)
def _() -> None:
    spent = ["timeline.epsilon_already_spent"] if has_queries else []
    side_by_side(*spent, "timeline.delta_already_spent", "timeline.starts_on")
    widths = {"name": 3, "epsilon": 2, "delta": 2, "first_after": 2, "repeats": 2}
    row_editor("timeline.scheduled", ScheduledSpend, widths)


@layout.fold("Count the training run", "model_training", starts_open=counts_training)
def _() -> None:
    side_by_side("timeline.training_repeats", "timeline.training_first_after")
    st.html(markup.explained(about_training(result)))
    navigation.link(TRAINING.route, "Change the training run", "arrow_forward")


@layout.fold("More settings: lifetime, δ")
def _() -> None:
    side_by_side("timeline.budgets_in_a_lifetime", "guarantee.delta")


page.closing(outcome)
