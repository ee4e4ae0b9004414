"""All that we use or patch of Streamlit and its server beyond what they make public.

This is why Streamlit's version is capped. tests/dashboard/test_streamlit_internals.py fails if an
upgrade moves any of it.
"""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from streamlit import runtime
from streamlit.errors import StreamlitSecretNotFoundError
from streamlit.file_util import get_static_dir
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_auth_routes import _get_cookie_value_from_request
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
from uvicorn.protocols.http import h11_impl

UPLOAD_ROUTE = "/_stcore/upload_file/"
STREAM_ROUTE = "/_stcore/stream"
SIGN_IN_ROUTE, RETURN_ROUTE, SIGN_OUT_ROUTE = "/auth/login", "/oauth2callback", "/auth/logout"


@cache
def vega_loader() -> str:
    """The address, from any page, of the module with which Streamlit loads its own Vega.

    vl-convert has a copy too, but takes two seconds and 130 MB to hand it over.
    """
    (module,) = Path(get_static_dir()).glob("static/js/loadVegaEmbed.*.js")
    return f"static/js/{module.name}"


def is_history_navigation() -> bool:
    """Whether Back or Forward caused this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def forget_upload(file_id: str) -> None:
    """Streamlit would keep its own copy until the tab is closed."""
    context = get_script_run_ctx()
    assert context
    assert isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def interruption_point() -> Callable[[], None]:
    """What Streamlit calls at each use of the state, and that raises to end this run."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_state._yield_callback if context else lambda: None


def forget_widgets_not_drawn() -> None:
    """Streamlit would keep their callbacks, and so a closed file, for as long as the tab."""
    context = get_script_run_ctx()
    assert context
    drawn = context.shared.widget_ids_this_run.snapshot()
    with context.session_state._lock:
        known = context.session_state._state._new_widget_state.widget_metadata
        for each in known.keys() - drawn:
            if known[each].callback:
                del known[each]


def connection_check() -> Callable[[], bool]:
    """Tells any thread whether the tab of this run is still connected."""
    context = get_script_run_ctx(suppress_warning=True)
    if not (context and runtime.exists()):
        return lambda: True
    return partial(runtime.get_instance().is_active_session, context.session_id)


def forget_closed_tabs(*, at_once: bool = False) -> None:
    """Streamlit drops one that has had its time to reconnect only when another tab closes."""
    if runtime.exists():
        manager: Any = runtime.get_instance()._session_mgr
        with manager._storage_lock:
            waiting = manager._session_storage._cache
            waiting.clear() if at_once else waiting.expire()


def bytes_not_yet_taken() -> int:
    """Of the uploads that Streamlit itself holds."""
    if not runtime.exists():
        return 0
    manager: Any = runtime.get_instance().uploaded_file_mgr
    sessions = list(manager.file_storage.values())
    return sum(len(file.data) for files in sessions for file in list(files.values()))


def sign_in_claims(request: Request) -> dict[str, Any]:
    """What `st.user` would hold, for a request that runs no page. Empty unless rightly signed."""
    cookie = _get_cookie_value_from_request(request, USER_COOKIE_NAME)
    claims: dict[str, Any] = json.loads(cookie) if cookie else {}
    return claims


def has_sign_in_cookie(set_cookies: Iterable[str]) -> bool:
    """Whether these Set-Cookie values sign someone in."""
    return any(re.match(f'{USER_COOKIE_NAME}=(?!"")', each) for each in set_cookies)


def secrets_afresh() -> dict[str, Any]:
    """Streamlit's own watcher lags, and misses a file that is made later."""
    st.secrets._reset()
    return st.secrets.to_dict()


def is_for_want_of_a_file(error: StreamlitSecretNotFoundError) -> bool:
    """The same error stands for no secrets.toml, and for one that cannot be parsed."""
    return error.error_id == "no-secrets-found"


def keep_uploads_in_memory(most_bytes: int) -> None:
    """Starlette would write any upload above 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = most_bytes


def allow_long_addresses(most_bytes: int) -> None:
    """Uvicorn gives up on a request whose head passes 16 KB between two packets."""
    h11_impl.DEFAULT_MAX_INCOMPLETE_EVENT_SIZE = most_bytes  # type: ignore[attr-defined]
