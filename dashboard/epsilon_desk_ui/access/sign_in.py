"""Signing in and out."""

from contextlib import suppress

import streamlit as st

from epsilon_desk.foundation.errors import StorageError
from epsilon_desk_ui.access import stores, visitors
from epsilon_desk_ui.framework import markup

# Streamlit comes back from the provider to the bare front page, which would lose the scenario.
_NOTE_THE_ADDRESS = """<script>
addEventListener("click", event => {
  if (event.target.closest("[class*=st-key-sign-in] button"))
    sessionStorage.setItem("before-sign-in", location.href);
}, true);
</script>"""
_RETURN_TO_IT = """<script>{
  const address = sessionStorage.getItem("before-sign-in");
  sessionStorage.removeItem("before-sign-in");
  if (address) location.replace(address);
}</script>"""


def button(place: str) -> None:
    """Draws nothing unless signing in could help."""
    if visitors.visitor().can_sign_in:
        st.button("Sign in", key=f"sign-in-{place}", on_click=st.login, icon=":material/login:")


def account() -> None:
    """For the foot of the menu."""
    visitor = visitors.visitor()
    if visitor.can_sign_in:
        button("menu")
        st.html(_NOTE_THE_ADDRESS, unsafe_allow_javascript=True)
    elif visitor.account:
        st.html(markup.menu_heading("Signed in") + markup.titled(visitor.name, visitor.role))
        st.button("Sign out", on_click=_sign_out, icon=":material/logout:")
        st.html(_RETURN_TO_IT, unsafe_allow_javascript=True)


def _sign_out() -> None:
    """This tab's sign-in, which may be older than the cookie that the route will end."""
    with suppress(StorageError):  # The route meets the same, and says so.
        stores.sign_out(visitors.Credentials.of_this_tab())
    st.logout()
