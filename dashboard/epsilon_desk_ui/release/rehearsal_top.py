"""The top of the rehearsal: its verdict, controls, map and fixes."""

from functools import partial

import streamlit as st

from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import number
from epsilon_desk.release import wording
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.rehearsal import explanation
from epsilon_desk.release.rehearsal.candidates import Candidate
from epsilon_desk.release.rehearsal.cell_map import CellMap
from epsilon_desk.release.rehearsal.fixes import MeasuredFix, epsilon_stops
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.release.rehearsal.study import Study, StudyInputs
from epsilon_desk_ui.bundle import ASSETS
from epsilon_desk_ui.documents.cell_map import key_html, map_html
from epsilon_desk_ui.framework import markup, scripts, state
from epsilon_desk_ui.framework.controls import control, side_by_side
from epsilon_desk_ui.framework.escaping import Markup, escape
from epsilon_desk_ui.release import planning

_SLIDER = "release.epsilon"
_ROWS_MAPPED, _MOST_MAPS = 40, 4


def verdict(found: Assessment | None) -> Markup:
    if not found:
        return markup.verdict(Verdict(Status.UNKNOWN, "Rehearsing", "Nothing is spent."))
    return markup.verdict(explanation.verdict(found), explanation.cautions(found))


def controls(asked: StudyInputs) -> None:
    control(
        _SLIDER, hint=planning.what_it_buys(asked.draft.epsilon, asked.draft, asked.book.budget)
    )
    side_by_side("good_enough.within", "good_enough.usable_share")
    for_gaps = ["good_enough.gaps_within"] if asked.draft.gap else []
    side_by_side("good_enough.epsilon_limit", *for_gaps)


def maps(found: Assessment) -> None:
    plan = found.rehearsal.plan
    drawn = (
        map_html(each, wording.title(plan, each.errors.subject), with_errors=True)
        for each in _maps(found)
    )
    others = len(found.rehearsal.tables[_MOST_MAPS:])
    more = markup.hint(f"“Where the error comes from” has the other {others}.") if others else ""
    why = markup.live("why", _why(found))
    st.html(ASSETS / "cell_map.css")
    st.html(markup.joined(drawn) + key_html() + why + more)


def fixes(found: Assessment, offered: list[MeasuredFix], limit: float) -> None:
    with st.container(key="fixes", gap="xsmall"):
        if offered:
            st.html(markup.paragraph("What would help, as measured", "ed-strong"))
        for index, fix in enumerate(offered):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                on_click = state.action(state.TOP_OF_PAGE, partial(_apply, fix.candidate))
                # "question" in a key makes its button ignore the second half of a double click.
                key = state.key(f"question:fix:{index}")
                st.button(markup.label(fix.candidate.label), key=key, on_click=on_click, wrap=True)
                st.html(markup.hint(explanation.effect(fix, found)), width="content")
        if advice := explanation.why_no_fix(found, offered, limit):
            st.html(markup.hint(advice))


def follow_the_slider(study: Study, asked: StudyInputs, found: Assessment) -> None:
    """The frames go with the page: no other request can reach this tab's file."""
    now = asked.draft.epsilon
    stops = sorted({*epsilon_stops(), now})
    known = (study.assessment(each, asked.good) for each in stops)
    frames = [
        ({_SLIDER: each.rehearsal.plan.epsilon}, _frame(each, asked)) for each in known if each
    ]
    data = {
        "fixed": f"{id(study)}{asked.good}",
        "status": explanation.verdict(found).status,
        "at": {_SLIDER: now},
        "stops": {_SLIDER: [(number(each), each) for each in stops]},
        "frames": frames,
    }
    with st.container(key="live-script"):
        scripts.mount("live", data, uses="slider")


def _frame(found: Assessment, asked: StudyInputs) -> dict[str, object]:
    buys = planning.what_it_buys(found.rehearsal.plan.epsilon, asked.draft, asked.book.budget)
    return {
        "status": explanation.verdict(found).status,
        "parts": {"verdict": verdict(found), "why": _why(found), _SLIDER: escape(buys)},
        "shades": "".join(each.shades for each in _maps(found)),
    }


def _why(found: Assessment) -> Markup:
    return markup.hint(explanation.why_not_usable(found))


def _maps(found: Assessment) -> list[CellMap]:
    plan, tables = found.rehearsal.plan, found.rehearsal.tables[:_MOST_MAPS]
    return [CellMap(each, plan, found.good, _ROWS_MAPPED) for each in tables]


def _apply(candidate: Candidate) -> None:
    before = state.draft(Draft)
    planning.edit(candidate.changes)
    state.remount_widgets()
    undo = partial(state.replace_part, before)
    state.announce(f"Done: {candidate.label}.", state.TOP_OF_PAGE, undo)
