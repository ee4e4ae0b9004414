"""Choosing the budget, and the step that spends from it."""

from collections.abc import Sequence
from datetime import date

import streamlit as st

from epsilon_desk.foundation.text import ENCODINGS
from epsilon_desk.foundation.wording import counted, number, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details, Stamp
from epsilon_desk.ledger.terms import LARGEST_EPSILON, Terms
from epsilon_desk.release import wording
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.preview import Preview
from epsilon_desk.services.release import open_budget_for, release
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk_ui.framework import controls, markup, notices, state
from epsilon_desk_ui.framework.forms import Form
from epsilon_desk_ui.ledger import choosing
from epsilon_desk_ui.release import looking, showing, source

_WHERE = "releasing"
_WANTS_NEW = state.Memory("wants a new budget", default=False)
# Stands in for a budget that is yet to be opened, and has room for any release.
_NEW_TERMS = Terms(name="A new budget", epsilon=LARGEST_EPSILON)
UNOPENED = Book.opened(_NEW_TERMS, Stamp(""))


def chosen_book(budgets: Sequence[Budget]) -> Book:
    if source.is_made_up():
        return source.ledger().book(budgets[0])
    if not budgets or _WANTS_NEW.get():
        return UNOPENED
    return source.ledger().book(choosing.chosen_for_real(budgets))


def budget_control(budgets: Sequence[Budget], book: Book) -> None:
    def choose(name: str) -> None:
        _WANTS_NEW.set(not name)
        if name:
            choosing.choose(name)

    names = {each.terms.name: each.terms.name for each in reversed(budgets)}
    options = names if source.is_made_up() else names | {"": "Open a new budget…"}
    chosen = "" if book is UNOPENED else book.budget.terms.name
    controls.list_chooser("budget", "Charged to", options, chosen, choose)


def release_button(
    preview: Preview | None, inspected: Inspection | None, cautions: Sequence[str]
) -> None:
    """Behind a first click, which commits whatever is being typed and shows what it came to."""
    key, is_ready = state.key(_WHERE), bool(preview and inspected and preview.can_be_paid)
    popover = st.popover(
        "Review and release", icon=":material/lock:", type="primary", key=key, disabled=not is_ready
    )
    if preview and inspected and is_ready:
        with popover, st.form(f"{key}:form", border=False, width=660, enter_to_submit=False):
            _what_is_asked(preview, inspected, cautions)
            _confirmation(preview, inspected, key)


def _confirmation(preview: Preview, inspected: Inspection, key: str) -> None:
    plan, is_new = preview.plan, preview.book is UNOPENED
    purpose = wording.purpose(plan)  # In the key, so that it follows the plan.
    details = Form(f"{key}:{purpose}", Details, {"purpose": purpose, "team": ""})
    start = {
        "name": f"Releases {date.today().year}",
        "epsilon": None,
        "population": _NEW_TERMS.population,
    }
    terms = Form(f"{key}:terms", Terms, start)

    def send() -> None:
        ledger, actor, request_id = source.ledger(), source.actor(), state.request_id()
        about, budget = details.read(day=date.today()), preview.book.budget
        if is_new:
            budget = open_budget_for(ledger, actor, terms.read(), plan, about, request_id)
            _WANTS_NEW.set(False)
            choosing.remember(budget.terms.name)
        showing.show(release(ledger, actor, budget, plan, inspected.rows, about, request_id))

    details.row("purpose", "team", with_help=False)
    if is_new:
        terms.row("name", "epsilon", "population")
    notices.show(_WHERE)
    with st.container(horizontal=True, vertical_alignment="center"):
        title = f"Spend ε = {number(plan.epsilon)} and release"
        st.form_submit_button(
            title, type="primary", on_click=state.action(_WHERE, send), key=f"{key}:send"
        )
        where = "a new budget" if is_new else quoted(preview.book.budget.terms.name, 30)
        st.html(markup.hint(f"From {where}. It cannot be undone."))


def _what_is_asked(preview: Preview, inspected: Inspection, cautions: Sequence[str]) -> None:
    plan, book, purpose = preview.plan, preview.book, wording.purpose(preview.plan)
    facts = [*wording.uncovered(plan), wording.protection(plan, book.budget.terms.unit)]
    if plan.by:
        facts.append(
            f"{counted(len(plan.groups), 'group')}: {quoted(' | '.join(plan.groups), 120)}."
        )
    if plan.bounds:
        facts.append(f"Bounds: {number(plan.bounds[0])} to {number(plan.bounds[1])}.")
    if plan.column:
        facts.append(f"You confirm that the file writes numbers as {MARKS[plan.decimal]}.")
    if encoding := inspected.records.guessed_encoding:
        facts.append(f"You confirm that its text is {ENCODINGS.get(encoding, encoding)}.")
    if same := [
        each.number for each in book.entries if each.is_release and each.purpose == purpose
    ]:
        repeat = f"Entry {same[-1]} has this title. “Earlier releases” shows it at no cost."
        cautions = [*cautions, repeat]
    st.html(
        markup.titled(wording.title(plan), " ".join(facts))
        + looking.rows_as_understood(inspected)
        + markup.joined(map(markup.caution, cautions))
    )
