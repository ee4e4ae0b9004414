"""The anatomy that every page shares: question, answer, controls, chart, fixes, method, sharing."""

import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from epsilon_desk.findings import Findings, Fix
from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk.scenarios.views import View
from epsilon_desk_ui import markup, notices, state
from epsilon_desk_ui.access import doors
from epsilon_desk_ui.charts.plot import Plot

# A pause once the answer is sent. Without it the browser handles the whole page's updates before
# it paints the chart, which then appears later, not sooner.
_HEAD_START_SECONDS = 0.06

_ABOUT_LINKS = (
    "The link holds the whole scenario, notes included. If it does not open on a colleague's "
    "computer, they can paste it into the Scenarios page of their own Epsilon Desk."
)


def heading(text: str) -> None:
    st.title(text, anchor=False)
    notices.show(state.TOP_OF_PAGE)


def section(title: str, hint: str = "") -> None:
    st.html(markup.section(title, hint))


def answer(question: str, findings: Findings, plot: Plot | None, above: str = "") -> DeltaGenerator:
    """Draw the top of a view, with any markup `above` its chart. Returns the controls' place."""
    heading(question)
    st.html(markup.verdict(findings.verdict, findings.cautions))
    left, right = st.columns([35, 65], gap="medium")
    with right:
        if above:
            st.html(above)
        if plot:
            chart(plot)
        st.html(markup.highlights(findings.highlights))
        time.sleep(_HEAD_START_SECONDS)
        if findings.fixes:
            fix_buttons("What would fix it", findings.fixes)
    return left


def chart(plot: Plot) -> None:
    st.vega_lite_chart(plot.spec(), height=plot.height, alt=plot.description)


def fold(
    title: str, icon: str = "tune", *, starts_open: bool = False
) -> Callable[[Callable[[], None]], None]:
    """Decorator: draw the function in a fold, and only while it is open, to keep sliders fast."""

    def draw(contents: Callable[[], None]) -> None:
        if starts_open:  # Not by `expanded`, which would snap the fold shut when it changed.
            state.start_with(title, True)
        folded = st.expander(title, key=title, icon=f":material/{icon}:", on_change="rerun")
        if folded.open:
            with folded:
                contents()

    return draw


def closing(view: View[Any], findings: Findings) -> None:
    """Draw the bottom of a view."""
    workings(findings)
    with st.container(horizontal=True):
        share_buttons(view)


def workings(findings: Findings) -> None:
    @fold("How this was worked out", "calculate")
    def _() -> None:
        st.html(markup.workings(findings))


def share_buttons(view: View[Any] | None = None) -> None:
    scenario = state.scenario()
    with st.popover("Share link", icon=":material/link:"), st.container(width=420):
        st.code(state.share_link(), language=None)
        st.html(markup.hint(_ABOUT_LINKS))
    # Behind a first click, which commits whatever is still being typed. A button pressed straight
    # from a text box would hand over the scenario as it was before.
    with st.popover("Download", icon=":material/download:"):
        name = scenario.name
        if view:
            build = partial(report_csv, scenario, [view])
            download("This view (CSV)", build, f"{name} {view.section}", "csv")
        download("Full report (CSV)", partial(report_csv, scenario), f"{name} report", "csv")
        download("Scenario file, to open later", partial(files.to_file, scenario), name, "json")


def download(
    title: str, build: Callable[[], bytes], name: str, extension: str, *, is_private: bool = False
) -> None:
    """`build` runs on the click, outside the session, so it must hold all that it needs.

    A file that `is_private` is served to this visitor alone, even if its address gets out.
    """
    kind = {"csv": "text/csv", "json": "application/json"}[extension]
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


def fix_buttons(title: str, fixes: Sequence[Fix]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(markup.paragraph(title, "ed-strong"), width="content")
        for index, fix in enumerate(fixes):
            apply = state.action(state.TOP_OF_PAGE, partial(state.replace_part, fix.inputs))
            # Keyed by kind and place, so that a slider's move relabels the button in place.
            key = f"{title}-{type(fix.inputs).__name__}-{index}"
            st.button(markup.label(fix.label), key=key, on_click=apply, wrap=True)
