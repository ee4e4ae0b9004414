"""Puts each visitor to the policy: on a page, and at the addresses of uploads and downloads.

Streamlit itself takes an upload from any session, and gives a file to anyone who has its address.
"""

import hashlib
import json
from functools import cache

import streamlit as st
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.errors import StreamlitSecretNotFoundError

from epsilon_desk_ui.access.policy import Policy, Visitor

_UPLOADS = "/_stcore/upload_file/"
_PRIVATE = "; for="


@cache
def policy() -> Policy:
    """From Streamlit's own settings, so that it holds however the server was started."""
    address, hosts = st.get_option("server.address"), st.get_option("server.allowedHosts")
    try:
        secrets = st.secrets.to_dict()
    except StreamlitSecretNotFoundError as error:
        if error.error_id != "no-secrets-found":
            return Policy(True, fault="secrets.toml is not valid TOML")
        secrets = {}
    return Policy.of(address, hosts, secrets)


def visitor() -> Visitor:
    """The one whose page is being drawn."""
    return policy().visitor(st.user.to_dict() if policy().has_sign_in else {}, st.context.headers)


def for_this_visitor(media_type: str) -> str:
    """Marks a download, for the Doorkeeper to read on its way out."""
    return f"{media_type}{_PRIVATE}{_mark(visitor().admitted().email)}"


class Doorkeeper:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if _UPLOADS in scope["path"] and (refusal := _sender(scope).refusal):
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
    # Not public in Streamlit, so its version is capped and a browser test signs in.
    from streamlit.web.server.starlette.starlette_auth_routes import _get_cookie_value_from_request
    from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

    request = Request(scope)
    cookie = policy().has_sign_in and _get_cookie_value_from_request(request, USER_COOKIE_NAME)
    return policy().visitor(json.loads(cookie) if cookie else {}, request.headers)
