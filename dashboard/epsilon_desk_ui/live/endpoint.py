"""Hands a page the frames for the positions that its sliders could be moved to. Internal.

A request carries its whole scenario, as a link does, so nothing is stored and no session is needed.
"""

import subprocess
import sys
import time
from contextlib import suppress

from anyio import CapacityLimiter, to_thread
from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from epsilon_desk.scenarios import links
from epsilon_desk_ui.framework.scheduler import SCHEDULER
from epsilon_desk_ui.live.wanted import BETWEEN_FRAMES, REFUSED, Wanted

PATH = "_internal/frames"
# The page then asks for the rest, so no request holds the server for long.
_SECONDS_A_REPLY = 0.3
# With this many turns waiting, or on a crowded server, only a slider that is held gets frames.
_LONGEST_QUEUE = 4


class Worker:
    """One caller at a time. If its process has died, the next call starts another."""

    def __init__(self) -> None:
        self._process = self._started()

    def one_turn(self, wanted: Wanted) -> bytes:
        if self._process.poll() is not None:
            self._process = self._started()
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(f"{wanted.model_dump_json()}\n".encode())
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        return line[:-1] if line.endswith(b"\n") else b""

    @staticmethod
    def _started() -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "epsilon_desk_ui.live.worker"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def route() -> Route:
    worker, limiter = Worker(), CapacityLimiter(1)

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
                if not (turn := await to_thread.run_sync(worker.one_turn, wanted)):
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
