"""Is this group large enough to publish?"""

import streamlit as st

from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.scaling.explanation import (
    IN_A_REAL_RELEASE,
    error_text,
    remedy_text,
    status_of,
    typical_error_text,
)
from epsilon_desk.checks.scaling.inputs import Aggregate, Group
from epsilon_desk.checks.scaling.model import GroupError
from epsilon_desk.foundation.wording import number, people
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.framework.row_editor import row_editor

with page.live_answer(SCALING) as live:
    result, inputs = live.outcome.result, live.outcome.result.inputs
    control("scaling.statistic")
    for path in live.view.sliders:
        live.slider(path)
    if inputs.statistic != Aggregate.COUNT:
        control("scaling.upper_bound")


def group_row(group: Group, error: GroupError) -> list[markup.Cell]:
    return [
        group.name,
        markup.Badge(status_of(error.zone), error.zone.value.capitalize()),
        number(group.people),
        typical_error_text(result, error),
        error_text(result, error.within_95),
        remedy_text(result, error),
    ]


has_own_groups = bool(inputs.groups) and not inputs.made_up_rows


@layout.fold("Which of several groups can be published?", "groups", starts_open=has_own_groups)
def _() -> None:
    st.html(
        markup.titled(
            "An example, until you list your own" if inputs.made_up_rows else "Your groups",
            f"A useful figure takes {people(result.smallest_group)}. This advice is about accuracy "
            "only: whether ε is small enough is your decision. "
            f"{IN_A_REAL_RELEASE[inputs.statistic]}",
        )
    )
    if inputs.groups:
        header = ("Group", "Advice", "People", "Typical error", "95% error", "What would fix it")
        rows = map(group_row, inputs.groups, result.groups)
        st.html(markup.table(header, rows, numeric=(2, 3, 4)))
    row_editor("scaling.groups", Group, {"name": 2, "people": 1})


@layout.fold("More settings: lowest value, currency, kind of noise, who is protected")
def _() -> None:
    data, protection = st.columns(2, gap="medium")
    with data:
        if inputs.statistic != Aggregate.COUNT:
            control("scaling.lower_bound")
            control("scaling.unit")
        if inputs.statistic == Aggregate.SUM:
            control("scaling.typical_value")
        control("scaling.rows_per_person")
    with protection:
        control("scaling.noise")
        page.guarantee_controls()


page.closing(live.outcome)
