"""Scenarios side by side."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import streamlit as st

from epsilon_desk.accounting.composition import METHODS
from epsilon_desk.figures import Basis, Value
from epsilon_desk.phrasing import amount, amount_up, is_currency, number
from epsilon_desk.scenarios.reports import MOST_COMPARED, ComparedLine, compare, comparison_csv
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.views import VIEWS
from epsilon_desk_ui import layout, markup, state
from epsilon_desk_ui.saving import Saved

# Shown in the table of verdicts, or of use only in a report.
_NOT_LISTED = (
    "name",
    "verdict",
    "answer",
    "assumption",
    "source",
    "question",
    "Epsilon Desk version",
)


def comparison(saved: Saved) -> None:
    candidates = saved.shelf.beside(state.scenario())
    layout.section("Compare")
    if len(candidates) < 2:
        st.html(markup.paragraph("Save a scenario, change something, and both appear here."))
        return
    names = st.multiselect(
        f"Up to {MOST_COMPARED} scenarios",
        list(candidates),
        list(candidates)[-MOST_COMPARED:],
        max_selections=MOST_COMPARED,
    )
    if len(names) < 2:
        st.html(markup.paragraph("Choose at least two."))
        return
    chosen = {name: candidates[name] for name in names}
    _verdicts(chosen)
    everything = st.toggle("Show every figure, not only the main differences")
    unused = tuple(
        f"({each})" for each in set(METHODS) - {s.timeline.method for s in chosen.values()}
    )
    for section, lines in groupby(compare(list(chosen.values())), lambda line: line.section):
        listed = [
            line
            for line in lines
            if line.item.rstrip(" 0123456789") not in _NOT_LISTED
            and (everything or (line.differs and not line.item.endswith(unused)))
        ]
        if listed:
            _details(section, names, listed)
    build = partial(comparison_csv, chosen)
    title = "Download the comparison (CSV)"
    layout.download(title, build, "comparison", "csv", is_private=not saved.obstacle)


def _verdicts(chosen: dict[str, Scenario]) -> None:
    if len({(each.guarantee.unit, each.guarantee.delta) for each in chosen.values()}) > 1:
        text = "These differ in who is protected or in δ, so their ε values are not like for like."
        st.html(markup.paragraph(text, "ed-strong"))
    rows: list[list[str | markup.Badge]] = []
    for view in VIEWS:
        verdicts = [view.findings(scenario).verdict for scenario in chosen.values()]
        rows.append([view.question, *(markup.Badge(each.status, each.label) for each in verdicts)])
    differing = [len(set(row[1:])) > 1 for row in rows]
    st.html(markup.table(["Question", *chosen], rows, marked=differing))


def _details(section: str, names: Sequence[str], lines: Sequence[ComparedLine]) -> None:
    rows = (
        [line.item, *(_written(value, line) for value in line.values), line.basis] for line in lines
    )
    differing = [line.differs for line in lines]
    st.html(markup.table([section.capitalize(), *names, "Basis"], rows, marked=differing))


def _written(value: Value, line: ComparedLine) -> str:
    if not isinstance(value, int | float):
        return str(value or "—")
    if line.basis is Basis.COMPUTED and is_currency(line.unit):  # An error: as its own page has it.
        return amount_up(value, line.unit)
    return amount(number(value), line.unit)
