"""What can we publish from this file?"""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import AccessError, StorageError
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release.preview import QUESTION
from epsilon_desk_ui.access import sign_in
from epsilon_desk_ui.framework import layout, markup
from epsilon_desk_ui.release import from_request, paying, rehearsing, showing, source, workbench

_LEAD = (
    "Release a file's counts, sums, means or medians, with noise that protects each person in it. "
    "Nothing is spent until you release. Noisy figures are not for statutory returns."
)


def start(*, with_lead: bool = True) -> None:
    if with_lead:
        st.html(markup.lead(_LEAD))
    source.choice_of_source()


def unavailable(error: AccessError | StorageError) -> None:
    if isinstance(error, AccessError):
        start()
        sign_in.button("release")
        return
    st.html(markup.message(str(error), is_problem=True))
    st.button("Try again", icon=":material/refresh:")
    start()


def answer(budgets: Sequence[Budget]) -> str:
    """Returns the question that it answers."""
    question = QUESTION
    if upload := source.SLOT.get():
        working, may_request = source.ledger().working(), source.actor().may_request
        question = workbench.draw(
            upload, working, paying.chosen_book(working), may_request=may_request
        )
    else:
        rehearsing.leave()
        start(with_lead=not from_request.invitation())
    if budgets:
        layout.fold("Earlier releases", "history")(partial(showing.earlier_releases, budgets))
    return question


top, body, question = st.container(), st.container(), QUESTION
with body:
    try:
        from_request.follow_the_address()
        budgets = source.ledger().budgets()
        if released := showing.current(budgets):
            from_request.forget()
            showing.draw(released)
        else:
            question = answer(budgets)
    except (AccessError, StorageError) as error:
        unavailable(error)
with top:  # Last, since a budget or release that the address names may turn out not to exist.
    layout.heading(question)
