"""The requests that wait for a decision, and those that wait to be carried out."""

from collections.abc import Callable, Sequence
from datetime import date

import streamlit as st

from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import counted, quoted, short_day
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.decisions import is_own_approval
from epsilon_desk.ledger.entries import DAY, REASON, Budget
from epsilon_desk.ledger.events import FiledRequest
from epsilon_desk.ledger.review import review
from epsilon_desk.ledger.rules import amounts
from epsilon_desk.release import wording
from epsilon_desk.release.approval import plan_in
from epsilon_desk.services import requests
from epsilon_desk.services.actor import Actor
from epsilon_desk_ui.framework import controls, layout, markup, navigation, notices, state
from epsilon_desk_ui.ledger import choosing, naming
from epsilon_desk_ui.ledger.requesting import recorded

_AT_FIRST = 5
_DAYS_A_REJECTION_SHOWS = 7


def waiting(book: Book, same_people: Sequence[Book]) -> None:
    if not (found := book.requests_that_are("waiting")):
        return
    actor, name = choosing.actor(), quoted(book.budget.terms.name)
    alone = "Each is judged as if it were the only one approved." if found[1:] else ""
    layout.section(f"Waiting for a decision in {name}", alone)
    for request in _some(found, "waiting"):
        verdict = review(book, same_people, request.asked)
        with st.container(border=True):
            about, buttons = st.columns([76, 24], vertical_alignment="center")
            about.html(_described(book, request) + markup.verdict(verdict))
            if actor.may_write:
                with (
                    buttons,
                    st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"),
                ):
                    _decision(book, request, actor, fits=verdict.status is not Status.FAIL)


def approved(book: Book) -> None:
    if not (found := book.requests_that_are("approved")):
        return
    layout.section("Approved, and still to be carried out")
    actor = choosing.actor()
    for request in _some(found, "approved"):
        with st.container(border=True):
            about, button = st.columns([76, 24], vertical_alignment="center")
            about.html(_described(book, request))
            if actor.may_carry_out(request):
                with button, st.container(horizontal=True, horizontal_alignment="right"):
                    _carrying_out(book, request)


def last_rejection(book: Book) -> None:
    """Until the same person asks again. Without sign-in, anyone may be that person."""
    actor = choosing.actor()
    last = next(
        (e for e in reversed(book.requests) if not actor.account or e.stamp.is_by(actor.name)), None
    )
    decision = last.decision if last and not last.reservation and not book.closing else None
    if last and decision and (date.today() - decision.stamp.day).days <= _DAYS_A_REJECTION_SHOWS:
        what = f"Request {last.number}, {quoted(last.asked.details.purpose)},"
        st.html(
            markup.caution(f"{what} was rejected by {decision.stamp.author}: {decision.reason}")
        )


def _some(found: Sequence[FiledRequest], name: str) -> Sequence[FiledRequest]:
    """The oldest, unless she asks for all."""
    title = f"Show all {counted(len(found), 'request')}"
    if len(found) > _AT_FIRST and not st.toggle(title, key=f"all {name}"):
        return found[:_AT_FIRST]
    return found


def _described(book: Book, request: FiledRequest) -> str:
    asked, details = request.asked, request.asked.details
    team = f" for {details.team}" if details.team else ""
    whose = f", on {quoted(asked.group)} only" if asked.group else ""
    price = amounts(asked.cost.alone)
    what = asked.cost.description
    facts = [
        f"{what if what.startswith('ε') else f'{price}. {what}'}{whose}.",
        f"Asked by {request.stamp.author}{team} on {short_day(request.stamp.day)}.",
    ]
    if request.decision:
        facts.append(f"Approved by {request.decision.stamp.author}.")
    html = markup.titled(f"Request {request.number}: {details.purpose}", " ".join(facts))
    if asked.plan:
        plan = plan_in(asked.plan, book.budget)
        about = [
            f"A release. {wording.title(plan)}.",
            *wording.declarations(plan, book.budget.terms.unit),
        ]
        html += markup.hint(" ".join(about))
    return html


def _decision(book: Book, request: FiledRequest, actor: Actor, *, fits: bool) -> None:
    number, budget = request.number, book.budget

    def approve(actor: Actor, _: str) -> None:
        filed = requests.approve(choosing.ledger(), actor, budget, number)
        _decided(
            f"Approved request {number}, and reserved its amount as entry {filed.reservation}."
        )

    def reject(actor: Actor, key: str) -> None:
        requests.reject(choosing.ledger(), actor, budget, number, state.entered(f"{key}:reason"))
        _decided(f"Rejected request {number}.")

    def reason(key: str) -> None:
        st.text_input(REASON.label, key=f"{key}:reason", autocomplete="off")
        st.html(markup.help_line("It stays on the record, where the requester sees it."))

    if actor.account and is_own_approval(book, request, actor.name):
        st.html(markup.hint("Someone else must approve your request."), width="content")
    elif actor.account or not fits:
        on_click = state.action(state.TOP_OF_PAGE, lambda: approve(choosing.actor(), ""))
        key = state.key(f"approve {number}")
        st.button("Approve", key=key, type="primary", on_click=on_click, disabled=not fits)
    else:
        _form(budget, ("Approve", f"Approve request {number}"), number, approve, is_primary=True)
    _form(budget, ("Reject", f"Reject request {number}"), number, reject, reason)


def _carrying_out(book: Book, request: FiledRequest) -> None:
    number, budget = request.number, book.budget
    if request.asked.plan:
        address = {"budget": budget.terms.name, "request": str(number)}
        navigation.link("release", "Make this release", "arrow_forward", **address)
        return

    def carry_out(actor: Actor, key: str) -> None:
        day = DAY.check(state.entered(f"{key}:day"))
        recorded(
            requests.carry_out(choosing.ledger(), actor, budget, number, day, state.request_id())
        )

    def day(key: str) -> None:
        today = budget.terms.nearest_day(date.today())
        controls.input_for(DAY, "It happened on", today, key=f"{key}:day")

    _form(budget, ("Carry out", f"Record request {number} as spent"), number, carry_out, day)


def _form(
    budget: Budget,
    titles: tuple[str, str],
    number: int,
    send: Callable[[Actor, str], None],
    draw_fields: Callable[[str], None] | None = None,
    *,
    is_primary: bool = False,
) -> None:
    """`titles` are those of the form and its button. The functions are given the form's key."""
    where = f"{titles[0]} {number}"
    key = state.key(where)
    popover = st.popover(titles[0], key=key, type="primary" if is_primary else "secondary")
    with popover, st.form(f"{key}:form", border=False, width=400):
        if draw_fields:
            draw_fields(key)
        naming.box(choosing.actor(), key)
        notices.show(where)
        on_click = state.action(
            where, lambda: send(naming.named(choosing.actor(), key, budget.terms), key)
        )
        st.form_submit_button(titles[1], type="primary", on_click=on_click)


def _decided(message: str) -> None:
    state.remount_widgets()
    state.announce(message, state.TOP_OF_PAGE)
