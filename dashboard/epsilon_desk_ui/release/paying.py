"""Choosing the budget, and the step that spends from it."""

from collections.abc import Sequence
from datetime import date

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.text import ENCODINGS
from epsilon_desk.foundation.wording import number, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.release import wording
from epsilon_desk.release.approval import asking_for, lapse_of
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.preview import UNOPENED, Preview
from epsilon_desk.services.release import open_budget_for, release, request_from_new_budget
from epsilon_desk.services.requests import request
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk_ui.framework import controls, markup, notices, state
from epsilon_desk_ui.framework.forms import Form
from epsilon_desk_ui.ledger import naming
from epsilon_desk_ui.release import looking, showing, source, waiting

_WHERE = "releasing"
_ABOUT_A_NEW_BUDGET = (
    "A release cannot be undone. This budget has no time limit, and if you ask first, every spend "
    "from it will need approval."
)
# No budget's name starts with a space.
_NEW = " new"
# Only she can tell whose budget a file's people are under, so none is chosen for her.
_CHOSEN = state.Memory("budget for this file", "")


def chosen_book(budgets: Sequence[Budget]) -> Book:
    if source.is_made_up():
        return source.ledger().book(budgets[0])
    chosen = [each for each in budgets if each.terms.name == _CHOSEN.get()]
    return source.ledger().book(chosen[0]) if chosen else UNOPENED


def is_unchosen(budgets: Sequence[Budget]) -> bool:
    names = {_NEW, *(each.terms.name for each in budgets)}
    return bool(budgets) and not source.is_made_up() and _CHOSEN.get() not in names


def forget() -> None:
    _CHOSEN.set("")


def choose(budget: Budget) -> None:
    _CHOSEN.set(budget.terms.name)


def budget_control(budgets: Sequence[Budget], book: Book) -> None:
    options = {"": "Choose…"} if is_unchosen(budgets) else {}
    options |= {each.terms.name: each.terms.name for each in reversed(budgets)}
    if not source.is_made_up() and (source.actor().may_write or not budgets):
        options[_NEW] = "A new budget"
    chosen = "" if "" in options else _NEW if book is UNOPENED else book.budget.terms.name
    controls.list_chooser("budget", "Charged to", options, chosen, _CHOSEN.set)


def release_button(
    preview: Preview | None, inspected: Inspection | None, cautions: Sequence[str]
) -> None:
    """Behind a first click, which commits whatever is being typed and shows what it came to."""
    key, must_ask = state.key(_WHERE), bool(preview and _must_ask(preview))
    is_ready = (
        preview and inspected and preview.is_affordable and not (must_ask and preview.waiting)
    )
    title = f"Review and {'request' if must_ask else 'release'}"
    popover = st.popover(
        title, icon=":material/lock:", type="primary", key=key, disabled=not is_ready
    )
    if preview and inspected and is_ready:
        with popover, st.form(f"{key}:form", border=False, width=1000, enter_to_submit=False):
            asked, confirmed = st.columns([52, 48], gap="medium")
            with asked:
                _what_is_asked(preview, inspected, cautions)
            with confirmed:
                if must_ask:
                    _request(preview, key)
                else:
                    _confirmation(preview, inspected, key)


def _must_ask(preview: Preview) -> bool:
    return preview.lacks_approval or not source.actor().may_carry_out(preview.approved)


def _details(preview: Preview, key: str) -> Form[Details]:
    purpose = wording.purpose(preview.plan)  # In the key, so that it follows the plan.
    return Form(f"{key}:{purpose}", Details, {"purpose": purpose, "team": ""})


def _request(preview: Preview, key: str) -> None:
    budget, details = preview.book.budget, _details(preview, key)

    def send() -> None:
        about, was_rehearsed = details.read(day=date.today()), "settings" in preview.plan.from_data
        asked = asking_for(state.draft(Draft), budget, about, was_rehearsed=was_rehearsed)
        actor = naming.named(source.actor(), key, budget.terms)
        filed = request(source.ledger(), actor, budget, asked, state.request_id())
        waiting.begin(budget.terms.name, filed)

    details.row("purpose", "team", with_help=False)
    naming.box(source.actor(), key)
    notices.show(_WHERE)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.form_submit_button(
            "Send the request", type="primary", on_click=state.action(_WHERE, send)
        )
        st.html(markup.hint("It holds the plan, and none of your rows. Nothing is spent yet."))


def _confirmation(preview: Preview, inspected: Inspection, key: str) -> None:
    plan, is_new, approved = preview.plan, preview.book is UNOPENED, preview.approved
    details = _details(preview, key)
    start = {
        "name": f"Releases {date.today().year}",
        "epsilon": None,
        "population": UNOPENED.budget.terms.population,
    }
    terms = Form(f"{key}:terms", Terms, start)

    def send() -> None:
        ledger, request_id, today = source.ledger(), state.request_id(), date.today()
        about = (
            approved.asked.details.edited({"day": today}) if approved else details.read(day=today)
        )
        budget = preview.book.budget
        actor = naming.named(source.actor(), key, budget.terms)
        if approved and (lapse := lapse_of(ledger.book(budget), approved.number)):
            raise InputError(lapse)
        if is_new:
            choose(budget := open_budget_for(ledger, actor, terms.read(), plan, about, request_id))
        showing.show(release(ledger, actor, budget, plan, inspected.rows, about, request_id))

    def ask() -> None:
        new = terms.read(needs_approval=True)
        filed = request_from_new_budget(
            source.ledger(),
            naming.named(source.actor(), key, new),
            new,
            state.draft(Draft),
            details.read(day=date.today()),
            state.request_id(),
            was_rehearsed="settings" in plan.from_data,
        )
        waiting.begin(new.name, filed)

    if approved:
        st.html(
            markup.titled(
                approved.asked.details.purpose, f"As approved in request {approved.number}."
            )
        )
    else:
        details.row("purpose", "team", with_help=False)
    if is_new:
        terms.row("name", "epsilon", "population", with_help=False)
    if approved or is_new:
        naming.box(source.actor(), key)
    notices.show(_WHERE)
    with st.container(horizontal=True, vertical_alignment="center"):
        title = f"Spend ε = {number(plan.epsilon)} and release"
        st.form_submit_button(
            title, type="primary", on_click=state.action(_WHERE, send), key=f"{key}:send"
        )
        if is_new:
            st.form_submit_button("Ask for approval first", on_click=state.action(_WHERE, ask))
        own = preview.book.budget.terms
        where = f"From {quoted(own.name, 30)}, for {quoted(own.population, 40)}."
        st.html(markup.hint(_ABOUT_A_NEW_BUDGET if is_new else f"{where} It cannot be undone."))


def _what_is_asked(preview: Preview, inspected: Inspection, cautions: Sequence[str]) -> None:
    plan, book, purpose = preview.plan, preview.book, wording.purpose(preview.plan)
    facts = [*wording.declarations(plan, book.budget.terms.unit)]
    if plan.measured:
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
        + markup.joined(map(markup.caution, cautions))
        + looking.rows_as_understood(inspected)
    )
