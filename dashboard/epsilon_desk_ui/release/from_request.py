"""The request that the address names, whose plan and budget then need no typing."""

from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.events import FiledRequest
from epsilon_desk.release.approval import draft_in, lapse_of
from epsilon_desk.release.preview import Preview
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.framework import markup, state
from epsilon_desk_ui.release import paying, showing, source, waiting

_FOLLOWED = state.Memory[tuple[Budget, FiledRequest] | None]("followed request", None)


def follow_the_address() -> None:
    """Once for each arrival, so that she can go on to answer questions about the file."""
    if not (number := state.from_address(waiting.PARAMETER)):
        _FOLLOWED.set(None)
        return
    name, followed = state.from_address("budget") or "", _FOLLOWED.get()
    if followed and (followed[0].terms.name, str(followed[1].number)) == (name, number):
        return
    try:
        budget, request = _found(name, number)
    except InputError as error:
        forget()
        state.complain(str(error))
        return
    showing.show(None)
    source.use_plan(draft_in(request.asked.plan))
    paying.choose(budget)
    _FOLLOWED.set((budget, request))


def invitation() -> bool:
    """Before a file is chosen. Returns whether there is a request to show."""
    if not (followed := _FOLLOWED.get()):
        return False
    book, request = _as_it_stands(*followed)
    standing, about = book.standing_of_request(request), quoted(request.asked.details.purpose)
    if standing == "rejected" and request.decision:
        about += f". {request.decision.stamp.author} said: {request.decision.reason.rstrip('.')}"
    sentence = f"{about}. Its plan is kept here: choose the file to go on."
    label = f"Request {request.number} is {standing}"
    st.html(markup.verdict(Verdict(Status.UNKNOWN, label, sentence)))
    if standing == "waiting":
        waiting.for_a_decision(book.budget, request)
    return True


def if_changed(preview: Preview | None) -> None:
    if not (followed := _FOLLOWED.get()) or not preview or preview.approved or preview.waiting:
        return
    book, request = _as_it_stands(*followed)
    standing, number = book.standing_of_request(request), request.number
    with st.container(horizontal=True, vertical_alignment="center"):
        if standing in ("waiting", "approved"):
            changed = f"This is no longer the plan of request {number}, which is {standing}."
            st.html(markup.caution(changed))
            st.button("Restore its plan", on_click=partial(_FOLLOWED.set, None))
        elif standing != "rejected":
            st.html(markup.caution(lapse_of(book, number)))


def purpose() -> str:
    followed = _FOLLOWED.get()
    return followed[1].asked.details.purpose if followed else ""


def forget() -> None:
    _FOLLOWED.set(None)
    state.put_in_address(waiting.PARAMETER, "")


def _as_it_stands(budget: Budget, request: FiledRequest) -> tuple[Book, FiledRequest]:
    """It may have been decided since she arrived."""
    book = stores.ledger().book(budget)
    return book, book.request(request.number)


def _found(name: str, number: str) -> tuple[Budget, FiledRequest]:
    ledger = stores.ledger()
    book = ledger.book(ledger.budget(name))
    request = next((each for each in book.requests if str(each.number) == number), None)
    if not request or not request.asked.plan:
        raise InputError(f"This budget has no request {quoted(number)} for a release.")
    if book.standing_of_request(request) in ("carried out", "withdrawn"):
        raise InputError(lapse_of(book, request.number))
    return book.budget, request
