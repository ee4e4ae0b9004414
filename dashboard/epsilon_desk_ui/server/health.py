"""The health check. Anyone may ask, so it names only the part that has failed."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from epsilon_desk.foundation.errors import StorageError, UnverifiedError
from epsilon_desk.services.health import check_quickly
from epsilon_desk_ui.access import visitors

PATH = "/health"
FINE = "ok"


def route() -> Route:
    def reply(_: Request) -> PlainTextResponse:
        problem = _problem()
        text = f"{problem} Run “epsilon-desk doctor”." if problem else FINE
        return PlainTextResponse(text, 503 if problem else 200, {"cache-control": "no-store"})

    return Route(PATH, reply)


def _problem() -> str:
    stranger = visitors.policy().visitor({}, {})
    if visitors.policy().fault:
        return "Sign-in is set up wrongly."
    if stranger.refusal and not stranger.can_sign_in:  # It plans only, and has no database.
        return ""
    try:
        check_quickly()
    except UnverifiedError:
        return "The record does not verify."
    except StorageError:
        return "The database cannot be used."
    return ""
