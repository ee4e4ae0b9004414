"""The pages, and links between them that carry the scenario."""

from dataclasses import dataclass

import streamlit as st

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk_ui import markup, state
from epsilon_desk_ui.access import sign_in
from epsilon_desk_ui.bundle import bundled


@dataclass(frozen=True)
class Destination:
    route: str
    title: str
    icon: str

    def page(self) -> st.Page:
        script = bundled(f"pages/{self.route.replace('-', '_')}.py")
        title = f"{self.title} · Epsilon Desk"
        return st.Page(script, title=title, url_path=self.route, default=self.route == "overview")


_MENU = {
    "": [Destination("overview", "Overview", "home")],
    **{
        heading: [
            Destination(each.route, each.title, each.icon)
            for each in CHECKS
            if each.menu == heading
        ]
        for heading in ("Plan", "Judge")
    },
    "Your data": [
        Destination("ledger", "Ledger", "account_balance"),
        Destination("release", "Release statistics", "table_chart"),
        Destination("model-trial", "Model trial", "experiment"),
    ],
    "Share": [Destination("scenarios", "Scenarios", "folder_open")],
}
_DESTINATIONS = {each.route: each for group in _MENU.values() for each in group}


def current_page() -> st.Page:
    # Streamlit's own menu drops the scenario from its links, so we draw ours.
    return st.navigation([each.page() for each in _DESTINATIONS.values()], position="hidden")


def link(route: str, label: str = "", icon: str = "") -> None:
    destination = _DESTINATIONS[route]
    st.page_link(
        destination.page(),
        label=label or destination.title,
        icon=f":material/{icon or destination.icon}:",
        query_params=state.link_parameters(),
        width="content" if label else "stretch",
    )


def edit_and_go(
    route: str, label: str, path: str, value: object, icon: str = "arrow_forward"
) -> None:
    """Like a link, but it makes one edit to the scenario on the way."""
    edit = state.action(state.TOP_OF_PAGE, lambda: state.edit(path, value))
    symbol = f":material/{icon or _DESTINATIONS[route].icon}:"
    if st.button(label, icon=symbol, type="tertiary", on_click=edit, key=f"go-{route}"):
        go(route)


def go(route: str) -> None:
    st.switch_page(_DESTINATIONS[route].page(), query_params=state.link_parameters())


def sidebar() -> None:
    with st.sidebar.container(gap="xsmall"):
        for heading, destinations in _MENU.items():
            st.html(markup.menu_heading(heading) if heading else markup.BRAND)
            for destination in destinations:
                link(destination.route)
        st.html(markup.scenario_summary(state.scenario()))
        sign_in.account()
