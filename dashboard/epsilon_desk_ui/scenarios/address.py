"""The scenario in the address bar.

It is written on every run, and read only on a first visit or after Back or Forward: letting any
changed address win would lose the second of two quick edits.
"""

import streamlit as st

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.answers import Answers
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.access import public_address
from epsilon_desk_ui.framework import navigation, state, streamlit_internals

# By scenario name. No address holds them, so Back and Forward would otherwise lose them.
_ANSWERS = state.Memory[dict[str, Answers]]("answers", {})
# The latest scenario that had any, in case another is opened before they are saved.
LAST_ANSWERED = state.Memory[Scenario | None]("last answered", None)


def follow(*, is_first_visit: bool) -> None:
    """Take the scenario from the address if that is where it changed, and put it in every link."""
    if is_first_visit or streamlit_internals.is_history_navigation():
        _read(is_first_visit=is_first_visit)
    scenario = state.own_scenario()
    navigation.CARRIED.set({links.PARAMETER: links.to_token(scenario)})
    _ANSWERS.set(_ANSWERS.get() | {scenario.name: scenario.answers})
    if scenario.answers.given:
        LAST_ANSWERED.set(scenario)


def write() -> None:
    """Show in the address bar what `follow` has put in the links."""
    state.put_in_address(links.PARAMETER, token())


def share_link() -> str:
    return f"{home()}{state.page()}?{links.PARAMETER}={token()}"


def home() -> str:
    """The address of the overview, for other people."""
    as_reached = (st.context.url or "").rstrip("/").removesuffix(f"/{state.page()}") + "/"
    return public_address.configured() or as_reached


def token() -> str:
    return navigation.CARRIED.get().get(links.PARAMETER, "")


def _read(*, is_first_visit: bool) -> None:
    found = state.from_address(links.PARAMETER)
    if found is None or (found and found == token()):
        return
    try:
        opened = links.from_token(found)
        state.load(opened.with_part(_ANSWERS.get().get(opened.name, opened.answers)))
    except FormatError as error:
        shown = "the default scenario" if is_first_visit else "your current scenario"
        state.complain(f"{error} This is {shown} instead.")
