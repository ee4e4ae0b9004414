"""The step between describing a release and paying for it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from epsilon_desk.foundation.wording import quoted, sentence_case, up
from epsilon_desk.ledger.book import Book
from epsilon_desk.release import wording
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.figures import Release
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.pivot import Pivot
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal import comparison, explanation
from epsilon_desk.release.rehearsal.comparison import Comparison
from epsilon_desk.release.rehearsal.demands import GoodEnough, HidingRule
from epsilon_desk.release.rehearsal.errors import Cause
from epsilon_desk.release.rehearsal.hiding import has_counts
from epsilon_desk.release.rehearsal.report import rehearsal_csv
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.release.rehearsal.study import Study, StudyInputs
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.documents.rehearsal_summary import summary_page
from epsilon_desk_ui.framework import layout, markup, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.framework.job import watch
from epsilon_desk_ui.release import planning, rehearsal_top, rehearsing, source, tables
from epsilon_desk_ui.tables.uploads import Upload


def draw(
    upload: Upload,
    inspected: Inspection,
    plan: Plan,
    book: Book,
    pay: Callable[[], None],
    use_another_file: Callable[[], None],
) -> None:
    """`pay` draws the choice of budget and the button that releases."""
    asked = StudyInputs(state.draft(Draft), book, state.draft(GoodEnough), state.draft(HidingRule))
    study = rehearsing.study_of(upload, inspected.rows, plan)
    job = rehearsing.job_for(study, asked)
    stages_shown = job.stages_done if job else 0
    found, fixes = study.assessment(plan.epsilon, asked.good), study.fixes(asked)
    st.html(markup.live("verdict", rehearsal_top.verdict(found)))
    _banner(upload)
    left, right = st.columns([38, 62], gap="medium")
    with left:
        rehearsal_top.controls(asked)
        if found:
            rehearsal_top.follow_the_slider(study, asked, found)
    with right:
        with st.container(key="chart-map"):
            if found:
                rehearsal_top.maps(found)
        with st.container():
            if found and fixes is not None:
                rehearsal_top.fixes(found, fixes, asked.highest_epsilon)
        if job:
            _progress(job, stages_shown)
    if not found:
        return
    hiding = study.hiding(asked)
    compared = Comparison(found, hiding) if hiding else None
    with st.container(width=620):
        pay()
    _to_take_away(study, asked, found, compared, use_another_file)
    if sample := study.sample(asked):
        _sample(sample)
    if has_counts(plan):
        _beside_hiding(compared)
    layout.fold("Where the error comes from", "query_stats")(partial(_causes, found))

    @layout.fold("How this was worked out", "calculate")
    def _() -> None:
        steps = [*explanation.steps(found), *(comparison.STEPS if compared else ())]
        st.html(markup.bullets("Steps", steps))


def _progress(job: rehearsing.StudyJob, stages_shown: int) -> None:
    if job.is_running:
        watch(job, lambda: job.stages_done != stages_shown, "Stop")
    elif job.stages_done != stages_shown:  # It ended while the page was drawn.
        st.rerun()
    elif any(job.study.lacking(job.asked)):
        st.html(markup.caution(job.failure or "The rehearsal was stopped before its end."))
        st.button("Go on", on_click=rehearsing.drop_the_job, icon=":material/play_arrow:")


def _banner(upload: Upload) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        which = (
            wording.MADE_UP if source.is_made_up() else f"The file is {quoted(upload.name, 40)}."
        )
        st.html(markup.stamp(explanation.INTERNAL, f"{explanation.NOT_PRIVATE} {which}"))
        back = state.action(state.TOP_OF_PAGE, rehearsing.leave)
        st.button("Change the plan", on_click=back, type="tertiary", icon=":material/arrow_back:")


def _to_take_away(
    study: Study,
    asked: StudyInputs,
    found: Assessment,
    compared: Comparison | None,
    use_another_file: Callable[[], None],
) -> None:
    is_made_up, draft = source.is_made_up(), asked.draft
    title = wording.title(found.rehearsal.plan)[:50]
    name = f"internal rehearsal {'made-up ' if is_made_up else ''}{title}"
    buys = planning.what_it_buys(draft.epsilon, draft, asked.book.budget)
    parts = (found, compared, study.fixes(asked) or [])
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if any(study.lacking(asked)):
            st.html(markup.hint("The summary comes when the rehearsal has ended."), width="content")
        else:
            summary = partial(summary_page, *parts, buys, is_made_up=is_made_up)
            download("Summary for a manager", summary, name, "html", is_private=True)
            report = partial(rehearsal_csv, *parts, is_made_up=is_made_up)
            download("Report (CSV)", report, name, "csv", is_private=True)
        if not is_made_up:
            on_click = state.action(state.TOP_OF_PAGE, use_another_file)
            title, icon = "Use these settings on another file", ":material/upload_file:"
            st.button(title, on_click=on_click, icon=icon)


def _beside_hiding(compared: Comparison | None) -> None:
    layout.section("Is it better than hiding small cells?")
    left, right = st.columns([38, 62], gap="medium")
    with left:
        st.html(
            markup.paragraph(
                compared.conclusion if compared else "Not yet worked out.", "ed-strong ed-at-rest"
            )
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            control("hiding.hide_under")
            control("hiding.round_to_5")
    if compared:
        header, *rows = compared.side_by_side()
        with right:
            st.html(markup.table(header, rows))
            st.html(markup.paragraph(compared.about_the_attack))
            if compared.traced:
                st.html(markup.titled("One such case, for you alone", compared.traced))


def _causes(found: Assessment) -> None:
    about = "The usual (root-mean-square) error, in each figure's own unit. The parts can cancel."
    st.html(markup.hint(about))
    rows = (
        [
            sentence_case(explanation.name_of(each.subject, found.rehearsal.plan)),
            f"{each.are_usable(found.good).sum():,} of {each.is_figure.sum():,}",
            *(
                "–"
                if error is None
                else f"{up(error, digits=3)}{' points' if each.subject.unit else ''}"
                for error in (*each.rms_from.values(), each.rms)
            ),
        ]
        for each in found.rehearsal.tables
    )
    header = ["Figure", "Usable", *(f"From {cause}" for cause in Cause), "In all"]
    st.html(markup.table(header, rows, numeric=range(1, len(header))))


def _sample(sample: Release) -> None:
    layout.section("One sample, as it might be published")
    if not sample.results:
        st.html(markup.paragraph("This run found no bounds, so nothing would be released."))
    for subject, results in sample.tables().items():
        title = wording.title(sample.plan, subject)
        stamp = markup.stamp(explanation.INTERNAL, f"{title}. The noise is only for practice.")
        st.html(stamp + markup.block(tables.laid_out(Pivot.of(sample.plan, results)), "ed-sample"))
