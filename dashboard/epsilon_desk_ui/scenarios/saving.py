"""Saved scenarios: in the database where the visitor may and can use it, else in the tab."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import EpsilonDeskError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios.saved_scenarios import SavedScenarios
from epsilon_desk.services.saved_scenarios import change_saved, read_saved
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.framework import state

WHERE = "saved scenarios"
_IN_THE_TAB = state.Memory("saved scenarios", SavedScenarios())


@dataclass(frozen=True)
class Saved:
    stored: SavedScenarios
    # Why they will not outlive the tab. Empty if they will.
    obstacle: str = ""

    def change(self, edit: Callable[[SavedScenarios], SavedScenarios], message: str) -> None:
        before, after = self._apply(edit)
        undo = partial(self._apply, lambda now: now.undoing(before, after))
        state.announce(message, WHERE, undo)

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
    said = f"{'Replaced the saved' if old else 'Saved'} {quoted(current.name)}."
    if old and old.answers.given and not current.answers.given:
        said += " Its answers for the impact assessment are gone."
    now.change(lambda each: each.saving(current), said)
