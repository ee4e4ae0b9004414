"""Turns away foreign hosts, foreign pages and endless links before Streamlit sees them.

Streamlit checks only WebSockets, and a foreign origin makes it ask an outside host for this
machine's public address.
"""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from epsilon_desk.scenarios import links

_RESPONSE_HEADERS = {
    # The browser itself then refuses to contact any other host, whatever a page holds.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; frame-ancestors 'none'"
    ),
    # The address holds the whole scenario, so it must not follow a click on a source.
    "Referrer-Policy": "strict-origin",
}
_POLICY_VIOLATION = 1008


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = {host.strip("[]").lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        else:
            await refusal(scope, receive, send)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # The address that the connection arrived at cannot be someone else's name for us.
        own_address, _ = scope.get("server") or ("", 0)
        if _name_in(host) not in {*self._hosts, own_address}:
            advice = "Whoever runs it can add the name with --allow-host."
            return PlainTextResponse(f"Epsilon Desk does not answer to this name. {advice}", 403)
        own_origins = (f"http://{host}", f"https://{host}")
        if headers.get("origin", own_origins[0]).lower() not in own_origins:
            return PlainTextResponse("Epsilon Desk does not answer other sites.", 403)
        # Streamlit would drop such a query without a word, and show the defaults.
        if len(scope["query_string"]) > 2 * links.MOST_CHARACTERS:
            limit = f"the limit is {links.MOST_CHARACTERS:,} characters"
            return PlainTextResponse(f"The link is too long: {limit}.", 414)
        return None


def _name_in(host_header: str) -> str | None:
    try:
        return None if "@" in host_header else urlsplit(f"//{host_header}").hostname
    except ValueError:
        return None
