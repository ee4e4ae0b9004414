"""The controls of a request, and the step that records it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import streamlit as st

from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk.foundation.findings import Fix
from epsilon_desk.foundation.settings import examples
from epsilon_desk.foundation.wording import number, quoted
from epsilon_desk.ledger.approval import obstacle_in
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import REASON, Budget, Details, Entry
from epsilon_desk.ledger.events import Asked
from epsilon_desk.ledger.model import LedgerResult, Quote
from epsilon_desk.ledger.requests import Request, describe, usual_delta
from epsilon_desk.ledger.rules import in_full
from epsilon_desk.ledger.terms import EVERYONE
from epsilon_desk.scenarios import to_ledger
from epsilon_desk.scenarios.exploring import protection
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.ledger import spend
from epsilon_desk_ui.framework import layout, markup, navigation, notices, state
from epsilon_desk_ui.framework.controls import control, list_chooser, side_by_side
from epsilon_desk_ui.framework.forms import Form
from epsilon_desk_ui.ledger import asking, choosing, naming

OVER_BUDGET = "It has already happened: record it although it does not fit"
AFTERWARDS = "Reason for recording it only now"
_ButtonKind = Literal["primary", "secondary", "tertiary"]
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
        control(
            "request.delta",
            title="δ of each" if is_each else "δ to spend",
            hint=f"Empty means {usual}.",
        )
    for column in others:
        with column:
            options = {"": EVERYONE} | {name: f"Only {name}" for name in groups}
            choose = partial(state.edit, "request.group")
            list_chooser("request.group", "Whose data", options, request.group, choose)


def from_the_claim(budget: Budget, request: Request) -> None:
    """Offer an accepted claim, since a request is dropped when she picks another budget."""
    scenario, wanted = state.scenario(), budget.terms.unit
    if not (claim := to_ledger.claim_request(scenario)):
        return
    if to_ledger.covers(scenario.guarantee.unit, wanted):
        if request.is_blank:
            label = f"The accepted claim (ε = {number(claim.epsilon or 0)})"
            layout.fix_buttons("From your claim check:", [Fix(label, claim)])
    elif _is_the_claim(request):
        text = f"The vendor's ε is for one {scenario.guarantee.unit}, and too low for a {wanted}."
        st.html(markup.caution(f"{text} Change who is protected on the claim check first."))


def _is_the_claim(request: Request) -> bool:
    claim = None if request.is_blank else to_ledger.claim_request(state.scenario())
    return bool(
        claim
        and (claim.kind, claim.epsilon, claim.delta)
        == (request.kind, request.epsilon, request.delta)
    )


def from_the_timeline(book: Book) -> None:
    """Offer what was planned there, so that nothing has to be typed twice."""
    if choosing.is_example():
        return
    missing = to_ledger.unrecorded(state.scenario(), book)
    if offered := [*missing, *to_ledger.planned_requests(state.scenario(), book)]:
        layout.fix_buttons("From your timeline:", offered)
    if missing:
        text = "Your timeline counts more as spent than this budget does. Record that first."
        st.html(markup.caution(text))


def buttons(result: LedgerResult, actor: Actor) -> None:
    """Behind a first click, which commits whatever is being typed and shows what it came to."""
    book = result.book
    if actor.may_write and not obstacle_in(book):
        _popover("Record this spend", result, _to_record, is_primary=True)
        return
    if actor.may_request and not book.closing:
        _popover("Ask for approval", result, _to_ask, is_primary=True)
    if actor.may_write:
        _popover("It already happened", result, _to_record_afterwards)


@dataclass(frozen=True)
class _Sending:
    """A request's form, and the ways to send it. Its `title` is also where a refusal shows."""

    title: str
    budget: Budget
    quote: Quote
    details: Form[Details]

    def button(self, label: str, send: Callable[[], None], kind: _ButtonKind = "primary") -> None:
        st.form_submit_button(label, type=kind, on_click=state.action(self.title, send))

    def ask(self) -> None:
        cost = self.quote.cost
        if self.quote.request.kind == "training" and (named := _example_values()):
            cost = replace(cost, description=f"{cost.description}. Still the example's: {named}")
        asked = Asked(cost, self.details.read(), self.quote.request.group)
        asking.send(self.budget, asked, self.details.key)
        self._clear(asked.details)

    def record(self, *, is_planned: bool = False, needs_reason: bool = False) -> None:
        key, details = self.details.key, self.details.read()
        entry = spend(
            choosing.ledger(),
            naming.named(choosing.actor(), key, self.budget.terms),
            self.budget,
            self.quote.request,
            details,
            training=state.scenario().training,
            is_planned=is_planned,
            already_happened=needs_reason or bool(state.entered(f"{key}:over")),
            reason=REASON.check(state.entered(f"{key}:reason")) if needs_reason else "",
            request_id=state.request_id(),
        )
        self._clear(details)
        recorded(entry)

    def _clear(self, details: Details) -> None:
        _LAST_TEAM.set(details.team)
        state.replace_part(Request())


def _popover(
    title: str,
    result: LedgerResult,
    finish: Callable[[_Sending], None],
    *,
    is_primary: bool = False,
) -> None:
    quote, key, budget = result.quote, state.key(title), result.book.budget
    kind: _ButtonKind = "primary" if is_primary else "secondary"
    popover = st.popover(title, type=kind, key=key, disabled=not quote)
    if not quote:
        return
    purpose = to_ledger.claim_purpose(state.scenario()) if _is_the_claim(quote.request) else ""
    start = {
        "purpose": purpose,
        "team": _LAST_TEAM.get(),
        "day": budget.terms.nearest_day(result.today),
    }
    details, group = Form(key, Details, start), quote.request.group
    whose = f", on {quoted(group)} only" if group else ""
    with popover, st.form(f"{key}:form", border=False, width=460, enter_to_submit=False):
        st.html(
            markup.titled(f"{quote.cost.description}{whose}", f"In {quoted(budget.terms.name)}.")
        )
        details.row("purpose")
        details.row("team", "day")
        if quote.request.kind == "training" and (named := _example_values()):
            st.html(markup.caution(f"Still the example's, so check them. {named}."))
        finish(_Sending(title, budget, quote, details))


def _to_record(form: _Sending) -> None:
    if not form.quote.fit.fits:
        st.checkbox(OVER_BUDGET, key=f"{form.details.key}:over")
    notices.show(form.title)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        form.button("Record as spent", form.record)
        form.button("Reserve as planned", partial(form.record, is_planned=True), "secondary")
        form.button("Ask for approval", form.ask, "tertiary")


def _to_ask(form: _Sending) -> None:
    naming.box(choosing.actor(), form.details.key)
    notices.show(form.title)
    form.button("Send the request", form.ask)


def _to_record_afterwards(form: _Sending) -> None:
    st.text_input(AFTERWARDS, key=f"{form.details.key}:reason", autocomplete="off")
    naming.box(choosing.actor(), form.details.key)
    notices.show(form.title)
    form.button("Record it, with that reason", partial(form.record, needs_reason=True))


def _example_values() -> str:
    """Of the training run."""
    training = state.scenario().training
    named = examples(training, training.accounted_fields)
    return "" if choosing.is_example() else "; ".join(map(str, named))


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
