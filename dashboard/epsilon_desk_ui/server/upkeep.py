"""The thread that keeps the record verified, and tells the operator when it is not."""

import threading
import time

from epsilon_desk.foundation.errors import EpsilonDeskError
from epsilon_desk.services.upkeep import SECONDS_BETWEEN, verify_ahead
from epsilon_desk_ui.commands.output import say

_LONGEST_WAIT_AT_START = 10


def start() -> None:
    """Returns after the first round, unless that is slow."""
    first_round = threading.Event()
    threading.Thread(target=_run, args=[first_round], name="upkeep", daemon=True).start()
    first_round.wait(_LONGEST_WAIT_AT_START)


def _run(done: threading.Event) -> None:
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
