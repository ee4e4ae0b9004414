"""The anatomy that every page shares: question, answer, controls, chart, fixes, method, sharing."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from epsilon_desk.foundation.findings import Findings, Fix
from epsilon_desk.foundation.plot import Plot
from epsilon_desk_ui.framework import markup, notices, state, vega

# A pause once the answer is sent. Without it the browser handles the whole page's updates before
# it paints the chart, which then appears later, not sooner.
_HEAD_START_SECONDS = 0.06


def heading(text: str) -> None:
    st.title(text, anchor=False)
    notices.show(state.TOP_OF_PAGE)


def section(title: str, hint: str = "") -> None:
    st.html(markup.section(title, hint))


def answer(question: str, findings: Findings, plot: Plot | None, above: str = "") -> DeltaGenerator:
    """Draw the top of a page, with any markup `above` its chart. Returns the controls' place."""
    heading(question)
    st.html(markup.verdict(findings.verdict, findings.cautions))
    left, right = st.columns([35, 65], gap="medium")
    with right:
        if above:
            st.html(above)
        results(findings, plot, _HEAD_START_SECONDS)
    return left


def results(findings: Findings, plot: Plot | None, pause: float = 0) -> None:
    """The chart and the highlights, and after a `pause` any fixes."""
    if plot:
        chart(plot)
    st.html(markup.highlights(findings.highlights))
    time.sleep(pause)
    if findings.fixes:
        fix_buttons("What would fix it", findings.fixes)


def next_steps() -> DeltaGenerator:
    """The place for the links that lead on from a page."""
    row = st.container(horizontal=True, vertical_alignment="center", gap="small", key="next")
    row.html(markup.paragraph("Next", "ed-strong"), width="content")
    return row


def card() -> DeltaGenerator:
    """A cell of a grid, with its last element at the bottom."""
    return st.container(gap="xsmall", height="stretch", vertical_alignment="distribute")


def chart(plot: Plot) -> None:
    st.vega_lite_chart(vega.spec(plot), height=plot.height, alt=plot.description)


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


def workings(findings: Findings) -> None:
    @fold("How this was worked out", "calculate")
    def _() -> None:
        st.html(markup.workings(findings))


def fix_buttons(title: str, fixes: Sequence[Fix]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(markup.paragraph(title, "ed-strong"), width="content")
        for index, fix in enumerate(fixes):
            apply = state.action(state.TOP_OF_PAGE, partial(state.replace_part, fix.inputs))
            # Keyed by kind and place, so that a slider's move relabels the button in place.
            key = f"{title}-{type(fix.inputs).__name__}-{index}"
            st.button(markup.label(fix.label), key=key, on_click=apply, wrap=True)
