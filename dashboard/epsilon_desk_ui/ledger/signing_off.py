"""The documents that come from the record. Each is read from the database on the click."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.seal import CANNOT_PROVE, Seal, verified_text
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.sign_off.record import Record
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.access.stores import Ledger
from epsilon_desk_ui.documents.audit import audit_file
from epsilon_desk_ui.documents.provenance import Provenance
from epsilon_desk_ui.documents.record import record_brief
from epsilon_desk_ui.framework import controls, markup, notices, state

CHECKING = "Check the record against an earlier seal"
_WHOLE, _MOST_OFFERED = "", 200
# By budget.
_CHOSEN = state.Memory[dict[str, str]]("release to sign for", {})
_Write = Callable[[Scenario, Provenance, Record], bytes]


def panel(ledger: Ledger, book: Book, provenance: Provenance) -> None:
    budget, key = book.budget, book.budget.stamp.id
    made = [each for each in reversed(book.entries) if each.is_release][:_MOST_OFFERED]
    options = {_WHOLE: "The whole budget"} | {
        str(each.number): f"Only entry {each.number}: {quoted(each.purpose, 50)}" for each in made
    }
    chosen = _CHOSEN.get().get(key, _WHOLE)
    chosen = chosen if chosen in options else _WHOLE

    def choose(number: str) -> None:
        _CHOSEN.set(_CHOSEN.get() | {key: number})

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if made:
            with st.container(width=300):
                controls.list_chooser("signed for", "Sign for", options, chosen, choose)
        documents(ledger, budget, provenance, int(chosen) if chosen else None)


def documents(ledger: Ledger, budget: Budget, provenance: Provenance, only: int | None) -> None:
    name = budget.terms.name + (f" entry {only}" if only else "")
    written = partial(_written, ledger, budget, only, state.own_scenario(), provenance)
    for title, write, kind, ending in (
        ("Decision brief, to sign (HTML)", record_brief, "brief", "html"),
        ("Impact assessment (Word)", _word_file, "impact assessment", "docx"),
    ):
        download(title, partial(written, write), f"{name} {kind}", ending, is_private=True)
    build = partial(_audit_file, ledger, budget, provenance)
    download("Audit file (zip)", build, f"{budget.terms.name} audit", "zip", is_private=True)


def checking(ledger: Ledger) -> None:
    key = state.key(CHECKING)

    def check() -> None:
        typed = state.entered(f"{key}:seal").strip()
        earlier = Seal.read(typed) if typed else None
        state.announce(verified_text(ledger.verify(earlier), earlier), CHECKING)

    st.html(markup.paragraph(CANNOT_PROVE))
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("A seal from a document or an export", key=f"{key}:seal", autocomplete="off")
        st.form_submit_button("Check", on_click=state.action(CHECKING, check))
    notices.show(CHECKING)


def _written(
    ledger: Ledger,
    budget: Budget,
    only: int | None,
    scenario: Scenario,
    provenance: Provenance,
    write: _Write,
) -> bytes:
    return write(scenario, provenance, stores.record_of(ledger, budget, only))


def _audit_file(ledger: Ledger, budget: Budget, provenance: Provenance) -> bytes:
    return audit_file(*stores.record_with_proof(ledger, budget), provenance)


def _word_file(scenario: Scenario, provenance: Provenance, record: Record) -> bytes:
    """Imports late, since most visits make no Word file."""
    from epsilon_desk_ui.documents.assessment.word import impact_assessment

    return impact_assessment(scenario, provenance, record)
