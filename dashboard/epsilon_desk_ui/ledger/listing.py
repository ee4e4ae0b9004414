"""A budget's entries, and the two things that can be done to one."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import counted, quoted, short_day
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import DAY, REASON, Budget, Entry
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk.ledger.rules import in_full
from epsilon_desk.services.ledger import carry_out, void
from epsilon_desk.sign_off import listings
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.framework import controls, layout, markup, notices, state
from epsilon_desk_ui.ledger import choosing
from epsilon_desk_ui.ledger.requesting import OVER_BUDGET, recorded

_WHERE = "entries"
_ON_A_PAGE = 15
_MOST_PLANS_OFFERED, _MOST_STEPS = 200, 100


def entries(result: LedgerResult, *, may_write: bool) -> None:
    book = result.book
    layout.section("Entries", "Newest first. None is ever edited or deleted: a mistake is voided.")
    if not book.entries:
        st.html(markup.paragraph("None yet. Enter a spend above, then record it."))
        return
    shown = _page_of(book) if len(book.entries) > _ON_A_PAGE else book.entries[::-1]
    header = ("No.", "Date", "Status", "Purpose", "Team", "Charged", "Recorded by")
    st.html(markup.table(header, [_row(book, each) for each in shown], numeric=(5,)))
    with st.container(horizontal=True, gap="xsmall"):
        if may_write:
            _carry_out(result)
            _void(book, shown)
        entries_download(book.budget)
    notices.show(_WHERE)


def entries_download(budget: Budget) -> None:
    """Read on the click, so that it has what colleagues recorded after this page was drawn."""
    build = partial(stores.sealed_entries, choosing.ledger(), budget)
    download("All entries (CSV)", build, f"{budget.terms.name} ledger", "csv", is_private=True)


def steps(book: Book) -> None:
    latest = book.events[: -_MOST_STEPS - 1 : -1]
    found = listings.steps(book, latest)
    st.html(markup.table(list(found.widths), found.rows))
    if len(latest) < len(book.events):
        st.html(
            markup.hint(
                f"The latest {len(latest)} of {len(book.events):,}. The audit file has all."
            )
        )


def _page_of(book: Book) -> Sequence[Entry]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = "Find a purpose, team or entry number"
        words = st.text_input(title, key=state.key("find"), width=320).strip().casefold()
        found: Sequence[Entry] = book.entries[::-1]
        if words:
            found = [
                each
                for each in found
                if words == str(each.number) or words in f"{each.purpose}\n{each.team}".casefold()
            ]
        pages = max(1, math.ceil(len(found) / _ON_A_PAGE))
        page = st.number_input("Page", 1, key=state.key(f"page:{words}"), width=140)
        page = min(page, pages)
        st.html(
            markup.hint(f"Page {page:,} of {pages:,}: {counted(len(found), 'entry', 'entries')}")
        )
    return found[(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE]


def _row(book: Book, entry: Entry) -> list[markup.Cell]:
    standing, closer = book.standing_of(entry), book.closed_by.get(entry.number)
    status: markup.Cell = "Released" if entry.is_release else standing.capitalize()
    if closer:
        status = f"{standing.capitalize()} by no. {closer.number}"
    elif entry.is_over_budget:
        status = markup.Badge(Status.FAIL, "Spent over budget")
    elif entry.closes and not entry.is_release:
        status = f"{'Voids' if entry.kind == 'void' else 'Spent, as planned in'} no. {entry.closes}"
    purpose: markup.Cell = entry.purpose
    charged: markup.Cell = ""
    if cost := entry.cost:
        whose = f"Only {entry.group}. " if entry.group else ""
        charged = book.budget.rule.written(cost.charge.loss)
        # A bare ε under addition says no more than its charge.
        purpose = markup.Noted(
            entry.purpose, whose + (cost.description if cost.description != charged else "")
        )
        delta = f"δ = {in_full(cost.charge.delta)}" if cost.charge.delta else ""
        charged = markup.Noted(charged, "not counted" if closer else delta)
    day = short_day(entry.day).replace(" ", "\xa0")
    return [str(entry.number), day, status, purpose, entry.team, charged, entry.stamp.author]


def _carry_out(result: LedgerResult) -> None:
    book, key = result.book, state.key("carry out")
    # An approved request has its own button, unless it must be recorded over budget.
    is_tight = not book.taken.on().is_within(book.allowance())
    approved = {each.reservation for each in book.requests if each.asked.plan or not is_tight}
    plans = [each for each in book.open_plans() if each.number not in approved]
    if not plans:
        return

    def close(number: int) -> Entry:
        day, is_over = state.entered(f"{key}:day"), bool(state.entered(f"{key}:over"))
        return carry_out(
            choosing.ledger(),
            choosing.actor(),
            book.budget,
            number,
            day,
            already_happened=is_over,
            request_id=state.request_id(),
        )

    def fields() -> None:
        day = book.budget.terms.nearest_day(result.today)
        controls.input_for(DAY, "It happened on", day, key=f"{key}:day")
        if is_tight:
            st.checkbox(OVER_BUDGET, key=f"{key}:over")

    soonest = sorted(plans, key=lambda each: each.day)[:_MOST_PLANS_OFFERED]
    _closing_form(key, ("Carry out a plan", "Plan", "Record it as spent"), soonest, fields, close)


def _void(book: Book, shown: Sequence[Entry]) -> None:
    key = state.key("void")
    voidable = [e for e in shown if e.cost and not e.is_release and e.number not in book.closed_by]

    def close(number: int) -> Entry:
        ledger, reason = choosing.ledger(), state.entered(f"{key}:reason")
        return void(ledger, choosing.actor(), book.budget, number, reason, state.request_id())

    def fields() -> None:
        st.text_input(REASON.label, key=f"{key}:reason", autocomplete="off")
        only = "Void only what never took place: withdrawing a figure restores no privacy."
        st.html(markup.help_line(f"{REASON.help} {only}"))

    if voidable:
        titles = ("Void an entry", "Entry, from those listed", "Void it")
        _closing_form(key, titles, voidable, fields, close)


def _closing_form(
    key: str,
    titles: tuple[str, str, str],
    candidates: Sequence[Entry],
    draw_fields: Callable[[], None],
    close: Callable[[int], Entry],
) -> None:
    """`titles` are those of the form, its list of `candidates` and its button."""
    form, choice, button = titles
    names = {each.number: f"{each.number}: {quoted(each.purpose, 44)}" for each in candidates}

    def send() -> None:
        if (number := state.entered(f"{key}:number")) is None:
            raise InputError("Choose an entry from the list.")
        recorded(close(number), _WHERE)

    with st.popover(form, key=key), st.form(f"{key}:form", border=False, width=440):
        st.selectbox(choice, list(names), None, names.__getitem__, key=f"{key}:number")
        draw_fields()
        notices.show(form)
        st.form_submit_button(button, type="primary", on_click=state.action(form, send))
