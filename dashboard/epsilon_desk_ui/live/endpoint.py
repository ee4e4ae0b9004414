"""Hands a page the frames for the positions that its sliders could be moved to. Internal.

A request carries its whole scenario, as a link does, so nothing is stored and no session is needed.
"""

import json
import time
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from epsilon_desk.foundation.errors import EpsilonDeskError, InputError
from epsilon_desk.scenarios import links, own_work
from epsilon_desk.scenarios.exploring.sliders import main_sliders
from epsilon_desk_ui.live.frames import View

PATH = "_internal/frames"
# The page then asks for the rest, so no request holds the server for long.
_SECONDS_A_REPLY = 0.3
# More threads would finish no sooner, and would crowd out everyone's reruns.
_THREADS = 2


class _Wanted(BaseModel):
    route: str
    scenario: str
    pinned: str | None
    positions: Annotated[list[dict[str, float]], Field(max_length=1000)]


def route() -> Route:
    limiter = CapacityLimiter(_THREADS)

    async def reply(request: Request) -> Response:
        try:
            wanted = _Wanted.model_validate_json(await request.body())
            frames = await to_thread.run_sync(_frames, wanted, limiter=limiter)
        except (ValidationError, EpsilonDeskError):
            return PlainTextResponse("This is not a request for frames.", 400)
        return Response(frames, media_type="application/json")

    return Route(f"/{PATH}", reply, methods=["POST"], max_body_size=8 * links.MOST_CHARACTERS)


def _frames(wanted: _Wanted) -> str:
    """For as many of the positions as there is time for, from the first."""
    deadline = time.monotonic() + _SECONDS_A_REPLY
    check, scenario = own_work.check_at(wanted.route), links.from_token(wanted.scenario)
    sliders = main_sliders(check, scenario) if check else []
    if not (check and sliders) or any(each.keys() - set(sliders) for each in wanted.positions):
        raise InputError("There is no such slider.")
    view = View(
        check, scenario, sliders, links.from_token(wanted.pinned) if wanted.pinned else None
    )
    frames: list[dict[str, Any]] = []
    for position in wanted.positions:
        frames.append(view.frame(position).for_the_browser())
        if time.monotonic() > deadline:
            break
    return json.dumps(frames, separators=(",", ":"), ensure_ascii=False)
