"""What follows a trial's answer: the groups, the attack, every result, and taking them along."""

from functools import partial

import streamlit as st

from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.foundation.findings import Findings, Status
from epsilon_desk.foundation.wording import counted, number
from epsilon_desk.scenarios.own_work import with_own_part
from epsilon_desk.trials import sentences, to_frontier
from epsilon_desk.trials.assessment import TrialResult
from epsilon_desk.trials.chart import attack_plot
from epsilon_desk.trials.groups import GroupScores
from epsilon_desk.trials.problem import Survey
from epsilon_desk.trials.report import trial_csv
from epsilon_desk.trials.scores import Scores
from epsilon_desk.trials.sweep import Measurement
from epsilon_desk.trials.wording import percent, spread, task_text
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.framework import controls, layout, markup, navigation, notices, state
from epsilon_desk_ui.trial import source

_ADDED = "added to the frontier"


def draw(survey: Survey, result: TrialResult) -> None:
    st.html(markup.bullets("How the table was used", result.problem.remarks()))
    if result.judged and result.audit:
        at = f"At ε = {number(result.judged.epsilon)}."
        layout.section("Who is served worst?", f"{at} Measured on the held-out rows.")
        _groups(survey, result)
        layout.section(
            "Can an attacker tell who was in the training data?",
            f"{at} A simple membership inference attack, tried on both models.",
        )
        found = markup.explained(sentences.about_the_attack(result.audit))
        st.html(found + markup.caution(sentences.FAILED_ATTACK))
        layout.chart(attack_plot(result.audit, result.judged.epsilon))
        st.html(markup.hint(sentences.READING_THE_ATTACK))
    layout.section("Take the results along")
    _to_the_frontier(result)


def closing(result: TrialResult, findings: Findings) -> None:
    @layout.fold("Every result, with its spread and AUC", "table_rows")
    def _() -> None:
        measured = (result.baseline, *result.private, *result.pate)
        commonest = ["Commonest answer", percent(result.commonest_accuracy), "50.0%", "", ""]
        header = ("Model", "Accuracy", "AUC", "Share kept", "Useful?")
        rows = [_result_row(result, each) for each in measured]
        st.html(markup.table(header, (*rows, commonest), numeric=(1, 2, 3)))

    layout.workings(findings)


def _groups(survey: Survey, result: TrialResult) -> None:
    breakdown, names = (
        result.breakdown,
        [each for each in survey.names if not survey[each].objection],
    )
    options = {"": "Choose…"} | {each: each for each in names}
    chosen, choose = breakdown.column.name if breakdown else "", partial(state.edit, "demands.by")
    with st.container(width=320):
        controls.list_chooser("demands.by", "Compare the groups in", options, chosen, choose)
    if breakdown:
        header = ("Group", "Held-out rows", "With privacy", "Without privacy", "Commonest answer")
        worst = [at for at, each in enumerate(breakdown.groups) if each is breakdown.worst_served]
        table = markup.table(
            header, map(_group_row, breakdown.groups), numeric=(1, 2, 3, 4), own=worst
        )
        st.html(markup.paragraph(sentences.about_groups(breakdown), "ed-prose") + table)


def _group_row(group: GroupScores) -> list[markup.Cell]:
    def cell(scores: Scores) -> markup.Noted:
        return markup.Noted(percent(scores.accuracy), f"AUC {percent(scores.auc)}")

    rows = markup.Noted(f"{group.rows:,}", "" if group.can_be_judged else "too few to judge")
    commonest = percent(group.private.of_the_commonest)
    return [group.name, rows, cell(group.private), cell(group.baseline), commonest]


def _result_row(result: TrialResult, measurement: Measurement) -> list[markup.Cell]:
    scores = measurement.scores
    useful = (
        markup.Badge(Status.PASS, "Yes")
        if result.is_useful(measurement)
        else markup.Badge(Status.FAIL, "No")
    )
    return [
        task_text(measurement.task),
        markup.Noted(percent(scores.accuracy), spread(scores.accuracies)),
        markup.Noted(percent(scores.auc), spread(scores.aucs)),
        percent(result.share_kept(measurement)),
        useful,
    ]


def _to_the_frontier(result: TrialResult) -> None:
    def add() -> None:
        scenario = state.scenario()
        frontier = to_frontier.with_measured_points(
            scenario.frontier, result, is_made_up=source.is_made_up()
        )
        added = (
            f"Added {counted(len(result.private), 'point')} to this scenario's accuracy frontier."
        )
        state.load(with_own_part(scenario, frontier, FRONTIER), added, _ADDED)

    st.html(markup.caution(to_frontier.WARNING))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Add the points to the accuracy frontier",
            on_click=state.action(_ADDED, add),
            icon=":material/trending_up:",
        )
        download(
            "Download the report (CSV)",
            partial(trial_csv, result),
            "model trial",
            "csv",
            is_private=not source.is_made_up(),
        )
        if state.scenario().frontier.measured.points:
            navigation.link(FRONTIER.route, "Open the accuracy frontier", "arrow_forward")
    notices.show(_ADDED)
