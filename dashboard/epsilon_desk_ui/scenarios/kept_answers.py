"""The browser's copy of the impact assessment's answers, which no address holds."""

import hashlib
import secrets

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.answers import Answers
from epsilon_desk_ui.access import visitors
from epsilon_desk_ui.framework import controls, scripts, state
from epsilon_desk_ui.scenarios import address

_NAME = "answers"
_SESSION = state.Memory("session of the answers", "")
_HAS_TAKEN_THEM = state.Memory("has taken the answers", default=False)


def keep_in_the_browser() -> None:
    if not _SESSION.get():
        _SESSION.set(secrets.token_hex(8))
    # With the visitor, so that whoever signs in next on this tab is not handed them.
    whose = f"{visitors.visitor().account} {address.token()}"
    data = {
        "session": _SESSION.get(),
        "scenario": hashlib.sha256(whose.encode()).hexdigest(),
        "answers": state.own_scenario().answers.model_dump(),
        "has_taken_them": _HAS_TAKEN_THEM.get(),
    }
    scripts.mount(_NAME, data, on_found_change=_take)


def _take() -> None:
    found, scenario = state.entered(_NAME).get("found"), state.own_scenario()
    _HAS_TAKEN_THEM.set(True)
    if not isinstance(found, dict):
        return
    refused = {}
    for name in Answers.fields():
        path, text = f"answers.{name}", str(found.get(name, ""))
        try:
            scenario = scenario.edited({path: scenario.value_at(path) or text})
        except InputError:
            refused[path] = text
    state.load(scenario)
    for path, text in refused.items():
        controls.refused_text(path).set(text)
