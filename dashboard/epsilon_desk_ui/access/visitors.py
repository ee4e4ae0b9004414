"""The policy of this server, and the visitor whose page is being drawn."""

from functools import cache

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError

from epsilon_desk_ui.access.policy import Policy, Visitor
from epsilon_desk_ui.framework import streamlit_internals


@cache
def policy() -> Policy:
    """From Streamlit's own settings, so that it holds however the server was started."""
    address, hosts = st.get_option("server.address"), st.get_option("server.allowedHosts")
    try:
        secrets = st.secrets.to_dict()
    except StreamlitSecretNotFoundError as error:
        if not streamlit_internals.is_for_want_of_a_file(error):
            return Policy(True, fault="secrets.toml is not valid TOML")
        secrets = {}
    return Policy.of(address, hosts, secrets)


def visitor() -> Visitor:
    return policy().visitor(st.user.to_dict() if policy().has_sign_in else {}, st.context.headers)
