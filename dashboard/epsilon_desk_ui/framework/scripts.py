"""The little that has to run in the browser."""

from collections.abc import Callable

import streamlit as st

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
    source = (script(uses) if uses else "") + script(name)
    component = st.components.v2.component(name, js=source, isolate_styles=False)
    component(key=key or name, data=data, **callbacks)  # type: ignore[arg-type]
