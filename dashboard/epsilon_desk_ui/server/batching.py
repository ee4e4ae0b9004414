"""Sends a page to the browser in one piece.

Streamlit wakes its event loop for each of a page's hundred elements, and on a busy server the loop
then waits for Python's lock each time. Like framework/streamlit_internals.py, this uses what
Streamlit and Uvicorn do not make public.
"""

import asyncio
from collections import deque
from functools import cache, partial
from typing import Any, cast

from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent
from streamlit.runtime.session_manager import SessionClientDisconnectedError
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

# A slow page still shows its first elements this soon.
_SECONDS_HELD = 0.06
_connection_made = WebSocketsSansIOProtocol.connection_made
_populate_theme = app_session._populate_theme_msg


def install() -> None:
    AppSession._on_scriptrunner_event = _hold  # type: ignore[method-assign,assignment]
    Runtime._enqueued_some_message = _wake  # type: ignore[method-assign,assignment]
    WebSocketsSansIOProtocol.connection_made = _connect  # type: ignore[method-assign,assignment]
    app_session._populate_theme_msg = _copy_theme


def _hold(session: AppSession, sender: Any, event: ScriptRunnerEvent, **details: Any) -> None:  # noqa: ANN401
    held = vars(session).setdefault("_held_events", deque())
    handle = session._handle_scriptrunner_event_on_event_loop
    held.append(partial(handle, sender, event, **details))

    def release() -> None:
        while held:
            held.popleft()()
        _send_all(session)

    def release_later() -> None:
        asyncio.get_running_loop().call_later(_SECONDS_HELD, release)

    if event is not ScriptRunnerEvent.ENQUEUE_FORWARD_MSG:
        session._call_soon_on_event_loop(release)
    elif len(held) == 1:
        session._call_soon_on_event_loop(release_later)


def _send_all(session: AppSession) -> None:
    """The runtime's own loop would go round once for each message."""
    runtime = Runtime.instance()
    if active := runtime._session_mgr.get_active_session_info(session.id):
        try:
            for message in session.flush_browser_queue():
                runtime._send_message(active, message)
        except SessionClientDisconnectedError:
            runtime.disconnect_session(session.id, client=active.client)


class _JoiningTransport:
    """Joins all that is written in one round of the event loop into one write."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._unwritten = transport, list[bytes]()

    def write(self, data: bytes) -> None:
        if not self._unwritten:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unwritten.append(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        if not self._transport.is_closing():
            self._transport.write(b"".join(self._unwritten))
        self._unwritten.clear()

    def __getattr__(self, name: str) -> object:
        return getattr(self._transport, name)


def _connect(protocol: WebSocketsSansIOProtocol, transport: asyncio.Transport) -> None:
    _connection_made(protocol, cast(asyncio.Transport, _JoiningTransport(transport)))


def _wake(runtime: Runtime) -> None:
    shared = runtime._get_async_objs()
    if asyncio._get_running_loop() is shared.eventloop:
        shared.need_send_data.set()
    else:
        shared.eventloop.call_soon_threadsafe(shared.need_send_data.set)


def _copy_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
    if (theme := _theme(section)).ByteSize():
        msg.MergeFrom(theme)


@cache
def _theme(section: str) -> CustomThemeConfig:
    _populate_theme(theme := CustomThemeConfig(), section)
    return theme
