"""The little that has to run in the browser."""

from collections.abc import Callable
from functools import cache

import streamlit as st

from epsilon_desk_ui.bundle import ASSETS


def mount(name: str, data: object = None, **callbacks: Callable[[], None]) -> None:
    """Run `assets/<name>.js`, and again whenever `data` changes. Its key is its name."""
    component = st.components.v2.component(name, js=_source(name), isolate_styles=False)
    component(key=name, data=data, **callbacks)  # type: ignore[arg-type]


@cache
def _source(name: str) -> str:
    return (ASSETS / f"{name}.js").read_text(encoding="utf-8")
