"""Can we afford this?"""

from collections.abc import Sequence
from datetime import date
from functools import partial

import streamlit as st

from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.errors import AccessError, StorageError, UnverifiedError
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.chart import ledger_plot
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.explanation import QUESTION, explain
from epsilon_desk.ledger.model import LedgerResult, assess
from epsilon_desk.ledger.population import Population
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.seal import NOTHING_ADDED, Seal
from epsilon_desk.scenarios.from_ledger import with_budget
from epsilon_desk.services.actor import Actor
from epsilon_desk_ui.access import sign_in
from epsilon_desk_ui.access.stores import Ledger
from epsilon_desk_ui.framework import layout, markup, navigation, state
from epsilon_desk_ui.framework.captions import caption
from epsilon_desk_ui.ledger import (
    asking,
    breakdown,
    choosing,
    deciding,
    importing,
    listing,
    managing,
    requesting,
    signing_off,
)
from epsilon_desk_ui.ledger.opening import ANOTHER, opening_form
from epsilon_desk_ui.scenarios import sharing


def unavailable(error: AccessError | StorageError) -> None:
    if isinstance(error, AccessError):
        st.html(markup.lead(str(error)))
        sign_in.button("ledger")
    else:
        st.html(markup.message(str(error), is_problem=True))
        st.button("Try again", icon=":material/refresh:")
    navigation.link(TIMELINE.route, "You can still plan a budget on the timeline", "arrow_forward")


def empty(*, may_write: bool) -> None:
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


def unverified(ledger: Ledger, error: UnverifiedError) -> None:
    """No figure is shown, since any may be false."""
    st.html(markup.message(f"{error} {NOTHING_ADDED}", is_problem=True))
    st.button("Check again", icon=":material/refresh:")
    if budgets := ledger.budgets():
        choosing.budget_control(budgets, budget := choosing.chosen(budgets))
        listing.entries_download(budget)


def answer(ledger: Ledger, budgets: Sequence[Budget], seal: Seal) -> None:
    book, people = ledger.among_same_people(choosing.chosen(budgets))
    request, actor, working = state.draft(Request), choosing.actor(), ledger.working()
    result = assess(book, people.books, date.today(), request, state.scenario().training)
    findings = explain(result)
    with st.container():
        deciding.last_rejection(book)
        deciding.waiting(book, people.books)
        deciding.approved(book)
    controls, chart = layout.under_the_verdict(findings)
    with chart:
        layout.results(findings, ledger_plot(result), caption(QUESTION, findings))
    with controls:
        choosing.budget_control(working, book.budget)
        asking_and_recording(result, request, actor)

    listing.entries(result, may_write=actor.may_write)
    breakdown.by_team_and_group(book)
    if not choosing.is_example():
        layout.section("Sign for what was published", f"The record verifies. Its seal is {seal}.")
        signing_off.panel(ledger, book, sharing.provenance())
    folds(result, people, actor, [each for each in budgets if each not in working])
    with layout.next_steps():
        navigation.link("release", "Release statistics from this budget", "arrow_forward")
    layout.workings(findings)


def asking_and_recording(result: LedgerResult, request: Request, actor: Actor) -> None:
    book = result.book
    requesting.request_controls(book.budget, request)
    requesting.from_the_claim(book.budget, request)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        requesting.buttons(result, actor)
        plan = navigation.going_to(TIMELINE.route, partial(plan_on_timeline, book))
        is_over = result.has_ended or bool(book.closing)
        st.button("Plan on the timeline", on_click=plan, disabled=is_over)
    requesting.from_the_timeline(book)
    if not actor.may_request:
        st.html(markup.hint("As a reader you can check a spend, but not record it."))
    if choosing.is_example():
        st.html(markup.caution("Made up: what you record here is not kept."))
        st.button("Leave the example", on_click=partial(choosing.show_example, is_wanted=False))


def folds(result: LedgerResult, people: Population, actor: Actor, closed: Sequence[Budget]) -> None:
    book, is_real = result.book, not choosing.is_example()
    if book.events:
        layout.fold("Requests, decisions and refusals", "gavel")(partial(listing.steps, book))

    @layout.fold("The lifetime total, and a limit for these people", "history")
    def _() -> None:
        breakdown.over_a_lifetime(result.lifetime)
        managing.limit(book, people)

    if is_real:
        check = partial(signing_off.checking, choosing.ledger())
        layout.fold(signing_off.CHECKING, "verified")(check)
    if actor.may_write:
        layout.fold(importing.TITLE, "upload")(partial(importing.import_panel, book))
    if actor.may_request and is_real and not book.closing:
        layout.fold(asking.WITH_A_PLAN, "send")(partial(asking.plan_form, book.budget))
    if actor.may_write and is_real:
        layout.fold(ANOTHER, "add")(partial(opening_form, book.budget.terms))
    if actor.may_write and not book.closing:
        layout.fold(managing.CLOSING, "lock")(partial(managing.closing, book))
    if closed:
        layout.fold("Closed budgets", "archive")(partial(choosing.closed_control, closed))


def draw(ledger: Ledger) -> None:
    try:
        seal = ledger.seal()
    except UnverifiedError as error:
        unverified(ledger, error)
        return
    if budgets := ledger.budgets():
        answer(ledger, budgets, seal)
    else:
        empty(may_write=choosing.actor().may_write)


top, body = st.container(), st.container()
with body:
    try:
        draw(choosing.ledger())
    except (AccessError, StorageError) as error:
        unavailable(error)
with top:  # Last, since a budget that the address names may turn out not to exist.
    layout.heading(QUESTION)
