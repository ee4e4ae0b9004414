"""Who is asking or deciding, where nobody has signed in."""

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.services.actor import NAME, Actor
from epsilon_desk_ui.framework import markup, state

_LAST = state.Memory("typed name", "")


def box(actor: Actor, form: str) -> None:
    if not actor.account:
        st.text_input(NAME.label, _LAST.get(), key=f"{form}:author", autocomplete="name")
        st.html(markup.help_line(NAME.help))


def named(actor: Actor, form: str, terms: Terms) -> Actor:
    """Only a form that shows the box uses the name."""
    if (typed := state.entered(f"{form}:author")) is None:
        return actor
    if terms.needs_approval and not typed.strip():
        raise InputError("Give your name. This budget records who asks and who decides.")
    _LAST.set(typed)
    return actor.calling_themselves(typed)
