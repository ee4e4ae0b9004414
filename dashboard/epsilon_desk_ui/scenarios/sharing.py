"""Taking a scenario away: its link, and its files."""

from functools import partial
from typing import Any

import streamlit as st

from epsilon_desk.checks.check import Check
from epsilon_desk.scenarios import files, own_work
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk_ui.access import public_address
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.documents.brief import brief
from epsilon_desk_ui.documents.interactive import interactive_file
from epsilon_desk_ui.documents.provenance import Provenance
from epsilon_desk_ui.framework import markup, state
from epsilon_desk_ui.scenarios import address

_ABOUT_LINKS = (
    "The link holds the scenario and its notes, but not your answers for an impact assessment."
)
_ONLY_HERE = (
    "This link opens only on this computer. Send the file below instead. A colleague who has "
    "Epsilon Desk can also paste the link under “Sign and share”."
)
_ABOUT_THE_FILE = "Its sliders work in any browser, offline. It takes a few seconds to make."


def share_buttons(check: Check[Any] | None = None) -> None:
    scenario = state.scenario()
    with st.popover("Share link", icon=":material/link:"), st.container(width=420):
        st.code(address.share_link(), language=None)
        st.html(markup.help_line(_ABOUT_LINKS))
        if public_address.is_this_computers(address.home()):
            st.html(markup.caution(_ONLY_HERE))
        build = partial(interactive_file, scenario, provenance(), check)
        download("A file to explore (HTML)", build, f"{scenario.name} interactive", "html")
        st.html(markup.help_line(_ABOUT_THE_FILE))
    # Behind a first click, which commits whatever is still being typed. A button pressed straight
    # from a text box would hand over the scenario as it was before.
    with st.popover("Download", icon=":material/download:"):
        name = scenario.name
        if check:
            build = partial(report_csv, scenario, [check])
            download("This page (CSV)", build, f"{name} {check.section}", "csv")
        brief_download("Decision brief, to print (HTML)", check)
        download("Full report (CSV)", partial(report_csv, scenario), f"{name} report", "csv")
        download("Scenario file, to open later", partial(files.to_file, scenario), name, "json")


def brief_download(title: str, on: Check[Any] | None = None) -> None:
    """With no question of her own yet, it is a draft about the page that she is `on`."""
    scenario = state.scenario()
    if not scenario.checks:
        scenario = own_work.joined(scenario, on)
    download(title, partial(brief, scenario, provenance()), f"{scenario.name} brief", "html")


def provenance() -> Provenance:
    return Provenance(address.home())
