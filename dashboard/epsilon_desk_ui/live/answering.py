"""The process that works out frames, so that they never hold up a page."""

import gc
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from epsilon_desk.foundation.errors import EpsilonDeskError, InputError
from epsilon_desk.foundation.progress import stoppable_by
from epsilon_desk.scenarios import links, own_work
from epsilon_desk.scenarios.exploring.sliders import main_sliders
from epsilon_desk_ui.framework.worker import answer_lines
from epsilon_desk_ui.live.frames import View
from epsilon_desk_ui.live.wanted import BETWEEN_FRAMES, REFUSED, Wanted

# Requests take turns, so that a short one never waits for a long one.
_SECONDS_A_TURN = 0.04
# A view that is slower than this answers when its slider is let go.
_MOST_SECONDS_A_FRAME = 1.5


def one_turn(wanted: Wanted) -> list[str]:
    """The first few frames, or none if even one takes too long."""
    began, frames = time.monotonic(), []

    def check() -> None:
        if time.monotonic() - began > _MOST_SECONDS_A_FRAME:
            raise TimeoutError

    with suppress(TimeoutError), stoppable_by(check):
        for frame in _frames(wanted):
            frames.append(frame)
            if time.monotonic() - began > _SECONDS_A_TURN:
                break
    return frames


def _frames(wanted: Wanted) -> Iterator[str]:
    check, scenario = own_work.check_at(wanted.route), links.from_token(wanted.scenario)
    sliders = main_sliders(check, scenario) if check else []
    if not (check and sliders) or any(each.keys() - set(sliders) for each in wanted.positions):
        raise InputError("There is no such slider.")
    pinned = links.from_token(wanted.pinned) if wanted.pinned else None
    view = View(check, scenario, sliders, pinned)
    for position in wanted.positions:
        yield view.frame(position).as_json()


def _answer(line: bytes) -> bytes:
    try:
        return BETWEEN_FRAMES.join(map(str.encode, one_turn(Wanted.model_validate_json(line))))
    except EpsilonDeskError:
        return REFUSED


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(15)  # Pages come first.
    gc.freeze()
    answer_lines(_answer)
