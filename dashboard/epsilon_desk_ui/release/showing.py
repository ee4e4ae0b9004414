"""A release that has been paid for, and the list of earlier ones."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted, short_day
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release import wording
from epsilon_desk.release.explanation import verdict
from epsilon_desk.release.export import release_csv
from epsilon_desk.release.figures import Released
from epsilon_desk.release.noise import Noise
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.framework import controls, layout, markup, navigation, notices, state
from epsilon_desk_ui.ledger import choosing, signing_off
from epsilon_desk_ui.release import rehearsing, source, tables
from epsilon_desk_ui.scenarios import sharing

_PARAMETER, _BLANKING = "release", "blank"
_SHOWN = state.Memory[Released | None]("release", None)
_BLANKS = state.Memory("blanks small figures", default=False)
_MOST_OFFERED = 200
_EARLIER = "earlier releases"


def show(released: Released | None) -> None:
    _SHOWN.set(released)
    rehearsing.leave()
    if not released:
        state.put_in_address(_PARAMETER, "")
        state.put_in_address(_BLANKING, "")
    elif not source.is_made_up():
        choosing.remember(released.budget.terms.name)
    state.remount_widgets()


def current(budgets: Sequence[Budget]) -> Released | None:
    """The one just made or chosen, or else the one that the address names."""
    wanted = state.from_address(_PARAMETER)
    if wanted and budgets and not _SHOWN.get() and not source.is_made_up():
        _BLANKS.set(bool(state.from_address(_BLANKING)))
        try:
            _SHOWN.set(
                stores.find_release(source.ledger(), choosing.chosen_for_real(budgets), wanted)
            )
        except InputError as error:
            state.put_in_address(_PARAMETER, "")
            state.complain(str(error))
    return _SHOWN.get()


def draw(released: Released) -> None:
    plan, is_real = released.release.plan_as_used, not source.is_made_up()
    if is_real:
        choosing.put_in_address(released.budget)
        state.put_in_address(_PARAMETER, released.entry.stamp.id)
        state.put_in_address(_BLANKING, "small" if _BLANKS.get() else "")
    cautions = [
        *wording.uncovered(plan),
        *wording.about_found_bounds(plan),
        *([] if is_real else [wording.MADE_UP]),
        *([] if released.seal else ["The record does not verify, so these may have been altered."]),
    ]
    st.html(markup.verdict(verdict(released), cautions))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if released.release.results:
            _downloads(released)
        another = state.action(state.TOP_OF_PAGE, partial(show, None))
        st.button("Plan another release", on_click=another, icon=":material/add:")
        if is_real:
            name = released.budget.terms.name
            navigation.link("ledger", "See it in the ledger", "arrow_forward", budget=name)
        notices.scroll_to_top(state.key("release"))
    if is_real and released.seal:
        with layout.next_steps():
            number = released.entry.number
            signing_off.documents(source.ledger(), released.budget, sharing.provenance(), number)
    if not released.release.results:
        return
    if _BLANKS.get():
        st.html(markup.hint(wording.BLANKING))
    for index, results in enumerate(released.release.tables(blanks_small=_BLANKS.get()).values()):
        tables.draw(plan, results, name=f"table-{index}")
    seal = f" The record's seal is {released.seal}." if is_real and released.seal else ""
    st.html(markup.hint(f"Downloading again gives the same figures, and costs nothing.{seal}"))
    statements = wording.statements(plan, released.budget.terms.unit)
    st.html(markup.bullets("Publish this with the figures", statements))

    @layout.fold("How this was worked out", "calculate")
    def _() -> None:
        st.html(markup.bullets("Steps", wording.steps(Noise(plan))))


def _downloads(released: Released) -> None:
    is_real, entry, blanks = not source.is_made_up(), released.entry, _BLANKS.get()
    name = f"{'' if is_real else 'made-up '}{entry.purpose[:60]} {entry.number}"
    for title, write, ending in (("workbook", _xlsx, "xlsx"), ("(CSV)", release_csv, "csv")):
        build = partial(write, released, is_made_up=not is_real, blanks_small=blanks)
        download(f"Download {title}", build, name, ending, is_private=is_real)
    if any(each.is_small for each in released.release.results):
        st.toggle("Blank the small ones", blanks, **state.binding("blanks", blanks, _BLANKS.set))


def _xlsx(released: Released, *, is_made_up: bool, blanks_small: bool) -> bytes:
    from epsilon_desk.release.workbook import release_xlsx  # openpyxl is slow to import.

    return release_xlsx(released, is_made_up=is_made_up, blanks_small=blanks_small)


def earlier_releases(budgets: Sequence[Budget]) -> None:
    ledger = source.ledger()
    made = [
        (book.budget, e) for book in ledger.books(budgets) for e in book.entries if e.is_release
    ]
    latest = sorted(made, key=lambda pair: (pair[1].stamp.at, pair[1].number))[::-1][:_MOST_OFFERED]
    if not latest:
        st.html(markup.paragraph("None yet."))
        return
    by_key = {f"{budget.stamp.id}/{entry.number}": (budget, entry) for budget, entry in latest}
    options = {"": "Choose…"} | {
        key: f"{short_day(entry.day)}: {quoted(entry.purpose)} "
        f"({budget.terms.name}, no. {entry.number})"
        for key, (budget, entry) in by_key.items()
    }

    def choose(key: str) -> None:
        budget, entry = by_key[key]
        show(stores.find_release(ledger, budget, entry.stamp.id))

    controls.list_chooser(_EARLIER, "Show one again, at no cost", options, "", choose)
    notices.show(_EARLIER)
