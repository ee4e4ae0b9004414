"""Counts uploads as they arrive, before any page has seen them.

A page refuses one in its own words. This is the limit behind that, for a flood or a script.
"""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from epsilon_desk.tables.limits import MOST_BYTES
from epsilon_desk_ui.framework import streamlit_internals
from epsilon_desk_ui.tables import room


class UploadLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._on_their_way = app, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT" or streamlit_internals.UPLOAD_ROUTE not in scope["path"]:
            await self._app(scope, receive, send)
            return
        stated = Headers(scope=scope).get("content-length", "")
        size = min(int(stated), MOST_BYTES) if stated.isdigit() else MOST_BYTES
        waiting = self._on_their_way + streamlit_internals.bytes_not_yet_taken()
        if waiting + size > room.most_bytes() + MOST_BYTES:
            await PlainTextResponse(room.BUSY, 503)(scope, receive, send)
            return
        self._on_their_way += size
        try:
            await self._app(scope, receive, send)
        finally:
            self._on_their_way -= size
