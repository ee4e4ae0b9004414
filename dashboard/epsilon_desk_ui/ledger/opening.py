"""The form that opens a budget."""

from collections.abc import Mapping
from datetime import date, timedelta

import streamlit as st

from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.terms import LAST_DAY, Terms
from epsilon_desk.scenarios.to_ledger import planned_terms
from epsilon_desk.services.ledger import open_budget
from epsilon_desk_ui.framework import markup, notices, state
from epsilon_desk_ui.framework.forms import Form
from epsilon_desk_ui.ledger import choosing

ANOTHER = "Open another budget"
_WHERE = "opening"
_MORE = "More terms: δ, how spends add up, groups of people"
_ABOUT_GROUPS = (
    "Optional; one on each line, such as regions. Each person must stay in exactly one. Spends on "
    "different groups then do not add up."
)


def opening_form(previous: Terms | None = None) -> None:
    """After a `previous` budget, it starts as that one's next period."""
    key = state.key(_WHERE)
    form = Form(key, Terms, _starting_values(previous))

    def send() -> None:
        lines = state.entered(f"{key}:groups").splitlines()
        terms = form.read(groups=[line for line in lines if line.strip()])
        open_budget(choosing.ledger(), choosing.actor(), terms, state.request_id())
        carried = state.draft(Request)
        choosing.choose(terms.name)
        if not previous:  # A spend that she brought along waited for this budget.
            state.replace_part(carried)
        state.set_fold(ANOTHER, is_open=False)
        state.announce(f"Opened {quoted(terms.name)}.", state.TOP_OF_PAGE)

    with st.form(key, border=previous is None, enter_to_submit=False):
        if previous:
            follows = f"This starts as the next period of {quoted(previous.name)}."
            st.html(markup.paragraph(f"{follows} For other people, change “Whose privacy”."))
        elif planned_terms(state.scenario(), date.today()):
            st.html(markup.paragraph("This starts from the plan on your timeline."))
        form.row("name", "epsilon", "population")
        form.row("unit", "starts_on", "ends_on")
        form.row("needs_approval")
        groups = "\n".join(previous.groups) if previous else ""
        # Open if it holds anything that was carried over, since terms cannot be changed later.
        is_open = bool(groups) or not _is_usual(form.start)
        with st.expander(_MORE, icon=":material/tune:", expanded=is_open):
            form.row("delta", "rule", "delta_set_aside")
            st.text_area("Groups of people", groups, key=f"{key}:groups", height=68)
            st.html(markup.help_line(_ABOUT_GROUPS))
        notices.show(_WHERE)
        with st.container(horizontal=True, vertical_alignment="center"):
            on_click = state.action(_WHERE, send)
            st.form_submit_button("Open the budget", type="primary", on_click=on_click)
            st.html(markup.hint("None of this can be changed or deleted afterwards."))


def _is_usual(start: Mapping[str, object]) -> bool:
    return all(start[name] == Terms.model_fields[name].default for name in ("delta", "rule"))


def _starting_values(previous: Terms | None) -> dict[str, object]:
    start = date.today().replace(month=1, day=1)
    if previous and previous.ends_on:
        start = min(previous.ends_on + timedelta(days=1), LAST_DAY)
    # By way of the first of the month, which every year has.
    end = start.replace(year=start.year + 1, day=1) + timedelta(days=start.day - 2)
    values = (previous or Terms(name="-", epsilon=1)).model_dump(exclude={"groups"})
    values |= {"name": "", "starts_on": start, "ends_on": min(end, LAST_DAY)}
    return (
        values
        if previous
        else values | {"epsilon": None} | planned_terms(state.scenario(), date.today())
    )
