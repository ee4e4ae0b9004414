"""Scenarios side by side."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

import streamlit as st

from epsilon_desk.accounting.composition import METHODS
from epsilon_desk.checks.check import Check
from epsilon_desk.foundation.figures import Basis, Value
from epsilon_desk.foundation.wording import amount, amount_up, is_currency, listed, number, quoted
from epsilon_desk.scenarios.ranking import RULE, Option, Ranking, rank
from epsilon_desk.scenarios.reports import MOST_COMPARED, ComparedLine, compare, comparison_csv
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.documents.board import board_page
from epsilon_desk_ui.framework import layout, markup, notices
from epsilon_desk_ui.scenarios import sharing
from epsilon_desk_ui.scenarios.saving import Saved

WHERE = "comparison"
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
_HOW = (
    "Name this option and save it. Then change what differs on any page, come back, and name and "
    "save the next. Up to four appear here."
)


def comparison(saved: Saved) -> None:
    candidates = {each.name: each for each in saved.stored.scenarios}
    layout.section("Compare options for the board")
    notices.show(WHERE, bring_into_view=True)
    if len(candidates) < 2:
        st.html(markup.paragraph(_HOW))
        return
    names = st.multiselect(
        f"Up to {MOST_COMPARED} saved scenarios",
        list(candidates),
        list(candidates)[-MOST_COMPARED:],
        max_selections=MOST_COMPARED,
    )
    if len(names) < 2:
        st.html(markup.paragraph("Choose at least two."))
        return
    chosen = {name: candidates[name] for name in names}
    ranking = rank(chosen)
    drafts = [quoted(each.name) for each in ranking.options if each.not_hers.is_draft]
    about_drafts = [f"Still resting on the example's values: {listed(drafts)}."] if drafts else []
    st.html(markup.verdict(ranking.verdict, [*ranking.cautions, *about_drafts]))
    offer = partial(download, name="comparison", is_private=not saved.obstacle)
    with st.container(horizontal=True, vertical_alignment="center"):
        page = partial(board_page, chosen, sharing.provenance())
        offer("One page for the board (HTML)", page, extension="html")
        offer("Download the comparison (CSV)", partial(comparison_csv, chosen), extension="csv")
    _verdicts(ranking)
    layout.fold("The figures behind them", "table_rows")(partial(_figures, chosen))


def _verdicts(ranking: Ranking) -> None:
    def badge(option: Option, check: Check[Any]) -> markup.Cell:
        if check not in option.outcomes:
            return "Not asked"
        verdict = option.outcomes[check].findings.verdict
        return markup.Badge(verdict.status, verdict.label)

    options = ranking.options
    rows: list[list[markup.Cell]] = [
        [term, *(each.terms.get(term, "—") for each in options)] for term in ranking.unlike_terms
    ]
    for check in ranking.checks:
        rows.append([check.question, *(badge(each, check) for each in options)])
    if ranking.places:
        rows.append([markup.Noted("Place", RULE), *map(str, ranking.places)])
    differing = [len(set(row[1:])) > 1 for row in rows]
    st.html(markup.table(["Question", *(each.name for each in options)], rows, marked=differing))


def _figures(chosen: dict[str, Scenario]) -> None:
    everything = st.toggle("Show every figure, not only the main differences")
    unused = tuple(
        f"({each})" for each in set(METHODS) - {s.timeline.method for s in chosen.values()}
    )
    for section, lines in groupby(compare(list(chosen.values())), lambda line: line.section):
        shown = [
            line
            for line in lines
            if line.item.rstrip(" 0123456789") not in _NOT_LISTED
            and (everything or (line.differs and not line.item.endswith(unused)))
        ]
        if shown:
            _details(section, list(chosen), shown)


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
