"""The controls that describe a trial, and those that run it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from epsilon_desk.foundation.wording import number
from epsilon_desk.scenarios.exploring import protection
from epsilon_desk.trials.problem import Survey
from epsilon_desk.trials.settings import Settings
from epsilon_desk.trials.sweep import Task, Trial
from epsilon_desk_ui.framework import controls, markup, state
from epsilon_desk_ui.framework.controls import control, side_by_side
from epsilon_desk_ui.framework.job import watch
from epsilon_desk_ui.trial import source


def main_controls(survey: Survey) -> None:
    target = state.draft(Settings).target
    left, right = st.columns(2)
    with left:
        # Another sheet may lack a column that was chosen. The verdict then says so.
        options = {"": "Choose…"} | {each: each for each in (*survey.names, target) if each}
        choose = partial(state.edit, "trial.target")
        controls.list_chooser("trial.target", "Column to predict", options, target, choose)
    with right:
        controls.widget("trial.model", "Model")
    _columns_left_out(survey)
    buys = protection.of_the_guarantee(state.scenario())
    control("guarantee.epsilon", title="Your limit on ε", hint=buys)
    control("demands.required_share")


def more_controls(trial: Trial | None) -> None:
    automatic = {}
    if trial:
        private, ensemble = trial.recipe.private, trial.recipe.ensemble
        automatic = {
            "batch": private.batch,
            "clipping_norm": private.clipping_norm,
            "teachers": ensemble.teachers,
            "answers": ensemble.answers,
        }
    for names in (("epochs", "batch", "clipping_norm"), ("runs", "teachers", "answers")):
        for column, name in zip(st.columns(len(names)), names, strict=True):
            with column:
                about = state.draft(Settings).fields()[name].help
                in_use = f" Now {number(automatic[name])}." if name in automatic else ""
                control(f"trial.{name}", hint=about + in_use)
    side_by_side("trial.seed", "guarantee.delta")


def run_button(trial: Trial | None) -> None:
    if trial and (job := source.running(trial)):
        points_shown = len(trial.measured)
        watch(job, lambda: len(trial.measured) != points_shown, "Cancel")
    elif trial is None:
        st.button("Run the trial", disabled=True, icon=":material/play_arrow:")
    elif lacking := trial.lacking(source.wanted()):
        start = state.action(state.TOP_OF_PAGE, partial(source.start, trial))
        label = _what_is_left(lacking) if trial.measured else "Run the trial"
        st.button(label, on_click=start, type="primary", icon=":material/play_arrow:")
        if failure := source.failure(trial):
            st.html(markup.caution(failure))


def _what_is_left(lacking: Sequence[Task]) -> str:
    limit = state.scenario().guarantee.epsilon
    only_the_limit = all(each.epsilon == limit for each in lacking)
    return f"Try ε = {number(limit)} too" if only_the_limit else "Finish the trial"


def _columns_left_out(survey: Survey) -> None:
    """Likely identifiers start out in the list."""
    settings = state.draft(Settings)
    usable = [
        name for name in survey.names if name != settings.target and not survey[name].obstacle
    ]
    suspects = {name for name in usable if survey[name].is_likely_identifier}
    out = (suspects - set(settings.kept)) | set(settings.left_out)

    def choose(names: list[str]) -> None:
        left_out, kept = sorted(set(names) - suspects), sorted(suspects - set(names))
        state.replace_part(settings.edited({"left_out": left_out, "kept": kept}))

    shown = [name for name in usable if name in out]
    bound = state.binding("trial.left_out", shown, choose)
    st.multiselect("Columns to leave out", usable, shown, placeholder="None", **bound)
    st.html(markup.help_line("Identifiers, and whatever is not yet known when the model is used."))
