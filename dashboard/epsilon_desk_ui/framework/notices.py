"""Shows what came of the user's last action."""

import streamlit as st

from epsilon_desk_ui.framework import markup, state

# The comment in it makes each notice's script a new element, so that it runs once.
_TO_THE_TOP = "<script>/* {} */ document.querySelector('.stMain').scrollTo(0, 0)</script>"
_INTO_VIEW = (
    "<script>/* {} */ setTimeout(() => document.querySelector('.ed-message')"
    "?.scrollIntoView({{block: 'center'}}), 400)</script>"
)


def show(where: str, *, bring_into_view: bool = False) -> None:
    notice = state.notice(where)
    if notice is None:
        # Holds the place: if later elements moved, the browser would rebuild them.
        st.empty()
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.message(notice.text, is_problem=notice.is_problem))
        if notice.undo:
            st.button("Undo", on_click=state.action(where, notice.undo), icon=":material/undo:")
        if where == state.TOP_OF_PAGE:  # The button that led to it may be far below.
            scroll_to_top(str(id(notice)))
        elif bring_into_view:
            st.html(_INTO_VIEW.format(id(notice)), unsafe_allow_javascript=True, width=1)


def scroll_to_top(occasion: str) -> None:
    """Once for each `occasion`."""
    st.html(_TO_THE_TOP.format(occasion), unsafe_allow_javascript=True, width=1)
