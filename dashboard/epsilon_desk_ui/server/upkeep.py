"""The threads that keep the record verified, and that let go of what closed tabs held."""

import threading
import time

from epsilon_desk.foundation.errors import EpsilonDeskError
from epsilon_desk.services.upkeep import SECONDS_BETWEEN, verify_ahead
from epsilon_desk_ui.commands.output import say
from epsilon_desk_ui.framework import memory, streamlit_internals

_LONGEST_WAIT_AT_START = 10
_SECONDS_BETWEEN_SWEEPS = 15


def start_sweeping() -> None:
    threading.Thread(target=_sweep, name="sweep", daemon=True).start()


def _sweep() -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_SWEEPS)
        streamlit_internals.forget_closed_tabs()
        memory.give_back()


def start_verifying() -> None:
    """Returns after the first round, unless that is slow."""
    first_round = threading.Event()
    threading.Thread(target=_verify, args=[first_round], name="upkeep", daemon=True).start()
    first_round.wait(_LONGEST_WAIT_AT_START)


def _verify(done: threading.Event) -> None:
    last = ""
    while True:
        problem = _problem()
        if problem and problem != last:
            say(problem)
        last = problem
        done.set()
        time.sleep(SECONDS_BETWEEN)


def _problem() -> str:
    try:
        verify_ahead()
    except EpsilonDeskError as error:
        return str(error)
    return ""
