"""Shows which values are still the example's, and lets the officer make them hers."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from epsilon_desk.checks.check import Check
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.wording import listed
from epsilon_desk.scenarios import own_work
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import markup, notices, state

_WHERE = "examples"


def to_confirm(checks: Sequence[Check[Any]]) -> None:
    """Every value is spelt out, since some are in folds or on other pages."""
    scenario = state.scenario()
    rest = own_work.not_hers(own_work.without_made_up_rows(scenario, checks), checks)
    rows = [name for check in checks if (name := scenario.part(check.inputs_type).made_up_rows)]
    if not rest.values and not rows:
        notices.show(_WHERE)
        return
    about_rows = f"The made-up {listed(rows)} go as soon as you set or confirm a value."

    def confirm() -> None:
        mine = own_work.confirmed(state.scenario(), checks)
        state.revise(mine, "Confirmed as your own values.", _WHERE)

    with st.container(horizontal=True, vertical_alignment="center", key=_WHERE):
        st.html(
            markup.values("Still the example's", rest.values)
            + ("" if rest.values else markup.hint(about_rows))
            + markup.example_tags(_example_paths(scenario))
        )
        on_click = state.action(_WHERE, confirm)
        st.button("Confirm as mine", on_click=on_click, icon=":material/check:")


def drop_button(check: Check[Any], label: str) -> None:
    def drop() -> None:
        said = f"The {check.section} is no longer in this scenario. Its values are kept."
        state.revise(own_work.dropped(state.scenario(), check), said)

    on_click = state.action(state.TOP_OF_PAGE, drop)
    key = f"drop-{check.route}"
    st.button(label, key=key, on_click=on_click, type="tertiary", icon=":material/close:")


def _example_paths(scenario: Scenario) -> list[str]:
    parts = {name: part for name, part in scenario if isinstance(part, Confirmable)}
    spends = enumerate(scenario.timeline.scheduled)
    parts |= {f"timeline.scheduled.{index}": spend for index, spend in spends}
    paths = (
        f"{name}.{each}"
        for name, part in parts.items()
        for each in part.unconfirmed
        if part.is_example(each)
    )
    # The list itself has a box of its own, whose tag must not spread to its rows.
    return [
        path.replace("timeline.scheduled", "timeline.words") if path.endswith("scheduled") else path
        for path in paths
    ]
