"""A release between choosing a table and paying: its controls, preview and the operator's notes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Findings, Status, Verdict
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release import wording
from epsilon_desk.release.chart import preview_plot
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.preview import QUESTION, Preview, explain
from epsilon_desk.release.rehearsal import explanation
from epsilon_desk.tables.cells import Doubt
from epsilon_desk.tables.questions import ABOUT_ROWS_AND_COLUMNS, OpenQuestionError, Question
from epsilon_desk_ui.framework import layout, markup, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.release import (
    from_request,
    looking,
    more_settings,
    paying,
    planning,
    rehearsal_step,
    rehearsing,
    source,
    waiting,
)
from epsilon_desk_ui.tables.uploads import Upload, columns_table, file_line, rows_in_question

_NOTHING_LEFT = "This is the plan that was approved."
_BEFORE_A_PLAN = "The columns were proposed from the file, so check them."


@dataclass
class _Progress:
    """As far as the release can be worked out. A `question` or a `next_step` holds it up."""

    inspected: Inspection | None = None
    preview: Preview | None = None
    findings: Findings | None = None
    question: Question | None = None
    next_step: str = ""


def draw(upload: Upload, budgets: Sequence[Budget], book: Book, *, may_request: bool) -> str:
    """Returns the page's question."""
    source.propose_columns(upload)
    so_far = _progress(upload, book)
    pay = partial(_pay, upload, budgets, book, so_far, may_request=may_request)
    if rehearsing.is_at_this_step() and so_far.inspected and so_far.preview and not so_far.question:
        plan = so_far.preview.plan
        rehearsal_step.draw(upload, so_far.inspected, plan, book, pay, _use_another_file)
        _saved_plan(so_far)
        return explanation.QUESTION
    rehearsing.drop_the_job()
    _plan(upload, book, so_far, pay, needs_budget=may_request and paying.is_unchosen(budgets))
    return QUESTION


def _plan(
    upload: Upload, book: Book, so_far: _Progress, pay: Callable[[], None], *, needs_budget: bool
) -> None:
    draft, records = state.draft(Draft), upload.reading.records
    inspected, preview, findings = so_far.inspected, so_far.preview, so_far.findings
    with st.container():
        _answer(upload, so_far, needs_budget=needs_budget)
        from_request.if_changed(preview)
        if preview and preview.waiting and not preview.approved:
            waiting.for_a_decision(book.budget, preview.waiting)
        looking.ask_again_button(upload)
        source.SLOT.questions(upload, ["sheet"])
    left, right = st.columns([44, 56], gap="medium")
    with left:
        planning.plan_controls(draft, records, book.budget)
    with right:
        file_line(upload, _close)
        with st.container():
            if preview and preview.approved:  # Only the button is left to press.
                st.html(markup.paragraph(_NOTHING_LEFT, "ed-first-on-a-phone"))
            elif preview and not (so_far.question or preview.waiting):
                _invitation()
        # At the top, so that the review has room below it however long the plan is.
        pay()
        if inspected and so_far.question:
            _rows(inspected, draft)
        elif preview and findings:
            layout.results(findings, preview_plot(preview))
        elif so_far.question:
            st.html(rows_in_question(upload))
        else:
            st.html(markup.hint(_BEFORE_A_PLAN))
            st.html(columns_table(upload))

    @layout.fold("What was understood from the file", "table_view")
    def _() -> None:
        if inspected and not so_far.question:
            _rows(inspected, draft)
        source.SLOT.understood(upload)
        source.SLOT.questions(upload, (*ABOUT_ROWS_AND_COLUMNS, *Doubt))

    layout.fold("More settings: unknown bounds, everyone else, impossible cells, noise")(
        partial(more_settings.more_controls, draft, upload.reading)
    )
    _saved_plan(so_far)
    if findings:
        layout.workings(findings)


