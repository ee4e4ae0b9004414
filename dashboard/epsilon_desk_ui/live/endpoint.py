"""Hands a page the frames for the positions that its sliders could be moved to. Internal.

A request carries its whole scenario, as a link does, so nothing is stored and no session is needed.
"""

import time

from anyio import CapacityLimiter, to_thread
from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from epsilon_desk.scenarios import links
from epsilon_desk_ui.framework.scheduler import SCHEDULER
from epsilon_desk_ui.framework.worker import Worker
from epsilon_desk_ui.live.wanted import BETWEEN_FRAMES, REFUSED, Wanted

PATH = "_internal/frames"
# The page then asks for the rest, so no request holds the server for long.
_SECONDS_A_REPLY = 0.3
# With this many turns waiting, or on a crowded server, only a slider that is held gets frames.
_LONGEST_QUEUE = 4


def route() -> Route:
    worker, limiter = Worker("epsilon_desk_ui.live.answering"), CapacityLimiter(1)
    worker.start()

    async def frames_for(request: Request, wanted: Wanted) -> list[bytes]:
        deadline, frames = time.monotonic() + _SECONDS_A_REPLY, list[bytes]()
        while wanted.positions and time.monotonic() < deadline:
            if SCHEDULER.is_crowded or limiter.statistics().tasks_waiting >= _LONGEST_QUEUE:
                del wanted.positions[max(0, wanted.held - len(frames)) :]
                if not wanted.positions:
                    break
            async with limiter:
                if await request.is_disconnected():
                    break
                asked = wanted.model_dump_json().encode()
                if not (turn := await to_thread.run_sync(worker.ask, asked)):
                    break
            if turn == REFUSED:
                raise ValueError
            frames += (more := turn.split(BETWEEN_FRAMES))
            del wanted.positions[: len(more)]
        return frames

    async def reply(request: Request) -> Response:
        try:
            frames = await frames_for(request, Wanted.model_validate_json(await request.body()))
        except (ValidationError, ValueError, ClientDisconnect):
            return PlainTextResponse("This is not a request for frames.", 400)
        return Response(b"[%s]" % b",".join(frames), media_type="application/json")

    return Route(f"/{PATH}", reply, methods=["POST"], max_body_size=8 * links.MOST_CHARACTERS)
