"""Applies the policy at the addresses of uploads and downloads.

Streamlit itself takes an upload from any session, and gives a file to anyone who has its address.
"""

import hashlib

from anyio import to_thread
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from epsilon_desk.foundation.errors import StorageError
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.policy import Visitor
from epsilon_desk_ui.access.visitors import Credentials, visitor
from epsilon_desk_ui.framework import streamlit_internals

_PRIVATE = "; for="


def for_this_visitor(media_type: str) -> str:
    """Marks a download, for FileAccess to read on its way out."""
    return f"{media_type}{_PRIVATE}{_mark(visitor().admitted().account)}"


class FileAccess:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if streamlit_internals.UPLOAD_ROUTE in scope["path"] and (
            refusal := (await _sender(scope)).refusal
        ):
            await PlainTextResponse(refusal, 403)(scope, receive, send)
            return
        is_withheld = False

        async def send_if_theirs(message: Message) -> None:
            nonlocal is_withheld
            if message["type"] == "http.response.start" and (owner := _owner_of(message)):
                sender = await _sender(scope)
                is_withheld = bool(sender.refusal) or _mark(sender.account) != owner
                message["headers"] = [*message["headers"], (b"cache-control", b"no-store")]
                if is_withheld:
                    refusal = "This file was made for someone else. Download your own in the app."
                    await PlainTextResponse(refusal, 403)(scope, receive, send)
            if not is_withheld:
                await send(message)

        await self._app(scope, receive, send_if_theirs)


def _mark(account: str) -> str:
    return hashlib.sha256(account.encode()).hexdigest()


def _owner_of(response: Message) -> str:
    media_type = Headers(raw=response["headers"]).get("content-type", "")
    return media_type.partition(_PRIVATE)[2].partition(";")[0]


async def _sender(scope: Scope) -> Visitor:
    try:
        return await to_thread.run_sync(stores.visitor_on_record, Credentials.of(Request(scope)))
    except StorageError as error:
        return Visitor(refusal=str(error))
