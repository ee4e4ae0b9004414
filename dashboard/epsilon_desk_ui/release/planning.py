"""The controls that declare a release."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import number
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.drafts.grouping import EXAMPLE_PERIOD, GroupingDraft
from epsilon_desk.release.drafts.measure import MeasureDraft
from epsilon_desk.release.drafts.proposal import kind_of
from epsilon_desk.release.drafts.refusals import MOST_GROUPINGS, MOST_MEASURES
from epsilon_desk.scenarios.exploring import protection
from epsilon_desk.tables.records import Records
from epsilon_desk_ui.framework import controls, markup, notices, state
from epsilon_desk_ui.framework.controls import control, side_by_side

_WHERE = "planning"


def plan_controls(draft: Draft, records: Records, budget: Budget) -> None:
    names = {name: name for name in records.columns}
    _who_is_protected(draft, names, budget.terms.unit)
    for index, measure in enumerate(draft.measures):
        _measure(index, measure, names, draft.bounds_share)
    for index, grouping in enumerate(draft.groupings):
        _grouping(index, grouping, records)
    _additions(draft)
    if draft.gap:
        options = {"": "No group"} | {each: each for each in _last_labels(draft)}
        _chooser("gap", options, lambda label: edit({"gap": label}))
    control("release.epsilon", hint=what_it_buys(draft.epsilon, draft, budget))


def what_it_buys(epsilon: float, draft: Draft, budget: Budget) -> str:
    delta = draft.delta_in(budget)
    return protection.from_one_spend(state.scenario(), epsilon, delta, budget.terms.unit)


def edit(changes: Mapping[str, object]) -> None:
    state.replace_part(state.draft(Draft).edited(changes))


def _last_labels(draft: Draft) -> tuple[str, ...]:
    with suppress(InputError, IndexError):  # The verdict names it.
        return draft.used_groupings[-1].grouping().labels
    return ()


def _who_is_protected(draft: Draft, names: Mapping[str, str], unit: str) -> None:
    left, right = st.columns(2)
    with left:
        people = {"": f"Each row is one {unit}"} | {name: f"Each {name}" for name in names}
        _chooser("person", people, lambda name: edit({"person": name}))
    with right:
        if draft.person:
            control("release.cap")
        else:
            advice = f"If one {unit} can have several rows, choose the column that identifies them."
            st.html(markup.paragraph(advice, "ed-hint ed-beside"))


def _measure(index: int, measure: MeasureDraft, names: Mapping[str, str], share: float) -> None:
    path = f"measures.{index}"

    def choose(name: str) -> None:
        if index and not name:
            _remove("measures", index)
            return
        # What was taken from one column of the data says nothing about another.
        kept = {"statistics", "bins"} if measure.bounds_from == "data" else measure.fields().keys()
        edit({path: measure.model_dump(include=set(kept)) | {"column": name}})

    left, right = st.columns(2)
    with left:
        control(f"release.{path}.statistics", title="Also release" if index else "")
    if measure.needs_column or index:
        with right:
            _chooser(f"{path}.column", {"": "None" if index else "Choose…", **names}, choose)
    if measure.needs_bounds and measure.bounds_from == "private":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(markup.hint(f"Its bounds will be found privately, for {number(share)}% of ε."))
            typed = partial(edit, {f"{path}.bounds_from": "declared"})
            _small_button("Type them instead", f"{path}:typed", typed, "edit")
    elif measure.needs_bounds:
        side_by_side(f"release.{path}.low", f"release.{path}.high")
        st.html(
            markup.help_line("From what you know, not from the file. Narrower is more accurate.")
        )
    if measure.needs_bins:
        control(f"release.{path}.bins")


def _grouping(index: int, grouping: GroupingDraft, records: Records) -> None:
    path = f"groupings.{index}"

    def choose(name: str) -> None:
        if not name and len(state.draft(Draft).groupings) > 1:
            _remove("groupings", index)
            return
        kept = {} if grouping.is_from_data else grouping.model_dump()
        edit({path: kept | {"column": name, "kind": kind_of(records, name) if name else "groups"}})

    left, right = st.columns(2)
    with left:
        options = {"": "Nothing more" if index else "No groups"} | {
            name: name for name in records.columns
        }
        _chooser(f"{path}.column", options, choose, "Then by" if index else "")
    if not grouping.column:
        return
    with right:
        control(f"release.{path}.kind")
    if grouping.kind in EXAMPLE_PERIOD:
        for column, (name, title) in zip(
            st.columns(2), (("first", "First"), ("last", "Last")), strict=True
        ):
            with column:
                example = EXAMPLE_PERIOD[grouping.kind]
                control(
                    f"release.{path}.{name}", title=f"{title} {grouping.kind[:-1]}, as in {example}"
                )
        if state.draft(Draft).rehearsed_on:  # Most likely on last year's file.
            _small_button("A year later", path, partial(_a_year_later, index), "arrow_forward")
    else:
        control(f"release.{path}.{grouping.kind}")


def _additions(draft: Draft) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if draft.used_groupings:
            controls.widget("release.with_totals", "With totals")
        if len(draft.used_groupings) == len(draft.groupings) < MOST_GROUPINGS:
            more = partial(_append, "groupings", GroupingDraft())
            _small_button("Group further", "grouping", more, "add")
        if all(each.column for each in draft.measures) and len(draft.measures) < MOST_MEASURES:
            more = partial(_append, "measures", MeasureDraft())
            _small_button("Another column", "measure", more, "add")
        if draft.may_have_gaps and not draft.gap and len(labels := _last_labels(draft)) > 1:
            # Pay gaps are by custom against men.
            men = (each for each in labels if each.lower() in ("men", "male", "man", "m"))
            _small_button("Gaps", "gap", partial(edit, {"gap": next(men, labels[0])}), "add")


def _small_button(title: str, name: str, act: Callable[[], None], icon: str) -> None:
    on_click, key = state.action(_WHERE, act), state.key(f"{_WHERE}:{name}")
    st.button(title, key=key, on_click=on_click, icon=f":material/{icon}:", type="tertiary")


def _append(name: str, row: object) -> None:
    edit({name: [*getattr(state.draft(Draft), name), row]})
    state.remount_widgets()


def _a_year_later(index: int) -> None:
    edit({f"groupings.{index}": state.draft(Draft).groupings[index].a_year_later()})
    state.remount_widgets()


def _remove(name: str, index: int) -> None:
    edit({name: [each for at, each in enumerate(getattr(state.draft(Draft), name)) if at != index]})
    state.remount_widgets()


def _chooser(
    within: str, options: Mapping[str, str], choose: Callable[[str], None], title: str = ""
) -> None:
    draft, path = state.draft(Draft), f"release.{within}"
    chosen = draft.value_at(within)
    # Another sheet may lack a column that was chosen. The verdict then says so.
    offered = {**options, chosen: options.get(chosen, chosen)}
    controls.list_chooser(path, title or draft.field_at(within).label, offered, chosen, choose)
    if state.notice(path):
        notices.show(path)
