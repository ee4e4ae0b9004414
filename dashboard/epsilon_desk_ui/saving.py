"""Saved scenarios: in the database where the visitor may and can use it, else in the tab."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from epsilon_desk.errors import EpsilonDeskError
from epsilon_desk.scenarios.shelf import Shelf
from epsilon_desk_ui import state
from epsilon_desk_ui.access import stores

WHERE = "shelf"
_IN_THE_TAB = state.Memory("shelf", Shelf())


@dataclass(frozen=True)
class Saved:
    shelf: Shelf
    # Why they will not outlive the tab. Empty if they will.
    obstacle: str = ""

    def change(self, edit: Callable[[Shelf], Shelf], message: str) -> None:
        before, after = self._apply(edit)
        undo = partial(self._apply, lambda now: now.undoing(before, after))
        state.announce(message, WHERE, undo)

    def _apply(self, edit: Callable[[Shelf], Shelf]) -> tuple[Shelf, Shelf]:
        if not self.obstacle:
            return stores.shelf().change(edit)
        before = _IN_THE_TAB.get()
        _IN_THE_TAB.set(edit(before))
        return before, _IN_THE_TAB.get()


def saved() -> Saved:
    waiting = _IN_THE_TAB.get()
    try:
        if waiting.scenarios:  # Saved while the database was away.
            stores.shelf().change(lambda shelf: shelf.adopting(waiting))
            _IN_THE_TAB.set(Shelf())
        return Saved(stores.shelf().read())
    except EpsilonDeskError as error:
        return Saved(waiting, str(error))
