"""The top of a page whose answer follows its sliders."""

import hashlib
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from epsilon_desk.checks.check import Check
from epsilon_desk.foundation.wording import number
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.exploring.sliders import (
    main_sliders,
    slider_title,
    stops_at,
    what_is_fixed,
)
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import layout, markup, scripts, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.live import endpoint
from epsilon_desk_ui.live.frames import View, caption_of


class LiveAnswer:
    def __init__(self, check: Check[Any], pinned: Scenario | None = None) -> None:
        scenario = state.scenario()
        self.view = View(check, scenario, main_sliders(check, scenario), pinned)
        self._frame = self.view.frame()
        self.outcome = self._frame.outcome

    def draw(self) -> tuple[DeltaGenerator, DeltaGenerator]:
        """Returns the place for the controls, and the row of buttons under the chart."""
        findings, parts = self.outcome.findings, self._frame.parts
        controls, right = layout.verdict_and_columns(self.view.check.question, findings)
        with right:
            layout.chart(self._frame.plot, caption_of(self.outcome))
            below = (name for name in ("simulation", "pin", "highlights") if name in parts)
            st.html(markup.joined(markup.live(name, parts[name]) for name in below))
            buttons = st.container(
                horizontal=True, vertical_alignment="center", gap="xsmall", key="fixes"
            )
        with buttons:
            layout.fixes_in_a_row("What would fix it", findings.fixes)
        return controls, buttons

    def slider(self, path: str) -> None:
        title = slider_title(self.view.scenario, path)
        control(path, title=title, hint=self._frame.parts.get(path, ""))

    def follow_the_sliders(self) -> None:
        """Call once all else is drawn: it tells the browser to drop its preview."""
        view, scenario = self.view, self.view.scenario
        pinned = links.to_token(view.pinned) if view.pinned else None
        fixed = what_is_fixed(view.check, scenario, view.sliders).model_dump_json()
        data = {
            "address": endpoint.PATH,
            "request": {
                "route": view.check.route,
                "scenario": links.to_token(scenario),
                "pinned": pinned,
            },
            "fixed": hashlib.sha256(f"{view.check.route}{fixed}{pinned}".encode()).hexdigest(),
            "status": self.outcome.findings.verdict.status,
            "at": {path: scenario.value_at(path) for path in view.sliders},
            "stops": {
                path: [(number(stop), stop) for stop in stops_at(scenario, path)]
                for path in view.sliders
            },
        }
        with st.container(key="live-script"):
            scripts.mount("live", data, uses="slider")
