"""A release between choosing a table and paying: its controls, preview and the operator's notes."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from epsilon_desk.errors import InputError
from epsilon_desk.findings import Status, Verdict
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release import inspection
from epsilon_desk.release.draft import Draft
from epsilon_desk.release.inspection import Inspection
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.preview import Preview, explain
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.questions import ABOUT_ROWS_AND_COLUMNS, USUAL_ANSWERS
from epsilon_desk.tables.records import Records
from epsilon_desk_ui import layout, markup, state
from epsilon_desk_ui.charts.release import preview_plot
from epsilon_desk_ui.controls import control
from epsilon_desk_ui.release import paying, planning, source
from epsilon_desk_ui.uploads import Upload, columns_table, file_line

# A release reads numbers as its own control says, and reads no dates.
_ASKED_AT_ONCE = ("sheet", "line_breaks", "last_row", "same_names")
_COLUMNS_AT_A_GLANCE = 8


# So that moving ε does not read a large file again.
_INSPECTED = state.Memory[Inspection | None]("inspected rows", None)


def draw(upload: Upload, budgets: Sequence[Budget], book: Book, *, may_write: bool) -> None:
    draft, estimates = state.drafts().release, state.drafts().estimates
    records, preview, findings, inspected = upload.reading.records, None, None, None
    try:
        upload.reading.dialogue.require_answers(*ABOUT_ROWS_AND_COLUMNS)
        plan = draft.plan(book.budget)
        inspected = _inspected(records, plan)
        preview = Preview.of(plan, book, (estimates.smallest, estimates.largest))
        findings = explain(preview, draft, is_opened=book is not paying.UNOPENED)
        private = [f"For you alone: {each}" for each in inspected.about_empty_groups]
        st.html(markup.verdict(findings.verdict, [*findings.cautions, *private]))
    except InputError as error:
        st.html(markup.verdict(Verdict(Status.UNKNOWN, "Next", str(error))))
    with st.container():
        source.SLOT.questions(upload, _ASKED_AT_ONCE)
    left, right = st.columns([44, 56], gap="medium")
    with left:
        planning.plan_controls(draft, records, book.budget.terms.unit)
        budget, button = st.columns(2, vertical_alignment="bottom")
        with budget:
            paying.budget_control(budgets, book)
        with button:
            if may_write:
                paying.release_button(preview, inspected)
            else:
                st.html(markup.hint("As a reader you can preview a release, but not make one."))
    with right:
        file_line(upload, _close)
        _estimates_and_format(draft)
        if preview and findings:
            layout.chart(preview_plot(preview))
            st.html(markup.highlights(findings.highlights))
            if findings.fixes:
                layout.fix_buttons("What would fix it", findings.fixes)
        else:
            st.html(markup.hint("The expected error appears here once the release is described."))
            st.html(columns_table(upload, _COLUMNS_AT_A_GLANCE))
        if inspected and inspected.remarks:
            heading = markup.paragraph("For you alone, not for publication", "ed-strong")
            st.html(heading + "".join(map(markup.caution, inspected.remarks)))

    @layout.fold("What was understood from the file", "table_view")
    def _() -> None:
        source.SLOT.understood(upload)
        source.SLOT.questions(upload, USUAL_ANSWERS)

    layout.fold("More settings: Gaussian noise, or bounds and groups from the file")(
        partial(planning.more_controls, draft, records)
    )
    if findings:
        layout.workings(findings)


def _close() -> None:
    _INSPECTED.set(None)
    source.forget()


def _estimates_and_format(draft: Draft) -> None:
    smallest, largest, numbers = st.columns(3)
    what = "bin" if draft.statistics == ("histogram",) else "group" if draft.by else "headcount"
    with smallest:
        control("estimates.smallest", title=f"Guess the smallest {what}")
    with largest:
        control("estimates.largest", title=f"Guess the largest {what}")
    if draft.needs_column:
        with numbers:
            control("release.decimal")


def _inspected(records: Records, plan: Plan) -> Inspection:
    plan = plan.model_copy(update={"epsilon": 0, "delta": 0, "noise": "laplace"})
    last = _INSPECTED.get()
    if last and last.records is records and last.plan == plan:
        return last
    if plan.column and (other := inspection.better_format(records, plan.column, plan.decimal)):
        raise InputError(
            f"The file seems to write its numbers as {MARKS[other]}. Choose that on the right."
        )
    _INSPECTED.set(last := Inspection.of(records, plan))
    return last
