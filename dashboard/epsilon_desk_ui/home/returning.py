"""What an officer finds on coming back: her scenarios, her budgets and what is left to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import AccessError, StorageError, UnverifiedError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import counted, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.events import FiledRequest
from epsilon_desk.ledger.explanation import standing
from epsilon_desk.ledger.model import LedgerResult, as_it_stands
from epsilon_desk.scenarios.next_steps import NextStep
from epsilon_desk.scenarios.own_work import not_hers, own_outcomes
from epsilon_desk.scenarios.saved_scenarios import SavedScenarios
from epsilon_desk.scenarios.to_do import left_to_do
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.framework import layout, markup, navigation, state
from epsilon_desk_ui.ledger import choosing
from epsilon_desk_ui.scenarios import examples, saving
from epsilon_desk_ui.scenarios.summary import summary

# The latest. Their own pages have them all.
_MOST_SHOWN = 4


@dataclass(frozen=True)
class Work:
    saved: SavedScenarios
    budgets: Sequence[LedgerResult]
    is_unverified: bool

    @classmethod
    def found(cls) -> "Work | None":
        """None on a first visit."""
        work = cls(saving.saved().stored, *_budgets())
        has_any = state.scenario().checks or work.saved.scenarios or work.budgets
        return work if has_any or work.is_unverified else None


def draw(work: Work) -> None:
    steps = [*left_to_do(state.scenario(), work.saved), *_about_budgets(work.budgets)]
    if work.is_unverified:
        st.html(
            markup.message("The ledger does not verify, so nothing can be spent.", is_problem=True)
        )
        steps.insert(0, NextStep("ledger", "See what is wrong with the ledger"))
    requests, releases = list(_about_requests(work.budgets)), list(_to_release(work.budgets))
    if requests or releases or steps:
        layout.section("Left to do")
        with st.container(gap="xsmall", key="to-do"):
            for name, request in releases:
                label = f"Make the approved release {quoted(request.asked.details.purpose)}"
                address = {"budget": name, "request": str(request.number)}
                navigation.link("release", markup.label(label), "arrow_forward", **address)
            for index, (name, label) in enumerate(requests):
                choose = partial(choosing.choose_for_real, name)
                navigation.act_and_go("ledger", markup.label(label), choose, f"request-{index}")
            for step in steps:
                navigation.link(step.route, step.label, "arrow_forward")
    if state.scenario().checks:
        _verdicts()
    with st.grid(2, min_column_width=300):
        if work.saved.scenarios:
            with st.container(gap="xsmall"):
                _saved(work.saved)
        if work.budgets:
            with st.container(gap="xsmall"):
                _standings(work.budgets)


def _budgets() -> tuple[list[LedgerResult], bool]:
    """And whether the record fails to verify. The ledger's own page says what else is wrong."""
    try:
        ledger = stores.ledger()
        ledger.seal()
        books = ledger.books(
            list(dict.fromkeys([*ledger.waiting(), *ledger.working()[::-1][:_MOST_SHOWN]]))
        )
    except (AccessError, StorageError) as error:
        return [], isinstance(error, UnverifiedError)
    return [as_it_stands(book, [book], date.today()) for book in books], False


def _about_requests(budgets: Sequence[LedgerResult]) -> Iterator[tuple[str, str]]:
    """Each budget's name, with what this visitor can do there."""
    for book in (each.book for each in budgets):
        actor, name = stores.actor(), book.budget.terms.name
        if actor.may_write and (waiting := len(book.requests_that_are("waiting"))):
            yield name, f"Decide {counted(waiting, 'request')} in {quoted(name)}"
        if ready := sum(not each.asked.plan for each in _theirs_to_carry_out(book)):
            yield name, f"Carry out {counted(ready, 'approved request')} in {quoted(name)}"


def _to_release(budgets: Sequence[LedgerResult]) -> Iterator[tuple[str, FiledRequest]]:
    for book in (each.book for each in budgets):
        planned = [each for each in _theirs_to_carry_out(book) if each.asked.plan]
        yield from ((book.budget.terms.name, each) for each in planned[:_MOST_SHOWN])


def _theirs_to_carry_out(book: Book) -> Iterator[FiledRequest]:
    return filter(stores.actor().may_carry_out, book.requests_that_are("approved"))


def _about_budgets(budgets: Sequence[LedgerResult]) -> Iterator[NextStep]:
    is_due = (
        plan.day <= each.today and not each.book.request_behind(plan.number)
        for each in budgets
        for plan in each.book.open_plans()
    )
    if any(is_due):
        yield NextStep("ledger", "Carry out or void the planned spends that are due")
    if short := sum(standing(each).status in (Status.FAIL, Status.MARGINAL) for each in budgets):
        yield NextStep("ledger", f"Look at {counted(short, 'budget')} in trouble")


def _verdicts() -> None:
    scenario = state.scenario()
    layout.section(f"This scenario: {scenario.name}")
    with st.grid(2, min_column_width=300, border=True):
        for outcome in own_outcomes(scenario):
            check, findings = outcome.check, outcome.findings
            with layout.card():
                answer = markup.verdict(findings.verdict, findings.cautions)
                if not_hers(scenario, [check]).is_draft:
                    answer += markup.hint("This still rests on the example's values.")
                st.html(markup.question(check.question) + answer)
                with st.container(horizontal=True, vertical_alignment="center"):
                    navigation.link(check.route, f"Open the {check.section} page", "arrow_forward")
                    examples.drop_button(check, "Drop")


def _saved(saved: SavedScenarios) -> None:
    layout.section("Your saved scenarios")
    for scenario in reversed(saved.scenarios[-_MOST_SHOWN:]):
        with st.container(horizontal=True, vertical_alignment="center", border=True, wrap=False):
            st.html(summary(scenario))
            load = partial(state.load, scenario, f"Opened {quoted(scenario.name)}.")
            on_click = state.action(state.TOP_OF_PAGE, load)
            st.button("Open", key=f"open:{scenario.name}", on_click=on_click)
    if len(saved.scenarios) > _MOST_SHOWN:
        navigation.link("scenarios", f"See all {len(saved.scenarios)}", "arrow_forward")


def _standings(budgets: Sequence[LedgerResult]) -> None:
    layout.section("Your budgets")
    for each in budgets:
        name, verdict = each.book.budget.terms.name, standing(each)
        with st.container(horizontal=True, vertical_alignment="center", border=True, wrap=False):
            st.html(markup.titled(name, f"{verdict.label}. {verdict.sentence}"))
            choose = navigation.going_to("ledger", partial(choosing.choose_for_real, name))
            st.button("Open", key=f"open budget:{name}", on_click=choose)
