"""The controls that declare a release."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release import from_data
from epsilon_desk.release.draft import Draft
from epsilon_desk.scenarios.exploring import protection
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.records import Records
from epsilon_desk_ui.framework import controls, markup, notices, state
from epsilon_desk_ui.framework.controls import control, side_by_side

# What was taken from one column of the data says nothing about another.
_FORGOTTEN_WITH: Mapping[str, tuple[str, Mapping[str, object]]] = {
    "column": ("bounds_from_data", {"low": 0, "high": None}),
    "by": ("groups_from_data", {"groups": ""}),
}


def plan_controls(draft: Draft, records: Records, budget: Budget) -> None:
    unit = budget.terms.unit
    names = {name: name for name in records.columns}
    left, right = st.columns(2)
    with left:
        people = {"": f"Each row is one {unit}"} | {name: f"Each {name}" for name in names}
        _column_chooser(draft, "person", people)
    with right:
        if draft.person:
            control("release.cap")
        else:
            st.html(
                markup.paragraph(
                    f"If one {unit} can have several rows, choose the column that identifies them.",
                    "ed-hint ed-beside",
                )
            )
    left, right = st.columns(2)
    with left:
        control("release.statistics")
    if draft.needs_column:
        with right:
            _column_chooser(draft, "column", {"": "Choose…"} | names)
    if draft.needs_bounds:
        side_by_side("release.low", "release.high")
        st.html(
            markup.help_line("From what you know, not from the file. Narrower is more accurate.")
        )
    if draft.needs_bins:
        control("release.bins")
    left, right = st.columns([2, 3])
    with left:
        _column_chooser(draft, "by", {"": "No groups"} | names)
    if draft.by:
        with right:
            control("release.groups")
    spend = (draft.epsilon, draft.delta_in(budget), unit)
    control("release.epsilon", hint=protection.from_one_spend(state.scenario(), *spend))


def more_controls(draft: Draft, reading: Reading) -> None:
    noise, from_file = st.columns(2, gap="large")
    with noise:
        control("release.noise")
        if draft.noise == NoiseKind.GAUSSIAN:
            control("release.delta")
        if draft.needs_column:
            control("release.percent")
        if draft.by:
            control("release.similar_groups")
        if draft.person:
            control("release.similar_people")
    with from_file:
        if draft.needs_bounds and draft.column:
            _from_data(
                "bounds",
                from_data.BOUNDS_WARNING,
                partial(from_data.with_bounds_from_data, draft, reading),
            )
        if draft.by:
            _from_data(
                "groups",
                from_data.GROUPS_WARNING,
                partial(from_data.with_groups_from_data, draft, reading),
            )


def _from_data(what: str, warning: str, take: Callable[[], Draft]) -> None:
    st.html(markup.caution(warning))
    on_click = state.action(what, lambda: state.replace_part(take()))
    st.button(f"Take the {what} from the file anyway", on_click=on_click)
    notices.show(what)


def _column_chooser(draft: Draft, field: str, options: Mapping[str, str]) -> None:
    def choose(name: str) -> None:
        flag, cleared = _FORGOTTEN_WITH.get(field, ("", {}))
        forgotten = {**cleared, flag: False} if flag and getattr(draft, flag) else {}
        state.replace_part(state.draft(Draft).edited({field: name, **forgotten}))

    path, chosen = f"release.{field}", getattr(draft, field)
    # Another sheet may lack a column that was chosen. The verdict then says so.
    offered = {**options, chosen: options.get(chosen, chosen)}
    controls.list_chooser(path, Draft.fields()[field].label, offered, chosen, choose)
    if state.notice(path):
        notices.show(path)
