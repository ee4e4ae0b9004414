"""Where a budget has gone: by team, by group of people, and over their lifetime."""

from fractions import Fraction

import streamlit as st

from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.model import share_of_group, shares_by_team
from epsilon_desk.ledger.rules import in_full
from epsilon_desk.ledger.totals import Lifetime, guaranteed
from epsilon_desk.ledger.workings import EXCEEDED_FILTER
from epsilon_desk_ui.framework import layout, markup

_MOST_TEAMS = 30


def by_team_and_group(book: Book) -> None:
    written, groups = book.budget.rule.written, book.budget.terms.groups
    teams = list(shares_by_team(book).items())
    if not any(team or groups for team, _ in teams):
        return
    left, right = st.columns(2, gap="large")
    with left:
        overlap = "Teams that use different groups add up to more than the total." if groups else ""
        layout.section("By team", overlap)
        rows = [
            (team or "No team named", written(share.spent.loss), written(share.planned.loss))
            for team, share in teams[:_MOST_TEAMS]
        ]
        st.html(markup.table(("Team", "Spent", "Planned"), rows, numeric=(1, 2)))
        if len(teams) > _MOST_TEAMS:
            st.html(markup.hint(f"The {_MOST_TEAMS} largest of {len(teams):,}. The CSV has all."))
    if groups:
        with right:
            layout.section("By group of people", "Each includes the entries on everyone.")
            header = ("Group", "Spent", "Planned", "Left")
            st.html(markup.table(header, [_group_row(book, g) for g in groups], numeric=(1, 2, 3)))


def _group_row(book: Book, group: str) -> tuple[str, ...]:
    share, written = share_of_group(book, group), book.budget.rule.written
    left = written(book.left(group).loss, is_left=True)
    return group, written(share.spent.loss), written(share.planned.loss), left


def over_a_lifetime(lifetime: Lifetime) -> None:
    rows, reserved = [], []
    for book, charge in lifetime.counted:
        terms = book.budget.terms
        is_whole = terms.rule == "renyi" and charge.loss
        counts = "All of it, as it is a Rényi filter" if is_whole else "What was spent"
        counts += ". It was exceeded" if book.is_exceeded else ""
        reserved.append(guaranteed(book, with_plans=True).loss - charge.loss)
        figures = charge.loss, charge.delta, reserved[-1]
        rows.append((terms.name, terms.period, counts, *map(in_full, figures)))
    totals = lifetime.total.loss, lifetime.total.delta, sum(reserved, Fraction())
    rows.append(("Lifetime total", "", "", *map(in_full, totals)))
    header = ("Budget", "Period", "What counts", "ε", "δ", "ε reserved as well")
    st.html(markup.table(header, rows, numeric=(3, 4, 5), own=(len(rows) - 1,)))
    if lifetime.left_out:
        names = listed([quoted(each.budget.terms.name) for each in lifetime.left_out])
        st.html(markup.caution(f"Not counted, as their ε protects another unit: {names}."))
    if not lifetime.is_guaranteed:
        st.html(markup.caution(EXCEEDED_FILTER))
