"""What Streamlit's routes for signing in and out leave undone.

They mark no cookie Secure, say nothing of a failure, and sign out only the one tab.
"""

from anyio import to_thread
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from epsilon_desk.foundation.errors import StorageError
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.visitors import Credentials, policy
from epsilon_desk_ui.framework import streamlit_internals as internals
from epsilon_desk_ui.framework.escaping import Markup

_FAILED = "You are not signed in"
_DOCTOR = "If it happens again, ask whoever runs this server to run “epsilon-desk doctor”."
_PAGE = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>{0} · Epsilon Desk</title>'
    '<meta name="viewport" content="width=device-width"><meta name="color-scheme" '
    'content="light dark"><body style="font:17px/1.5 system-ui;max-width:34em;margin:18vh auto;'
    'padding:0 1em"><main><h1 style="font-family:serif">{0}</h1><p>{1}</p>'
    '<p><a href="/">Back to Epsilon Desk</a></p></main>'
)


class SignInRoutes:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, is_replaced = Request(scope), False

        async def send_amended(message: Message) -> None:
            nonlocal is_replaced
            if message["type"] == "http.response.start":
                if _is_https(request):
                    message["headers"] = list(map(_secured, message["headers"]))
                if page := await _explanation(request, message):
                    is_replaced = True
                    page.raw_headers += [h for h in message["headers"] if h[0] == b"set-cookie"]
                    await page(scope, receive, send)
            if not is_replaced:
                await send(message)

        await self._app(scope, receive, send_amended)


def _is_https(request: Request) -> bool:
    settings = policy().sign_in
    return request.headers.get("x-forwarded-proto") == "https" or bool(
        settings and str(settings.auth["redirect_uri"]).startswith("https:")
    )


def _secured(header: tuple[bytes, bytes]) -> tuple[bytes, bytes]:
    name, value = header
    is_bare = name == b"set-cookie" and b"; secure" not in value.lower()
    return (name, value + b"; Secure") if is_bare else header


async def _explanation(request: Request, response: Message) -> HTMLResponse | None:
    """A page in place of Streamlit's response, if something went wrong."""
    path = request.scope["path"]
    if path == internals.SIGN_IN_ROUTE and response["status"] >= 400:
        return _page(_FAILED, f"The sign-in provider could not be reached. {_DOCTOR}", 502)
    if path == internals.RETURN_ROUTE and (cause := _why_it_failed(request, response)):
        return _page(_FAILED, cause, 401)
    if path == internals.SIGN_OUT_ROUTE:
        try:
            await to_thread.run_sync(stores.sign_out, Credentials.of(request))
        except StorageError:
            advice = "The database could not note that you signed out, so they may still work."
            return _page("Close your other tabs", advice, 503)
    return None


def _why_it_failed(request: Request, response: Message) -> str:
    """In our own words, since anyone can write what the address holds."""
    asked, cookies = request.query_params, Headers(raw=response["headers"]).getlist("set-cookie")
    if asked.get("error") == "access_denied":
        return (
            "The sign-in was cancelled, or your organisation has not given you Epsilon Desk. "
            "Try again, or ask your IT department."
        )
    if "error" in asked:
        return f"The sign-in provider turned the request down. {_DOCTOR}"
    # Signing out returns here with no code, and Back repeats a code that was used.
    is_harmless = "code" not in asked or not Credentials.of(request).visitor().refusal
    if is_harmless or internals.has_sign_in_cookie(cookies):
        return ""
    return f"The sign-in took too long, or could not be confirmed. Try again. {_DOCTOR}"


def _page(title: str, text: str, status: int) -> HTMLResponse:
    return HTMLResponse(_PAGE.format(title, text), status, {"cache-control": "no-store"})
