"""The next steps from a check's page, which take the officer's values along."""

from functools import partial
from typing import Any

from epsilon_desk.checks.check import Check
from epsilon_desk.foundation.settings import setting
from epsilon_desk.scenarios.next_steps import next_steps
from epsilon_desk_ui.framework import layout, navigation, state


def steps(check: Check[Any]) -> None:
    with layout.next_steps():
        for step in next_steps(check, state.scenario()):
            if step.carried:
                navigation.act_and_go(step.route, step.label, partial(_carry, check, step.route))
            else:
                navigation.link(step.route, step.label, "arrow_forward")


def _carry(check: Check[Any], route: str) -> None:
    """Worked out afresh, since a value may have been typed after the button was drawn."""
    before, said = state.scenario(), []
    for step in next_steps(check, before):
        for path, value in step.carried.items() if step.route == route else ():
            state.edit(path, value, route)
            part, _, name = path.rpartition(".")
            said.append(str(setting(state.owner_of(path).value_at(part), name)))
    undo = partial(state.load, before) if state.scenario() != before else None
    message = f"Taken from the {check.section}. {'; '.join(said)}."
    state.announce(message, state.TOP_OF_PAGE, undo, page=route)
