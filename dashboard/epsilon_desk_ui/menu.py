"""Every page, as the menu lists them."""

import streamlit as st

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk_ui.access import sign_in
from epsilon_desk_ui.framework import markup, navigation, state
from epsilon_desk_ui.framework.navigation import Destination
from epsilon_desk_ui.scenarios.summary import summary


def _checks_under(heading: str) -> list[Destination]:
    return [Destination(c.route, c.title, c.icon) for c in CHECKS if c.menu == heading]


_MENU = {
    "": [Destination("overview", "Overview", "home")],
    "Plan": _checks_under("Plan"),
    "Judge": _checks_under("Judge"),
    "Your data": [
        Destination("ledger", "Ledger", "account_balance"),
        Destination("release", "Release statistics", "table_chart"),
        Destination("model-trial", "Model trial", "experiment"),
    ],
    "Share": [Destination("scenarios", "Scenarios", "folder_open")],
}
DESTINATIONS = [each for group in _MENU.values() for each in group]


def sidebar() -> None:
    with st.sidebar.container(gap="xsmall"):
        for heading, destinations in _MENU.items():
            st.html(markup.menu_heading(heading) if heading else markup.BRAND)
            for destination in destinations:
                navigation.link(destination.route)
        current = markup.menu_heading("Current scenario") + summary(state.scenario())
        st.html(markup.block(current, "ed-summary"))
        sign_in.account()
