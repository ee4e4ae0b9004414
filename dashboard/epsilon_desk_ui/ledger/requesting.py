"""The controls of a request, and the step that records it."""

from functools import partial

import streamlit as st

from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.foundation.settings import examples
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details, Entry
from epsilon_desk.ledger.model import LedgerResult, Quote
from epsilon_desk.ledger.requests import Request, describe, usual_delta
from epsilon_desk.ledger.rules import in_full
from epsilon_desk.ledger.terms import EVERYONE
from epsilon_desk.scenarios import to_ledger
from epsilon_desk.scenarios.exploring import protection
from epsilon_desk.services.ledger import spend
from epsilon_desk_ui.framework import layout, markup, navigation, notices, state
from epsilon_desk_ui.framework.controls import control, list_chooser, side_by_side
from epsilon_desk_ui.framework.forms import Form
from epsilon_desk_ui.ledger import choosing

OVER_BUDGET = "It has already happened: record it although it does not fit"
_WHERE = "recording"
_LAST_TEAM = state.Memory("team", "")


def request_controls(budget: Budget, request: Request) -> None:
    control("request.kind")
    if request.kind == "queries":
        side_by_side("request.count", "request.noise")
    if request.kind == "training":
        control("training.noise_multiplier", hint=f"{describe(state.scenario().training)}.")
        navigation.link(TRAINING.route, "Change its records, batches or epochs", "arrow_forward")
    elif request.is_known_by_noise:
        control("request.noise_multiplier")
    else:
        title = "ε of each query" if request.kind == "queries" else ""
        control("request.epsilon", title=title, hint=_what_it_buys(request, budget))
    groups = budget.terms.groups
    first, *others = st.columns(2 if groups else 1)
    with first:
        usual = in_full(usual_delta(budget)) if request.is_known_by_noise else "0"
        is_each = request.kind == "queries" and not request.is_known_by_noise
        control("request.delta", title="δ of each" if is_each else "", hint=f"Empty means {usual}.")
    for column in others:
        with column:
            options = {"": EVERYONE} | {name: f"Only {name}" for name in groups}
            choose = partial(state.edit, "request.group")
            list_chooser("request.group", "Whose data", options, request.group, choose)


def from_the_timeline(book: Book) -> None:
    """Offer what was planned there, so that nothing has to be typed twice."""
    if choosing.is_example():
        return
    missing = to_ledger.unrecorded(state.scenario(), book)
    if offered := [*missing, *to_ledger.planned_requests(state.scenario(), book)]:
        layout.fix_buttons("Request from your timeline:", offered)
    if missing:
        text = "Your timeline counts more as spent than this budget does. Record that first."
        st.html(markup.caution(text))


def record_button(result: LedgerResult) -> None:
    """Behind a first click, which commits whatever is being typed and shows what it came to."""
    quote, key = result.quote, state.key(_WHERE)
    popover = st.popover(
        "Record this request",
        icon=":material/edit_note:",
        type="primary",
        key=key,
        disabled=not quote,
    )
    if quote:
        with popover, st.form(f"{key}:form", border=False, width=440, enter_to_submit=False):
            _record_form(result, quote, key)


def _record_form(result: LedgerResult, quote: Quote, key: str) -> None:
    budget, group = result.book.budget, quote.request.group
    day, training = budget.terms.nearest_day(result.today), state.scenario().training
    form = Form(key, Details, {"purpose": "", "team": _LAST_TEAM.get(), "day": day})

    def record(*, is_planned: bool) -> None:
        entry = spend(
            choosing.ledger(),
            choosing.actor(),
            budget,
            quote.request,
            form.read(),
            training=training,
            is_planned=is_planned,
            already_happened=bool(state.entered(f"{key}:over")),
            request_id=state.request_id(),
        )
        _LAST_TEAM.set(entry.team)
        state.replace_part(Request())
        recorded(entry)

    whose = f", on {quoted(group)} only" if group else ""
    st.html(markup.titled(f"{quote.cost.description}{whose}", f"In {quoted(budget.terms.name)}."))
    form.row("purpose")
    form.row("team", "day")
    if quote.request.kind == "training" and not choosing.is_example():
        _about_example_values(training)
    if not quote.fit.fits:
        st.checkbox(OVER_BUDGET, key=f"{key}:over")
    notices.show(_WHERE)
    with st.container(horizontal=True):
        spent, planned = (
            state.action(_WHERE, partial(record, is_planned=each)) for each in (False, True)
        )
        st.form_submit_button("Record as spent", type="primary", on_click=spent)
        st.form_submit_button("Reserve as planned", on_click=planned)


def _about_example_values(training: TrainingInputs) -> None:
    if named := "; ".join(map(str, examples(training, training.accounted_fields))):
        st.html(markup.caution(f"Still the example's, so check them. {named}."))


def recorded(entry: Entry, where: str = state.TOP_OF_PAGE) -> None:
    state.remount_widgets()
    what = f"voiding entry {entry.closes}" if entry.kind == "void" else f"as {entry.kind}"
    over = ", over budget" if entry.is_over_budget else ""
    state.announce(f"Recorded entry {entry.number}, {what}{over}: {quoted(entry.purpose)}.", where)


def _what_it_buys(request: Request, budget: Budget) -> str:
    if request.epsilon is None:
        return ""
    spend = (request.epsilon, request.delta or 0, budget.terms.unit)
    return protection.from_one_spend(state.scenario(), *spend)
