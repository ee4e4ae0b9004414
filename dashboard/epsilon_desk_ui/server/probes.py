"""Requests like those of a real sign-in and a real browser, to see what would fail."""

import base64
import secrets
from typing import Any
from urllib.parse import urlsplit

import httpx

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios import links
from epsilon_desk_ui.access.policy import is_loopback
from epsilon_desk_ui.access.settings import SignInSettings
from epsilon_desk_ui.framework.streamlit_internals import RETURN_ROUTE, STREAM_ROUTE
from epsilon_desk_ui.server import health

_SECONDS = 10
_SWITCHING_PROTOCOLS, _TOO_LARGE = 101, 413


def provider(settings: SignInSettings) -> str:
    auth = settings.auth
    described = _json(_ask("server_metadata_url", "GET", auth["server_metadata_url"]))
    issuer, token_address = described.get("issuer"), described.get("token_endpoint")
    if not (issuer and token_address):
        raise InputError("server_metadata_url does not describe an OpenID provider.")
    if settings.issuer not in ("", issuer):
        raise InputError(f"Its issuer is {quoted(issuer, 200)}, but [access] gives another.")
    # A provider checks the client before the code (RFC 6749, section 4.1.3), so any code will do.
    reply = _ask(
        "Its token endpoint",
        "POST",
        token_address,
        auth=(str(auth["client_id"]), str(auth["client_secret"])),
        data={
            "grant_type": "authorization_code",
            "code": "doctor",
            "redirect_uri": auth["redirect_uri"],
        },
    )
    if reply.status_code == 401 or _json(reply).get("error") in (
        "invalid_client",
        "unauthorized_client",
    ):
        raise InputError("It refuses client_id or client_secret. The secret may have expired.")
    return (
        f"{issuer} answers, and does not refuse the client. It must have {auth['redirect_uri']} "
        "registered, for signing in and for signing out."
    )


def proxy(settings: SignInSettings) -> str:
    origin = str(settings.auth["redirect_uri"]).removesuffix(RETURN_ROUTE)
    address = urlsplit(origin)
    if address.scheme != "https" and not is_loopback(address.hostname or ""):
        raise InputError("redirect_uri is not HTTPS, so a sign-in could be read on its way.")
    reply = _ask(origin, "GET", origin + health.PATH)
    if reply.text != health.FINE:
        said = quoted(reply.text, 200) if "text/plain" in _kind(reply) else "Is the server running?"
        raise InputError(f"{origin}{health.PATH} answers {reply.status_code}. {said}")
    upgrade = {
        "Origin": origin,
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(secrets.token_bytes(16)).decode(),
    }
    if _ask(origin, "GET", origin + STREAM_ROUTE, headers=upgrade).status_code != (
        _SWITCHING_PROTOCOLS
    ):
        raise InputError("Pages would stay blank: it must pass on Host, Upgrade and Connection.")
    if _ask(origin, "GET", f"{origin}/?s={'a' * links.MOST_CHARACTERS}").is_error:
        raise InputError("It refuses a long link. Set large_client_header_buffers.")
    if _ask(origin, "PUT", origin + health.PATH, content=bytes(2**21)).status_code == _TOO_LARGE:
        raise InputError("It refuses an upload of 2 MB. Set client_max_body_size.")
    return f"{origin} is healthy, and passes on WebSockets, long links and uploads."


def _ask(name: str, method: str, address: str, **options: Any) -> httpx.Response:  # noqa: ANN401
    try:
        return httpx.request(method, address, timeout=_SECONDS, **options)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"{name} cannot be reached: {error or 'it does not answer'}.") from None


def _kind(reply: httpx.Response) -> str:
    return str(reply.headers.get("content-type", ""))


def _json(reply: httpx.Response) -> dict[str, Any]:
    try:
        return dict(reply.json())
    except (ValueError, TypeError):
        return {}
