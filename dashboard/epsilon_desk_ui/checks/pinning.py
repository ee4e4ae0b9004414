"""Pinning a position, to set the next one against it."""

from typing import Any

import streamlit as st

from epsilon_desk.checks.check import Check
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.scenarios import own_work
from epsilon_desk.scenarios.exploring.pin import to_compare
from epsilon_desk.scenarios.saved_scenarios import SavedScenarios
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import navigation, state
from epsilon_desk_ui.scenarios import comparison, saving


def pinned(check: Check[Any]) -> Scenario | None:
    return _pin(check).get()


def buttons(check: Check[Any]) -> None:
    def pin() -> None:
        _pin(check).set(own_work.joined(state.scenario(), check))

    def save() -> None:
        now = own_work.joined(state.scenario(), check)
        both = SavedScenarios(to_compare(check, pinned(check) or now, now))
        said = f"Saved {listed([quoted(each.name) for each in both.scenarios])}."
        saving.saved().change(lambda each: each.adopting(both), said)
        state.announce(said, comparison.WHERE, page="scenarios")

    if not pinned(check):
        on_click = state.action(state.TOP_OF_PAGE, pin)
        st.button("Pin this", key="pin", on_click=on_click, icon=":material/keep:", type="tertiary")
        return
    on_click = state.action(state.TOP_OF_PAGE, lambda: _pin(check).set(None))
    st.button("Unpin", key="pin", on_click=on_click, icon=":material/keep_off:", type="tertiary")
    navigation.act_and_go("scenarios", "Save to compare", save, name="compare")


def _pin(check: Check[Any]) -> state.Memory[Scenario | None]:
    return state.Memory(f"pinned on {check.route}", None)
