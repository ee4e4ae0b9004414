"""Hands a page the frames for the positions that its sliders could be moved to. Internal.

A request carries its whole scenario, as a link does, so nothing is stored and no session is needed.
"""

import time
from collections.abc import Iterator
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from epsilon_desk.foundation.errors import EpsilonDeskError, InputError
from epsilon_desk.scenarios import links, own_work
from epsilon_desk.scenarios.exploring.sliders import main_sliders
from epsilon_desk_ui.live.frames import View

PATH = "_internal/frames"
# The page then asks for the rest, so no request holds the server for long.
_SECONDS_A_REPLY = 0.3
# Requests take turns, so that a short one never waits for a long one.
_SECONDS_A_TURN = 0.04
# More would finish no sooner, and would crowd out everyone's reruns.
_THREADS = 2


class _Wanted(BaseModel):
    route: str
    scenario: str
    pinned: str | None
    positions: Annotated[list[dict[str, float]], Field(max_length=1000)]


def route() -> Route:
    limiter = CapacityLimiter(_THREADS)

    async def reply(request: Request) -> Response:
        deadline, frames = time.monotonic() + _SECONDS_A_REPLY, list[str]()
        try:
            coming = _frames(_Wanted.model_validate_json(await request.body()))
            while more := await to_thread.run_sync(_one_turn, coming, limiter=limiter):
                frames += more
                if time.monotonic() > deadline or await request.is_disconnected():
                    break
        except (ValidationError, EpsilonDeskError, ClientDisconnect):
            return PlainTextResponse("This is not a request for frames.", 400)
        return Response(f"[{','.join(frames)}]", media_type="application/json")

    return Route(f"/{PATH}", reply, methods=["POST"], max_body_size=8 * links.MOST_CHARACTERS)


def _one_turn(coming: Iterator[str]) -> list[str]:
    deadline, frames = time.monotonic() + _SECONDS_A_TURN, []
    for frame in coming:
        frames.append(frame)
        if time.monotonic() > deadline:
            break
    return frames


def _frames(wanted: _Wanted) -> Iterator[str]:
    check, scenario = own_work.check_at(wanted.route), links.from_token(wanted.scenario)
    sliders = main_sliders(check, scenario) if check else []
    if not (check and sliders) or any(each.keys() - set(sliders) for each in wanted.positions):
        raise InputError("There is no such slider.")
    pinned = links.from_token(wanted.pinned) if wanted.pinned else None
    view = View(check, scenario, sliders, pinned)
    for position in wanted.positions:
        yield view.frame(position).as_json()
