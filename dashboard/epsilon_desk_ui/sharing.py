"""Taking a scenario away: its link, and downloads."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from epsilon_desk.checks.check import Check
from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk_ui import markup, state
from epsilon_desk_ui.access import doors
from epsilon_desk_ui.documents.brief import brief
from epsilon_desk_ui.documents.provenance import Provenance

_ABOUT_LINKS = (
    "The link holds the scenario and its notes, but not your answers for an impact assessment. If "
    "it does not open on a colleague's computer, they can paste it into their own Scenarios page."
)
_MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "html": "text/html",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def share_buttons(check: Check[Any] | None = None) -> None:
    scenario = state.scenario()
    with st.popover("Share link", icon=":material/link:"), st.container(width=420):
        st.code(state.share_link(), language=None)
        st.html(markup.hint(_ABOUT_LINKS))
    # Behind a first click, which commits whatever is still being typed. A button pressed straight
    # from a text box would hand over the scenario as it was before.
    with st.popover("Download", icon=":material/download:"):
        name = scenario.name
        if check:
            build = partial(report_csv, scenario, [check])
            download("This page (CSV)", build, f"{name} {check.section}", "csv")
        brief_download("Decision brief, to print (HTML)")
        download("Full report (CSV)", partial(report_csv, scenario), f"{name} report", "csv")
        download("Scenario file, to open later", partial(files.to_file, scenario), name, "json")


def brief_download(title: str) -> None:
    scenario = state.scenario()
    download(title, partial(brief, scenario, provenance()), f"{scenario.name} brief", "html")


def provenance() -> Provenance:
    return Provenance(state.home_address())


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
        mime=doors.for_this_visitor(kind) if is_private else kind,
        key=f"{title}:{name}",
        on_click="ignore",
        icon=":material/download:",
    )
