"""The table that a release is made from, and the ledger that pays for it.

A made-up table is charged to a made-up budget, and a real one never is.
"""

from functools import partial

import streamlit as st

from epsilon_desk.release.draft import Draft, Estimates
from epsilon_desk.release.examples import EXAMPLES, Example
from epsilon_desk.release.inspection import USUAL_ANSWERS
from epsilon_desk_ui import markup, state
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.stores import Ledger
from epsilon_desk_ui.uploads import Slot

SLOT = Slot("release", USUAL_ANSWERS)
_MADE_UP_LEDGER = state.Memory[Ledger | None]("made-up ledger", None)


def is_made_up() -> bool:
    return _MADE_UP_LEDGER.get() is not None


def ledger() -> Ledger:
    return _MADE_UP_LEDGER.get() or stores.ledger()


def forget() -> None:
    SLOT.empty()
    _MADE_UP_LEDGER.set(None)
    _start_from(Draft(), Estimates())


def choice_of_source() -> None:
    own, made_up = st.columns([3, 2], gap="large")
    with own:
        SLOT.picker("Your own table, with a heading over each column")
    with made_up:
        st.html(
            markup.titled(
                "Or try it first", "Invented people and an invented budget. Nothing is kept."
            )
        )
        for example in EXAMPLES.values():
            on_click = state.action(state.TOP_OF_PAGE, partial(_try, example))
            st.button(example.title, on_click=on_click, icon=":material/science:")


def _try(example: Example) -> None:
    SLOT.put(example.title, example.contents())
    _MADE_UP_LEDGER.set(stores.practice_ledger())
    _start_from(example.draft, example.estimates)


def _start_from(draft: Draft, estimates: Estimates) -> None:
    state.replace_part(draft)
    state.replace_part(estimates)
    state.remount_widgets()
