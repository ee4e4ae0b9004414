"""The top of a trial: its verdict, controls and chart."""

from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Findings, Status, Verdict
from epsilon_desk.foundation.wording import counted
from epsilon_desk.tables.questions import CHOICES
from epsilon_desk.trials import sentences
from epsilon_desk.trials.assessment import TrialResult, assess
from epsilon_desk.trials.chart import frontier_plot
from epsilon_desk.trials.explanation import INTERNAL, explain
from epsilon_desk.trials.groups import grouping_column
from epsilon_desk.trials.problem import Survey
from epsilon_desk.trials.settings import Demands, Settings
from epsilon_desk.trials.sweep import Trial
from epsilon_desk_ui.framework import controls, layout, markup, state
from epsilon_desk_ui.framework.escaping import Markup
from epsilon_desk_ui.tables.uploads import Upload, columns_table, file_line, rows_in_question
from epsilon_desk_ui.trial import details, setup, source


def draw(upload: Upload) -> None:
    survey = trial = result = findings = None
    try:
        survey = source.survey_of(upload)
        trial = source.trial_of(survey)
        if result := _assessed(survey, trial):
            findings = explain(result)
        st.html(
            markup.verdict(findings.verdict, findings.cautions) if findings else _waiting(trial)
        )
    except InputError as error:
        is_asking, is_a_start = upload.is_asking(error), survey and not state.draft(Settings).target
        label = "Next" if is_asking or is_a_start else "This cannot be tried"
        text = "Answer the question about the file." if is_asking else str(error)
        st.html(markup.verdict(Verdict(Status.UNKNOWN, label, text)))
    asked = st.container()
    left, right = st.columns([38, 62], gap="medium")
    with left:
        if survey:
            setup.main_controls(survey)
            setup.run_button(trial)
        file_line(upload, source.close)
    with right:
        if result and findings:
            _answer(result, findings)
        elif survey:
            _before_training(upload, survey, trial)
        else:
            st.html(rows_in_question(upload))
    with asked:  # Last, since looking at the columns may raise a question.
        source.SLOT.questions(upload, CHOICES.keys() - upload.reading.dialogue.usual.keys())
    st.html(markup.caution(INTERNAL))
    more = partial(setup.more_controls, trial)
    layout.fold("More settings: epochs, batch, clipping norm, PATE, δ")(more)
    with st.container():
        if survey and result:
            details.draw(survey, result)

    @layout.fold("What was understood from the file", "table_view")
    def _() -> None:
        source.SLOT.understood(upload)
        source.SLOT.questions(upload, upload.reading.dialogue.usual)

    if result and findings:
        details.closing(result, findings)


def _assessed(survey: Survey, trial: Trial) -> TrialResult | None:
    if len(trial.measured) < 2:  # The baseline, and one to compare with it.
        return None
    demands = state.draft(Demands)
    by = grouping_column(
        survey, demands.by if demands.by in (*survey.names, "") else None, trial.problem.target
    )
    return assess(trial, demands, state.scenario().guarantee, by)


def _waiting(trial: Trial) -> Markup:
    problem = trial.problem
    sentence = (
        f"The model learns {problem.target.label} from {counted(len(problem.inputs), 'column')} "
        f"and {problem.training_rows:,} rows, and is tested on {problem.held_out_rows:,} held-out "
        "rows."
    )
    label = "Training" if source.running(trial) else "Ready to run"
    return markup.verdict(Verdict(Status.UNKNOWN, label, sentence))


def _before_training(upload: Upload, survey: Survey, trial: Trial | None) -> None:
    objections = (
        f"{each.label} {each.objection}."
        for each in map(survey.__getitem__, survey.names)
        if each.objection
    )
    st.html(
        markup.joined(map(markup.caution, trial.problem.remarks() if trial else objections))
        + columns_table(upload)
    )


def _answer(result: TrialResult, findings: Findings) -> None:
    layout.results(findings, frontier_plot(result))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.explained(sentences.about_pate(result.recipe.ensemble), "ed-hint"))
        controls.widget("demands.shows_auc", "Chart AUC")
