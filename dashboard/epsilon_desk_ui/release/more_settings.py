"""The settings that most releases do without, and saved plans."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import number, quoted
from epsilon_desk.release.drafts import files, from_data
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.tables.reading import Reading
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.framework import markup, notices, state, streamlit_internals
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.release.planning import edit

_PLAN = "plan file"


def more_controls(draft: Draft, reading: Reading) -> None:
    cells, method = st.columns(2, gap="large")
    with cells:
        _about_bounds(draft, reading)
        _about_cells(draft, reading)
    kinds = {each.kind for each in draft.used_groupings}
    wanted = {
        "noise": True,
        "delta": draft.noise == NoiseKind.GAUSSIAN,
        "bounds_share": draft.finds_bounds,
        "interval_share": StatisticKind.MEDIAN in draft.statistics,
        "dates": bool(kinds - {"groups", "bands"}),
        "percent": draft.reads_numbers,
        "similar_groups": "groups" in kinds,
        "similar_people": bool(draft.person),
    }
    with method:
        for name in filter(wanted.__getitem__, wanted):
            control(f"release.{name}")


def saved_plan(draft: Draft, name: str) -> None:
    """With no `name` the plan is not yet whole, and can only be opened."""
    key = state.key(_PLAN)

    def take() -> None:
        if file := state.entered(key):
            streamlit_internals.forget_upload(file.file_id)
            state.remount_widgets()
            state.replace_part(files.from_file(file.getvalue()))
            undo = partial(state.replace_part, draft)
            state.announce(f"Opened the plan {quoted(file.name)}.", state.TOP_OF_PAGE, undo)

    st.html(markup.hint("A plan holds your settings, and no row or figure."))
    if name:
        try:
            content = files.to_file(draft)
            download("Save this plan", lambda: content, f"{name[:60]} plan", "json")
        except InputError as error:
            st.html(markup.caution(str(error)))
    st.file_uploader("Use a saved plan on this file", key=key, on_change=state.action(_PLAN, take))
    notices.show(_PLAN)


def _about_bounds(draft: Draft, reading: Reading) -> None:
    for index, measure in enumerate(draft.measures):
        if not (measure.needs_bounds and measure.column) or measure.bounds_from == "private":
            continue
        st.html(
            markup.paragraph(
                f"If you do not know the bounds of {quoted(measure.column)}", "ed-strong"
            )
        )
        changes = {"bounds_from": "private"} | (
            {"low": 0, "high": None} if measure.bounds_from == "data" else {}
        )
        privately = partial(
            edit, {f"measures.{index}.{name}": each for name, each in changes.items()}
        )
        title = f"Find them privately, for {number(draft.bounds_share)}% of ε"
        st.button(
            markup.label(title), key=f"private-{index}", on_click=state.action("private", privately)
        )
        take = partial(from_data.with_bounds_from_data, draft, index, reading)
        _from_data("bounds", index, from_data.BOUNDS_WARNING, take)


def _about_cells(draft: Draft, reading: Reading) -> None:
    for index, grouping in enumerate(draft.groupings):
        if not grouping.column:
            continue
        st.html(markup.paragraph(f"The {grouping.kind} of {quoted(grouping.column)}", "ed-strong"))
        control(f"release.groupings.{index}.has_others")
        if grouping.kind == "groups":
            take = partial(from_data.with_groups_from_data, draft, index, reading)
            _from_data("groups", index, from_data.GROUPS_WARNING, take)
    if draft.used_groupings or draft.impossible:
        control("release.impossible")


def _from_data(what: str, index: int, warning: str, take: Callable[[], Draft]) -> None:
    where = f"{what}-{index}"
    st.html(markup.caution(warning))
    on_click = state.action(where, lambda: state.replace_part(take()))
    st.button(f"Take the {what} from the file anyway", key=where, on_click=on_click)
    notices.show(where)