def _progress(upload: Upload, book: Book) -> _Progress:
    draft, is_rehearsing = state.draft(Draft), rehearsing.is_at_this_step()
    try:
        upload.reading.require_layout()
        plan = draft.plan(book.budget)
        inspected = looking.inspected(upload, plan, book.budget.terms.unit)
        if is_rehearsing:
            rehearsing.mark_as_rehearsed(upload)
        preview = Preview.of(
            plan.as_rehearsed() if rehearsing.was_rehearsed(upload) else plan, book
        )
    except OpenQuestionError as error:
        return _Progress(question=error.question)
    except InputError as error:
        return _Progress(next_step=str(error))
    preview = replace(preview, author=source.actor().name, purpose=from_request.purpose())
    findings = explain(preview, draft)
    # No answer about the file would help a budget that cannot pay.
    is_asked = preview.is_affordable or is_rehearsing
    question = looking.open_question(upload, inspected) if is_asked else None
    return _Progress(inspected, preview, findings, question)


def _answer(upload: Upload, so_far: _Progress, *, needs_budget: bool) -> None:
    if so_far.question:
        looking.ask(upload, so_far.question)
    elif so_far.findings and so_far.inspected:
        private = (f"For you alone: {each}" for each in looking.cautions(upload, so_far.inspected))
        verdict = looking.tempered(so_far.findings.verdict, upload, so_far.inspected)
        if needs_budget:
            verdict = replace(verdict, label="Next, rehearse or choose the budget")
        st.html(markup.verdict(verdict, [*so_far.findings.cautions, *private]))
    else:
        st.html(markup.verdict(Verdict(Status.UNKNOWN, "Next", so_far.next_step)))


def _invitation() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        on_click = state.action(state.TOP_OF_PAGE, rehearsing.enter)
        st.button("Rehearse, for free", on_click=on_click, icon=":material/play_arrow:")
        with st.container(width=390):
            st.html(markup.hint(explanation.LAST_YEARS_FILE))


def _saved_plan(so_far: _Progress) -> None:
    name = wording.title(so_far.preview.plan) if so_far.preview else ""
    layout.fold("Save this plan, or use a saved one", "save")(
        partial(more_settings.saved_plan, state.draft(Draft), name)
    )


def _pay(
    upload: Upload, budgets: Sequence[Budget], book: Book, so_far: _Progress, *, may_request: bool
) -> None:
    # With no budget there is nothing to choose, and nothing to review before there is a plan.
    with st.container():
        if budgets or so_far.preview:
            _budget_and_button(upload, budgets, book, so_far, may_request=may_request)


def _budget_and_button(
    upload: Upload, budgets: Sequence[Budget], book: Book, so_far: _Progress, *, may_request: bool
) -> None:
    budget, button = st.columns(2, vertical_alignment="bottom")
    with budget:
        paying.budget_control(budgets, book)
    with button:
        _last_step(upload, budgets, so_far, may_request=may_request)
    if (
        rehearsing.is_at_this_step()
        and so_far.findings
        and so_far.findings.verdict.status is Status.FAIL
    ):
        st.html(markup.verdict(so_far.findings.verdict))


def _last_step(
    upload: Upload, budgets: Sequence[Budget], so_far: _Progress, *, may_request: bool
) -> None:
    if not may_request:
        st.html(markup.hint("As a reader you can preview a release, but not make one."))
    elif not (budgets or source.actor().may_write):
        st.html(markup.hint("There is no budget to ask from yet. A writer can open one."))
    elif so_far.question:
        st.html(markup.caution("First answer the question above."))
    elif paying.is_unchosen(budgets):
        st.html(markup.caution("Choose the budget that covers the people in this file."))
    else:
        cautions = looking.cautions(upload, so_far.inspected) if so_far.inspected else []
        paying.release_button(so_far.preview, so_far.inspected, cautions)


def _rows(inspected: Inspection, draft: Draft) -> None:
    heading = markup.titled(
        "A few rows, as they were understood", "For you alone, not for publication."
    )
    st.html(heading + looking.rows_as_understood(inspected))
    if draft.reads_numbers:
        with st.container(width=260):
            control("release.decimal")


def _close() -> None:
    _forget_the_rows()
    paying.forget()
    from_request.forget()
    source.forget()


def _use_another_file() -> None:
    source.close_but_keep_the_plan()
    _forget_the_rows()


def _forget_the_rows() -> None:
    looking.forget()
    rehearsing.forget()
