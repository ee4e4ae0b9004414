"""Which ledger and which of its budgets a tab is looking at."""

from collections.abc import Collection, Sequence
from datetime import date

import streamlit as st

from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.examples import LEARNER, example_ledger
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.stores import Ledger
from epsilon_desk_ui.framework import controls, markup, state

_PARAMETER = "budget"
_EXAMPLE = state.Memory[Ledger | None]("example ledger", None)
_NAME = state.Memory("budget name", "")


def ledger() -> Ledger:
    real = stores.ledger()
    return _EXAMPLE.get() or real


def actor() -> Actor:
    return LEARNER if is_example() else stores.actor()


def is_example() -> bool:
    return _EXAMPLE.get() is not None


def show_example(*, is_wanted: bool) -> None:
    _EXAMPLE.set(example_ledger() if is_wanted else None)
    choose("")


def choose(name: str) -> None:
    remember(name)
    state.remount_widgets()


def choose_for_real(name: str) -> None:
    _EXAMPLE.set(None)
    remember(name)


def remember(name: str) -> None:
    """A request is dropped with its budget, so that it cannot be recorded in the wrong one."""
    _NAME.set(name)
    state.replace_part(Request())


def chosen_for_real(budgets: Sequence[Budget]) -> Budget:
    """As `chosen`, for a page that must not use the example."""
    if is_example():
        choose_for_real("")
    return chosen(budgets)


def chosen(budgets: Sequence[Budget]) -> Budget:
    """The one asked for, or else the latest that is open and whose period includes today."""
    wanted = _NAME.get() or (not is_example() and state.from_address(_PARAMETER)) or ""
    today, working = date.today(), ledger().working()
    budget = max(
        reversed(budgets),
        key=lambda each: (
            name_key(each.terms.name) == name_key(wanted),
            each in working,
            each.terms.nearest_day(today) == today,
        ),
    )
    if wanted and name_key(wanted) != name_key(budget.terms.name):
        state.complain(f"There is no budget called {quoted(wanted)}. This is another.")
    _NAME.set(budget.terms.name)
    if not is_example():
        put_in_address(budget)
    return budget


def last_or_latest(names: Collection[str]) -> str:
    """`names` are the latest first."""
    return _NAME.get() if _NAME.get() in names else next(iter(names))


def put_in_address(budget: Budget) -> None:
    state.put_in_address(_PARAMETER, budget.terms.name)


def budget_control(budgets: Sequence[Budget], budget: Budget) -> None:
    """Of those that are open, and the one that is shown."""
    terms = budget.terms
    names = _names(budgets) | {terms.name: terms.name}
    controls.list_chooser("budget", "Budget", names, terms.name, choose)
    approval = " Every spend needs approval." if terms.needs_approval else ""
    st.html(
        markup.help_line(f"{terms.population}, for each {terms.unit}; {terms.period}.{approval}")
    )


def closed_control(closed: Sequence[Budget]) -> None:
    def show(name: str) -> None:
        choose(name)
        state.announce(f"This is {quoted(name)}, which is closed.", state.TOP_OF_PAGE)

    controls.list_chooser("closed budget", "Show one", {"": "Choose…"} | _names(closed), "", show)


def _names(budgets: Sequence[Budget]) -> dict[str, str]:
    return {each.terms.name: each.terms.name for each in reversed(budgets)}
