"""A release whose request waits for a decision. The page goes on by itself once there is one."""

from urllib.parse import urlencode

import streamlit as st

from epsilon_desk.foundation.errors import AccessError, StorageError
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.events import FiledRequest
from epsilon_desk_ui.access import public_address
from epsilon_desk_ui.framework import markup, navigation, notices, state
from epsilon_desk_ui.release import source
from epsilon_desk_ui.scenarios import address

PARAMETER = "request"
_SECONDS_BETWEEN_LOOKS = 3


def begin(budget_name: str, request: FiledRequest) -> None:
    """The address names the request, so that a reload or a bookmark finds its plan again."""
    state.put_in_address("budget", budget_name)
    state.put_in_address(PARAMETER, str(request.number))
    state.remount_widgets()


def for_a_decision(budget: Budget, request: FiledRequest) -> None:
    name, home = budget.terms.name, address.home()
    with st.container(horizontal=True, vertical_alignment="center"):
        if public_address.is_this_computers(home):
            navigation.link("ledger", "They decide it in the ledger", "arrow_forward", budget=name)
        else:
            st.html(markup.paragraph("Send them this link:"), width="content")
            st.code(f"{home}ledger?{urlencode({'budget': name})}", language=None, width="content")
        notices.scroll_to_top(request.stamp.id)
    _watch(budget, request.number)


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def _watch(budget: Budget, number: int) -> None:
    try:
        is_decided = source.ledger().book(budget).request(number).decision is not None
    except (AccessError, StorageError):
        is_decided = True  # The page says what is wrong.
    if is_decided:
        st.rerun()
