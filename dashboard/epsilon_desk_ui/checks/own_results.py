"""Taking the frontier's own points from a file: a preview first, then one button."""

from functools import partial

import streamlit as st

from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.frontier.inputs import FrontierInputs
from epsilon_desk.checks.frontier.own_results import OwnResults, with_own_results
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import counted, number
from epsilon_desk.scenarios.own_work import with_own_part
from epsilon_desk_ui.framework import markup, state
from epsilon_desk_ui.tables.uploads import Slot

_SLOT = Slot("own results")


def own_results_upload() -> None:
    if not (upload := _SLOT.get()):
        _SLOT.picker("Or take them from a file with the columns epsilon and accuracy")
        return
    top, found = st.container(), None
    try:
        found = with_own_results(state.scenario().frontier, upload.reading)
        _preview(found)
    except InputError as error:
        if not upload.is_asking(error):
            st.html(markup.message(str(error), is_problem=True))
    with top:
        st.html(markup.titled(upload.summary, " ".join(upload.reading.dialogue.notes)))
        _SLOT.questions(upload)
    with st.container(horizontal=True):
        if found:
            use = state.action(state.TOP_OF_PAGE, partial(_use, found.inputs))
            st.button("Judge by these points", type="primary", on_click=use)
        st.button("Choose another file", on_click=_SLOT.empty)


def _preview(found: OwnResults) -> None:
    inputs = found.inputs
    rows = [(number(each.epsilon), f"{number(each.accuracy)}%") for each in inputs.own_points]
    if (baseline := inputs.own_accuracy_without_privacy) is not None:
        rows.append(("No privacy", f"{number(baseline)}%"))
    st.html(markup.table(("ε", "Accuracy"), rows), width=320)
    if found.were_shares:
        st.html(markup.caution("No accuracy is above 1, so 0.85 is read as 85%."))
    st.html(markup.hint("They replace your results above, and go into the scenario and its link."))


def _use(inputs: FrontierInputs) -> None:
    _SLOT.empty()
    taken = f"Took {counted(len(inputs.own_points), 'point')} from the file."
    state.load(with_own_part(state.scenario(), inputs, FRONTIER), taken)
