"""Saved scenarios: in the database where the visitor may and can use it, else in the tab."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st

from epsilon_desk.foundation.errors import EpsilonDeskError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios.saved_scenarios import MOST_SAVED, SavedScenarios
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.services.saved_scenarios import change_saved, read_saved
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.framework import state

WHERE = "saved scenarios"
_IN_THE_TAB = state.Memory("saved scenarios", SavedScenarios())
_REMOVED = state.Memory[tuple[Scenario, ...]]("removed scenarios", ())


class _Change(NamedTuple):
    before: SavedScenarios
    after: SavedScenarios
    message: str


_LAST_CHANGE = state.Memory[_Change | None]("last change to saved scenarios", None)


@dataclass(frozen=True)
class Saved:
    stored: SavedScenarios
    # Why they will not outlive the tab. Empty if they will.
    obstacle: str = ""

    def change(self, edit: Callable[[SavedScenarios], SavedScenarios], message: str) -> None:
        """A repeat changes nothing, and leaves the first one's message and Undo."""
        before, after = self._apply(edit)
        if before == after and (last := _LAST_CHANGE.get()) and last.after == after:
            before, message = last.before, last.message
        _LAST_CHANGE.set(_Change(before, after, message))
        undo = partial(self._apply, lambda now: now.undoing(before, after))
        state.announce(message, WHERE, undo if before != after else None)

    def delete(self, scenario: Scenario) -> None:
        _set_aside(scenario)
        self.change(lambda each: each.deleting(scenario.name), f"Deleted {quoted(scenario.name)}.")

    def restore(self, scenario: Scenario) -> None:
        back = SavedScenarios((scenario,))
        self.change(lambda each: each.adopting(back), f"Restored {quoted(scenario.name)}.")
        _REMOVED.set(tuple(each for each in _REMOVED.get() if each != scenario))

    @property
    def removed(self) -> list[Scenario]:
        """What this tab has deleted or saved over, the latest first."""
        return [each for each in _REMOVED.get() if each not in self.stored.scenarios]

    def button(self, label: str) -> None:
        """Saves the current scenario."""
        on_click = state.action(WHERE, _save_current)
        st.button(label, key=f"save:{label}", on_click=on_click, icon=":material/save:")

    def _apply(
        self, edit: Callable[[SavedScenarios], SavedScenarios]
    ) -> tuple[SavedScenarios, SavedScenarios]:
        if not self.obstacle:
            return change_saved(stores.database(), stores.actor(), edit)
        before = _IN_THE_TAB.get()
        _IN_THE_TAB.set(edit(before))
        return before, _IN_THE_TAB.get()


def saved() -> Saved:
    waiting = _IN_THE_TAB.get()
    try:
        if waiting.scenarios:  # Saved while the database was away.
            change_saved(stores.database(), stores.actor(), lambda each: each.adopting(waiting))
            _IN_THE_TAB.set(SavedScenarios())
        return Saved(read_saved(stores.database(), stores.actor()))
    except EpsilonDeskError as error:
        return Saved(waiting, str(error))


def _save_current() -> None:
    now, current = saved(), state.scenario()
    old = now.stored.find(current.name)
    is_replaced = old not in (None, current)
    said = f"{'Replaced the saved' if is_replaced else 'Saved'} {quoted(current.name)}."
    if old and is_replaced:
        _set_aside(old)
    if old and old.answers.given and not current.answers.given:
        said += " Its answers for the impact assessment are gone."
    now.change(lambda each: each.saving(current), said)


def _set_aside(scenario: Scenario) -> None:
    others = (each for each in _REMOVED.get() if each != scenario)
    _REMOVED.set((scenario, *others)[:MOST_SAVED])
