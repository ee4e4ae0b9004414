"""Every page, as the menu lists them."""

import streamlit as st

from epsilon_desk.checks.check import Job
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.techniques.check import TECHNIQUES
from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk.scenarios.scenario import UNNAMED
from epsilon_desk_ui.access import sign_in
from epsilon_desk_ui.framework import markup, navigation, state
from epsilon_desk_ui.framework.navigation import Destination
from epsilon_desk_ui.scenarios.summary import summary


def _checks_for(job: Job) -> list[Destination]:
    return [Destination(c.route, c.title, c.icon) for c in CHECKS if c.job is job]


_MENU = {
    "": [Destination("overview", "Home", "home"), Destination("lesson", "Lesson", "school")],
    **{job.value: _checks_for(job) for job in Job},
    "Publish and sign": [
        Destination("release", "Release statistics", "table_chart"),
        Destination("model-trial", "Model trial", "experiment"),
        Destination("ledger", "Ledger", "account_balance"),
        Destination("scenarios", "Sign and share", "draw"),
    ],
}
# Home and the next steps lead to these. The menu lists one only while it is open or is hers.
_SIDE_ROADS = ("lesson", TRAINING.route, TECHNIQUES.route, "model-trial")
DESTINATIONS = [each for group in _MENU.values() for each in group]


def sidebar() -> None:
    scenario = state.own_scenario()
    in_use = {state.page(), *(check.route for check in scenario.checks)}
    with st.sidebar.container(gap="xsmall"):
        for heading, destinations in _MENU.items():
            st.html(markup.menu_heading(heading) if heading else markup.BRAND)
            for route in (each.route for each in destinations):
                if route in in_use or route not in _SIDE_ROADS:
                    navigation.link(route)
        if scenario.checks or scenario.name != UNNAMED:
            st.html(markup.block(summary(scenario), "ed-summary"))
        sign_in.account()
