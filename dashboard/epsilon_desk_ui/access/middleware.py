"""Applies the policy at the addresses of uploads and downloads.

Streamlit itself takes an upload from any session, and gives a file to anyone who has its address.
"""

import hashlib

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from epsilon_desk_ui.access.policy import Visitor
from epsilon_desk_ui.access.visitors import policy, visitor
from epsilon_desk_ui.framework import streamlit_internals

_PRIVATE = "; for="


def for_this_visitor(media_type: str) -> str:
    """Marks a download, for FileAccess to read on its way out."""
    return f"{media_type}{_PRIVATE}{_mark(visitor().admitted().email)}"


class FileAccess:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if streamlit_internals.UPLOAD_ROUTE in scope["path"] and (
            refusal := _sender(scope).refusal
        ):
            await PlainTextResponse(refusal, 403)(scope, receive, send)
            return
        is_withheld = False

        async def send_if_theirs(message: Message) -> None:
            nonlocal is_withheld
            if message["type"] == "http.response.start" and (owner := _owner_of(message)):
                sender = _sender(scope)
                is_withheld = bool(sender.refusal) or _mark(sender.email) != owner
                message["headers"] = [*message["headers"], (b"cache-control", b"no-store")]
                if is_withheld:
                    refusal = "This file was made for someone else. Download your own in the app."
                    await PlainTextResponse(refusal, 403)(scope, receive, send)
            if not is_withheld:
                await send(message)

        await self._app(scope, receive, send_if_theirs)


def _mark(email: str) -> str:
    return hashlib.sha256(email.encode()).hexdigest()


def _owner_of(response: Message) -> str:
    media_type = Headers(raw=response["headers"]).get("content-type", "")
    return media_type.partition(_PRIVATE)[2].partition(";")[0]


def _sender(scope: Scope) -> Visitor:
    request = Request(scope)
    claims = streamlit_internals.sign_in_claims(request) if policy().has_sign_in else {}
    return policy().visitor(claims, request.headers)
