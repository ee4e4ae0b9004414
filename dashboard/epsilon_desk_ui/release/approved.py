"""Arriving from an approved request, whose plan and budget then need no typing."""

from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.events import FiledRequest
from epsilon_desk.release import wording
from epsilon_desk.release.approval import draft_in, lapse_of, plan_in
from epsilon_desk.release.preview import Preview
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.framework import markup, state
from epsilon_desk_ui.release import paying, showing, source

_PARAMETER = "request"
_FOLLOWED = state.Memory[tuple[Budget, FiledRequest] | None]("approved request", None)


def follow_the_address() -> None:
    """Once for each arrival, so that she can go on to answer questions about the file."""
    if not (number := state.from_address(_PARAMETER)):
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
    """Returns whether there is a request to release."""
    if not (followed := _FOLLOWED.get()):
        return False
    budget, request = followed
    title = wording.title(plan_in(request.asked.plan, budget))
    about = f"{quoted(request.asked.details.purpose)}. {title}. Choose the file to release it from."
    st.html(markup.verdict(Verdict(Status.UNKNOWN, f"Request {request.number} is approved", about)))
    return True


def if_changed(preview: Preview | None) -> None:
    if not (followed := _FOLLOWED.get()) or not preview or preview.approved:
        return
    budget, request = followed
    with st.container(horizontal=True, vertical_alignment="center"):
        if lapse := lapse_of(stores.ledger().book(budget), request.number):
            st.html(markup.caution(lapse))
        else:
            st.html(markup.caution(f"This is no longer the plan of request {request.number}."))
            st.button("Restore the approved plan", on_click=partial(_FOLLOWED.set, None))


def purpose() -> str:
    followed = _FOLLOWED.get()
    return followed[1].asked.details.purpose if followed else ""


def forget() -> None:
    _FOLLOWED.set(None)
    state.put_in_address(_PARAMETER, "")


def _found(name: str, number: str) -> tuple[Budget, FiledRequest]:
    ledger = stores.ledger()
    book = ledger.book(ledger.budget(name))
    request = next((each for each in book.requests if str(each.number) == number), None)
    if not request or not request.asked.plan:
        raise InputError(f"This budget has no request {quoted(number)} for a release.")
    if lapse := lapse_of(book, request.number):
        raise InputError(lapse)
    return book.budget, request
