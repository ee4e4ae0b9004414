"""Can a model be both accurate and private enough?"""

import streamlit as st

from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.frontier.inputs import Measured, Point
from epsilon_desk.checks.frontier.series import SERIES, series_by_task
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.checks.own_results import own_results_upload
from epsilon_desk_ui.framework import layout, markup, state
from epsilon_desk_ui.framework.controls import chooser, control
from epsilon_desk_ui.framework.row_editor import row_editor

tasks = series_by_task()


def choose_task(task: str) -> None:
    state.edit("frontier.series", tasks[task][0])
    state.edit("frontier.compare_with", tasks[task][1:2])


def remove_the_trial() -> None:
    without = state.scenario().edited({"frontier.measured": Measured().model_dump()})
    state.load(without, "Removed the model trial's points.")


with page.live_answer(FRONTIER) as live:
    result = live.outcome.result
    task = result.series.task
    chooser("task", "A task like yours", {each: each for each in tasks}, task, choose_task)
    control("frontier.series", options={key: SERIES[key].name for key in tasks[task]})
    for path in live.view.sliders:
        live.slider(path)
    if result.series.citation:
        st.html(markup.hint(f"Published by {result.series.credit}. Your own task may differ."))


@layout.fold("Your own results", "edit")
def _() -> None:
    st.html(markup.hint("Once you add a point, the verdict is about your own model."))
    row_editor("frontier.own_points", Point, {"epsilon": 1, "accuracy": 1})
    control("frontier.own_accuracy_without_privacy")
    own_results_upload()
    if state.scenario().frontier.measured.points:
        st.button("Remove the model trial's points", on_click=remove_the_trial)


@layout.fold("More settings: other results to draw, δ")
def _() -> None:
    control("frontier.compare_with")
    control("guarantee.delta")


page.closing(live.outcome)
