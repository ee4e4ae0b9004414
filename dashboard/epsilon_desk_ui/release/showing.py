"""A release that has been paid for, and the list of earlier ones."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import number, quoted, short_day
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.release import wording
from epsilon_desk.release.chart import results_plot
from epsilon_desk.release.explanation import interval_of, name_of, verdict
from epsilon_desk.release.export import release_csv
from epsilon_desk.release.figures import Released, Result
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.framework import controls, layout, markup, navigation, notices, state
from epsilon_desk_ui.ledger import choosing
from epsilon_desk_ui.release import source

_PARAMETER = "release"
_SHOWN = state.Memory[Released | None]("release", None)
_MOST_DRAWN = 60
_MOST_OFFERED = 200
_EARLIER = "earlier releases"


def show(released: Released | None) -> None:
    _SHOWN.set(released)
    if not released:
        state.put_in_address(_PARAMETER, "")
    elif not source.is_made_up():
        choosing.remember(released.budget.terms.name)
    state.remount_widgets()


def current(budgets: Sequence[Budget]) -> Released | None:
    """The one just made or chosen, or else the one that the address names."""
    wanted = state.from_address(_PARAMETER)
    if wanted and budgets and not _SHOWN.get() and not source.is_made_up():
        try:
            _SHOWN.set(
                stores.find_release(source.ledger(), choosing.chosen_for_real(budgets), wanted)
            )
        except InputError as error:
            state.put_in_address(_PARAMETER, "")
            state.complain(str(error))
    return _SHOWN.get()


def draw(released: Released) -> None:
    plan, results, is_real = (
        released.release.plan,
        released.release.results,
        not source.is_made_up(),
    )
    if is_real:
        choosing.put_in_address(released.budget)
        state.put_in_address(_PARAMETER, released.entry.stamp.id)
    st.html(
        markup.verdict(
            verdict(released),
            [*wording.uncovered(plan), *([] if is_real else [wording.MADE_UP])],
        )
    )
    for statistic in plan.statistics:
        _figures(plan, [each for each in results if each.statistic == statistic])
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        name = (
            f"{'' if is_real else 'made-up '}{released.entry.purpose[:60]} {released.entry.number}"
        )
        build = partial(release_csv, released, is_made_up=not is_real)
        download("Download (CSV)", build, name, "csv", is_private=is_real)
        another = state.action(state.TOP_OF_PAGE, partial(show, None))
        st.button("Plan another release", on_click=another, icon=":material/add:")
        if is_real:
            navigation.link("ledger", "See it in the ledger", "arrow_forward")
        st.html(markup.hint("Downloading again gives the same figures, and costs nothing."))
        notices.scroll_to_top(state.key("release"))
    st.html(
        markup.bullets(
            "Publish this with the figures", wording.statements(plan, released.budget.terms.unit)
        )
    )

    @layout.fold("How this was worked out", "calculate")
    def _() -> None:
        st.html(markup.bullets("Steps", wording.steps(Noise.for_plan(plan))))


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


def _figures(plan: Plan, results: Sequence[Result]) -> None:
    kind = results[0].statistic
    layout.section(wording.title(plan, kind))
    chart, table = st.columns([55, 45], gap="medium")
    with chart:
        layout.chart(results_plot(plan, results[:_MOST_DRAWN]), key=kind)
        if len(results) > _MOST_DRAWN:
            st.html(markup.hint(f"The chart stops at {_MOST_DRAWN}. The table has them all."))
    rows = (
        (
            name_of(each, is_grouped=bool(plan.by)),
            number(each.value),
            interval_of(each).replace(" ", "\xa0"),
            markup.Badge(Status.MARGINAL, "Small") if each.is_small else "",
        )
        for each in results
    )
    first, value = ("Bin", "Count") if kind.definition.has_bins else ("Group", kind.title())
    table.html(
        markup.table((first, f"{value}, with noise", "95% interval", "Flag"), rows, numeric=(1, 2))
    )
