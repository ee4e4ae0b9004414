"""A button that hands over a file."""

import re
from collections.abc import Callable

import streamlit as st

from epsilon_desk_ui.access.middleware import for_this_visitor

_MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "zip": "application/zip",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def download(
    title: str, build: Callable[[], bytes], name: str, extension: str, *, is_private: bool = False
) -> None:
    """`build` runs on the click, outside the session, so it must hold all that it needs.

    A file that `is_private` is served to this visitor alone, even if its address gets out.
    """
    kind = _MEDIA_TYPES[extension]
    stem = "-".join(re.findall(r"\w+", name.lower())) or "scenario"
    st.download_button(
        title,
        build,
        file_name=f"{stem}.{extension}",
        mime=for_this_visitor(kind) if is_private else kind,
        key=f"{title}:{name}",
        on_click="ignore",
        icon=":material/download:",
    )
