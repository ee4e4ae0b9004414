"""What Epsilon Desk is, where to start, and the officer's work so far."""

import streamlit as st

from epsilon_desk_ui.framework import layout, markup, navigation
from epsilon_desk_ui.home import returning, starting

layout.heading("What will privacy cost you?")
with st.container():  # One element either way, so that what follows stays in place.
    if work := returning.Work.found():
        returning.draw(work)
    else:
        st.html(
            markup.lead(
                "Differential privacy protects people by adding noise, and one number, ε, says how "
                "much privacy is lost. See what your choice costs, and sign for what you publish."
            )
        )
starting.questions("Ask another question" if work else "Start with your question")
navigation.link("lesson", "New to this? Guess four answers in a five-minute lesson")
layout.fold("Open a made-up scenario", "science")(starting.examples)


@layout.fold("Glossary", "menu_book")
def _() -> None:
    st.html(markup.all_terms())
