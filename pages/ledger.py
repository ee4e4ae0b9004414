"""Can we afford this?"""

from collections.abc import Sequence
from datetime import date
from functools import partial

import streamlit as st

from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.errors import AccessError, StorageError
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.chart import ledger_plot
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.explanation import QUESTION, explain
from epsilon_desk.ledger.model import assess
from epsilon_desk.ledger.requests import Request
from epsilon_desk.scenarios.from_ledger import with_budget
from epsilon_desk_ui.access import sign_in
from epsilon_desk_ui.framework import layout, markup, navigation, state
from epsilon_desk_ui.ledger import breakdown, choosing, importing, listing, requesting
from epsilon_desk_ui.ledger.opening import ANOTHER, opening_form


def unavailable(error: AccessError | StorageError) -> None:
    layout.heading(QUESTION)
    if isinstance(error, AccessError):
        st.html(markup.lead(str(error)))
        sign_in.button("ledger")
    else:
        st.html(markup.message(str(error), is_problem=True))
        st.button("Try again", icon=":material/refresh:")
    navigation.link(TIMELINE.route, "You can still plan a budget on the timeline", "arrow_forward")


def empty(*, may_write: bool) -> None:
    layout.heading(QUESTION)
    st.html(
        markup.lead(
            "Every figure published and every model trained spends some of the same people's "
            "privacy. The ledger records each spend against a budget, refuses one that does not "
            "fit, and shows what is left. It has no budget yet."
        )
    )
    show = partial(choosing.show_example, is_wanted=True)
    st.button("Try a made-up example", on_click=show, icon=":material/science:")
    if may_write:
        layout.section("Open your first budget")
        opening_form()


def plan_on_timeline(book: Book) -> None:
    scenario = with_budget(state.scenario(), book, date.today())
    state.load(
        scenario, f"{scenario.notes} Nothing that you try here is recorded.", page=TIMELINE.route
    )


def answer(
    budgets: Sequence[Budget], book: Book, same_people: Sequence[Book], *, may_write: bool
) -> None:
    request = state.draft(Request)
    result = assess(book, same_people, date.today(), request, state.scenario().training)
    findings = explain(result)
    with layout.answer(QUESTION, findings, ledger_plot(result)):
        choosing.budget_control(budgets, book.budget)
        requesting.request_controls(book.budget, request)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if may_write:
                requesting.record_button(result)
            plan = navigation.going_to(TIMELINE.route, partial(plan_on_timeline, book))
            st.button("Plan on the timeline", on_click=plan, disabled=result.has_ended)
        requesting.from_the_timeline(book)
        if not may_write:
            st.html(markup.hint("As a reader you can check a request, but not record it."))
        if choosing.is_example():
            st.html(markup.caution("Made up: what you record here is not kept."))
            st.button("Leave the example", on_click=partial(choosing.show_example, is_wanted=False))

    breakdown.by_team_and_group(book)
    listing.entries(result, may_write=may_write)
    if may_write:
        layout.fold(importing.TITLE, "upload")(partial(importing.import_panel, book))
    layout.fold("The lifetime total, budget by budget", "history")(
        partial(breakdown.over_a_lifetime, result.lifetime)
    )
    if may_write and not choosing.is_example():
        layout.fold(ANOTHER, "add")(partial(opening_form, book.budget.terms))
    with layout.next_steps():
        navigation.link("release", "Release statistics from this budget", "arrow_forward")
        navigation.link("scenarios", "Put it in an impact assessment", "arrow_forward")
    layout.workings(findings)


try:
    ledger = choosing.ledger()
    if budgets := ledger.budgets():
        book, books = ledger.among_same_people(choosing.chosen(budgets), budgets)
except (AccessError, StorageError) as error:
    unavailable(error)
else:
    if budgets:
        answer(budgets, book, books, may_write=choosing.actor().may_write)
    else:
        empty(may_write=choosing.actor().may_write)
