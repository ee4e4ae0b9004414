"""The little that has to run in the browser."""

from collections.abc import Callable
from functools import cache

import streamlit as st
from pydantic_core import to_json

from epsilon_desk_ui.bundle import script


def mount(
    name: str,
    data: object = None,
    *,
    key: str = "",
    uses: str = "",
    **callbacks: Callable[[], None],
) -> None:
    """Run `assets/<name>.js` after the script that it `uses`, and again when `data` changes."""
    component = st.components.v2.component(name, js=_source(name, uses), isolate_styles=False)
    # As text, since Streamlit would encode it twice, and slowly.
    component(key=key or name, data=to_json(data).decode(), **callbacks)  # type: ignore[arg-type]


@cache
def _source(name: str, uses: str) -> str:
    own = script(name).replace("export default function ", "function mounted")
    call = "export default (given) => mounted({ ...given, data: JSON.parse(given.data) });"
    return f"{script(uses) if uses else ''}{own}{call}"
