"""Editing one of the scenario's short tables.

Plain widgets, not a data grid: they work by keyboard and screen reader, and a half-typed new
row waits in its form instead of making the scenario invalid.
"""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from epsilon_desk.foundation.fields import Rows
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import title_of
from epsilon_desk_ui.framework import controls, markup, notices, state
from epsilon_desk_ui.framework.forms import Form


def row_editor(path: str, row_type: type[Inputs], widths: Mapping[str, float]) -> None:
    """Edit the rows at `path`. `widths` names the fields to show and their parts of a line."""
    table, count = state.scenario().field_at(path), len(_own_rows(path))
    assert isinstance(table, Rows)
    for index in range(count):
        _existing_row(path, index, row_type, widths)
    if count < table.most:
        _new_row(path, table.noun, row_type, widths)
    else:
        st.html(markup.hint(table.limit_text))
    notices.show(path)


def append_row(path: str, row: object) -> None:
    state.edit(path, [*_own_rows(path), row])
    state.remount_widgets()


def _own_rows(path: str) -> Sequence[Inputs]:
    """The example's are not for editing: they go when she adds one of hers."""
    part, _, name = path.partition(".")
    rows: Sequence[Inputs] = state.scenario().value_at(part).without_made_up_rows().value_at(name)
    return rows


def _existing_row(
    path: str, index: int, row_type: type[Inputs], widths: Mapping[str, float]
) -> None:
    where = f"{path}.{index}"
    with st.container(gap="xsmall"):
        *cells, last = _line(widths)
        for cell, name in zip(cells, widths, strict=True):
            with cell:
                title = title_of(row_type.fields()[name])
                controls.widget(f"{where}.{name}", title, where=where)
        remove = state.action(where, partial(_remove_row, path, index))
        last.button("Remove", key=state.key(where), on_click=remove, width="stretch")
        notices.show(where)


def _new_row(path: str, noun: str, row_type: type[Inputs], widths: Mapping[str, float]) -> None:
    known = {name: row_type.model_fields[name] for name in widths}
    start = {name: "" if info.is_required() else info.default for name, info in known.items()}
    form = Form(state.key(f"{path}.new"), row_type, start)
    with st.form(form.key):
        st.html(markup.paragraph(f"Add a {noun}", "ed-strong"))
        *cells, last = _line(widths)
        for cell, name in zip(cells, widths, strict=True):
            with cell:
                form.box(name)
        add = state.action(path, lambda: append_row(path, form.read()))
        last.form_submit_button("Add", on_click=add, width="stretch")


def _line(widths: Mapping[str, float]) -> list[DeltaGenerator]:
    """A column for each field, and one for the button."""
    button = sum(widths.values()) / 8
    return list(st.columns([*widths.values(), button], vertical_alignment="bottom", gap="xsmall"))


def _remove_row(path: str, index: int) -> None:
    rows = list(state.scenario().value_at(path))
    del rows[index]
    state.load(state.scenario().edited({path: rows}), "Removed.", where=path)
