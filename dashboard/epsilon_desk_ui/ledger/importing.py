"""Importing a spreadsheet of spends: a preview first, then one button."""

from datetime import date
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import counted, quoted, rows_text, short_day
from epsilon_desk.ledger.approval import obstacle_in
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import REASON, Entry
from epsilon_desk.ledger.importing import Import, compare
from epsilon_desk.ledger.spend_rows import Spends, read_spends
from epsilon_desk.services.ledger import import_spends
from epsilon_desk.tables.totals import Contents
from epsilon_desk_ui.framework import controls, markup, notices, state
from epsilon_desk_ui.ledger import choosing, naming
from epsilon_desk_ui.ledger.requesting import AFTERWARDS
from epsilon_desk_ui.tables.uploads import Slot, Upload

TITLE = "Import spends from a spreadsheet"
_SLOT = Slot("spends", Contents.ITEMS)
_WHERE = "importing"
_ROWS_SHOWN = 200
_ABOUT = (
    "One spend to a row, with the columns purpose, epsilon and date, and if you like team, delta, "
    "group and status (spent or planned). An export from a ledger works too."
)
_ANSWERS = {"": "Choose…", "correction": "A correction: void the entry", "new": "A new spend"}
_MOST_ASKED = 20
# By row and entry.
_ANSWERED = state.Memory[dict[tuple[int, int], str]]("corrections", {})
# So that a slider elsewhere on the page does not read the file again.
_LAST = state.Memory[tuple[Upload, Book, Spends, Import] | None]("import preview", None)


def import_panel(book: Book) -> None:
    if not (upload := _SLOT.get()):
        st.html(markup.paragraph(_ABOUT))
        _SLOT.picker("A spreadsheet of spends. You will see a preview first.")
        return
    top = st.container()
    try:
        _preview(*_compared(upload, book))
    except InputError as error:
        if upload.is_asking(error):
            st.html(markup.hint("The preview follows once that is settled."))
        else:
            st.html(markup.message(f"{error} {_ABOUT}", is_problem=True))
    with top:  # Last, since reading the spends raises some of the questions.
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(markup.paragraph(upload.summary, "ed-strong"), width="content")
            st.button(
                "Choose another file", on_click=_forget, type="tertiary", icon=":material/close:"
            )
        st.html(markup.hint(" ".join(upload.reading.dialogue.notes)))
        _SLOT.questions(upload)
        if st.toggle("Change how the file is read", key=state.key("misread")):
            _SLOT.declarations(upload)


def _forget() -> None:
    _SLOT.empty()
    _LAST.set(None)
    _ANSWERED.set({})


def _compared(upload: Upload, book: Book) -> tuple[Spends, Import]:
    last = _LAST.get()
    if not last or last[0] is not upload or last[1] is not book:
        spends = read_spends(upload.reading, date.today())
        found = compare(spends, book, author := choosing.actor().name)
        corrections = {
            row: each.entry.number
            for row, each in found.resembling.items()
            if _ANSWERED.get().get((row, each.entry.number)) == "correction"
        }
        found = compare(spends, book, author, corrections) if corrections else found
        _LAST.set(last := (upload, book, spends, found))
    return last[2:]


def _ask_about_corrections(found: Import) -> None:
    def answer(pair: tuple[int, int], chosen: str) -> None:
        _ANSWERED.set(_ANSWERED.get() | {pair: chosen})
        _LAST.set(None)

    pairs = [(row, each.entry.number) for row, each in found.resembling.items()]
    unanswered = [pair for pair in pairs if not _ANSWERED.get().get(pair)]
    for pair in sorted({*pairs} - {*unanswered[_MOST_ASKED:]}):
        text, chosen = found.question_about(pair[0]), _ANSWERED.get().get(pair, "")
        words, box = st.columns([3, 2], vertical_alignment="center")
        words.html(markup.paragraph(text) if chosen else markup.caution(text))
        with box:
            title = f"Row {pair[0]:,} is"
            controls.list_chooser(
                f"correction {pair}", title, _ANSWERS, chosen, partial(answer, pair)
            )
    if unanswered:
        rows = rows_text([row for row, _ in unanswered])
        st.html(markup.hint(f"With no answer for {rows}, both the row and the entry are counted."))


def _preview(spends: Spends, found: Import) -> None:
    if spends.notes:
        st.html(markup.hint(" ".join(spends.notes)))
    if found.problems:
        wrong = f"Correct {counted(len(found.problems), 'row')} in the file, then choose it again."
        st.html(markup.message(f"Nothing can be imported yet. {wrong}", is_problem=True))
        _long_table(
            ("Row", "What is wrong"), [[f"{row:,}", text] for row, text in found.problems.items()]
        )
        return
    st.html(markup.paragraph(found.summary))
    if not found.new:
        return
    _ask_about_corrections(found)
    header = ("Row", "Date", "Status", "Purpose", "Team", "Group", "Cost")
    _long_table(header, [_row(row, entry) for row, entry in found.new.items()])
    fit, key = found.fit, state.key(_WHERE)
    if found.is_over_budget:
        st.html(markup.caution(f"They do not fit the budget. {fit.refusal}"))
        st.checkbox("They have already happened: record them although they do not fit", key=key)
    else:
        taken = fit.rule.written(fit.requested.loss)
        taken += " in place of what they correct" if found.voids else ""
        st.html(markup.paragraph(f"They take {taken}, and leave {fit.left_afterwards}."))
    if obstacle_in(found.book):
        st.html(
            markup.caution("This budget imports only what has already happened, with a reason.")
        )
        st.text_input(AFTERWARDS, key=f"{key}:reason", autocomplete="off")
        naming.box(choosing.actor(), key)
    on_click = state.action(_WHERE, partial(_import, spends, found, key))
    st.button(f"Import {counted(len(found.new), 'row')}", type="primary", on_click=on_click)
    notices.show(_WHERE)


def _long_table(header: tuple[str, ...], rows: list[list[str]]) -> None:
    with st.container(height=340 if len(rows) > 8 else "content", border=False):
        st.html(markup.table(header, rows[:_ROWS_SHOWN]))
    if len(rows) > _ROWS_SHOWN:
        st.html(markup.hint(f"These are the first {_ROWS_SHOWN} of {len(rows):,}."))


def _row(row: int, entry: Entry) -> list[str]:
    status = f"Spent, as planned in no. {entry.closes}" if entry.closes else entry.kind.capitalize()
    cost = entry.cost.description if entry.cost else ""
    return [f"{row:,}", short_day(entry.day), status, entry.purpose, entry.team, entry.group, cost]


def _import(spends: Spends, found: Import, key: str) -> None:
    budget, reason = found.book.budget, state.entered(f"{key}:reason")
    reason = "" if reason is None else REASON.check(reason)
    is_past = bool(state.entered(key) or (reason and not found.is_over_budget))
    corrections = {row: found.resembling[row].entry.number for row in found.voids}
    done = import_spends(
        choosing.ledger(),
        naming.named(choosing.actor(), key, budget.terms),
        budget,
        spends,
        corrections,
        already_happened=is_past,
        reason=reason,
    )
    _forget()
    state.remount_widgets()
    state.set_fold(TITLE, is_open=False)
    added = counted(len(done.new), "entry", "entries")
    voided = f", and voided the {len(done.voids):,} corrected" if done.voids else ""
    state.announce(f"Imported {added} into {quoted(budget.terms.name)}{voided}.", state.TOP_OF_PAGE)
