"""Pages, and links between them."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from epsilon_desk_ui.bundle import bundled
from epsilon_desk_ui.framework import state


@dataclass(frozen=True)
class Destination:
    route: str
    title: str
    icon: str

    @cached_property
    def page(self) -> st.Page:
        script = bundled(f"pages/{self.route.replace('-', '_')}.py")
        title = f"{self.title} · Epsilon Desk"
        return st.Page(script, title=title, url_path=self.route, default=self.route == "overview")


# What every link carries in its address.
CARRIED = state.Memory[dict[str, str]]("carried by links", {})
_DESTINATIONS = state.Memory[dict[str, Destination]]("destinations", {})
_ASKED_FOR = state.Memory("route asked for", "")


def current_page(destinations: Sequence[Destination]) -> st.Page:
    _DESTINATIONS.set({each.route: each for each in destinations})
    # Streamlit's own menu drops the scenario from its links, so we draw ours. It marks the page
    # that may run, so each run has copies.
    return st.navigation([copy(each.page) for each in destinations], position="hidden")


def link(route: str, label: str = "", icon: str = "", **parameters: str) -> None:
    """A page that must add `parameters` to its address itself takes two presses of Back."""
    destination = _DESTINATIONS.get()[route]
    st.page_link(
        destination.page,
        label=label or destination.title,
        icon=f":material/{icon or destination.icon}:",
        query_params={**CARRIED.get(), **parameters},
        width="content" if label else "stretch",
    )


def act_and_go(route: str, label: str, act: Callable[[], object], name: str = "") -> None:
    """Like a link, but it does something on the way."""
    on_click, icon = going_to(route, act), ":material/arrow_forward:"
    st.button(label, icon=icon, type="tertiary", on_click=on_click, key=f"go-{name or route}")


def going_to(route: str, act: Callable[[], object]) -> Callable[[], None]:
    """A button's callback. If `act` is refused, the page stays and says why."""

    def act_first() -> None:
        act()
        _ASKED_FOR.set(route)

    return state.action(state.TOP_OF_PAGE, act_first)


def go_where_asked() -> None:
    """Call once the links carry the scenario as the callback has left it."""
    if route := _ASKED_FOR.get():
        _ASKED_FOR.set("")
        st.switch_page(_DESTINATIONS.get()[route].page, query_params=CARRIED.get())
