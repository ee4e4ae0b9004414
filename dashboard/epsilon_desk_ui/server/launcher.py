"""Starts the dashboard with the settings in .streamlit/config.toml, from any folder."""

import errno
import gc
import importlib
import os
import socket
import threading
import tomllib
import webbrowser
from argparse import Namespace
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from epsilon_desk.foundation.errors import InputError, StorageError
from epsilon_desk.services.health import database_place
from epsilon_desk_ui.access import public_address, visitors
from epsilon_desk_ui.access.middleware import FileAccess
from epsilon_desk_ui.access.sign_in_routes import SignInRoutes
from epsilon_desk_ui.bundle import PACKAGE, bundled
from epsilon_desk_ui.commands.output import say
from epsilon_desk_ui.framework import memory, streamlit_internals
from epsilon_desk_ui.live import endpoint
from epsilon_desk_ui.server import batching, health, upkeep
from epsilon_desk_ui.server.arrivals import UploadLimit
from epsilon_desk_ui.server.guard import Guard
from epsilon_desk_ui.tables import room

_EVERY_ADDRESS = ("0.0.0.0", "::")
_LONGEST_REQUEST_HEAD = 3 * 2**20  # More than a browser will send.


def settings() -> dict[str, Any]:
    """config.toml with dotted keys, as Streamlit takes it."""
    return dict(_flattened(tomllib.loads(bundled(".streamlit/config.toml").read_text("utf-8"))))


def run(options: Namespace) -> None:
    serve(options.host, options.port, options.allow_host, open_browser=options.browser)


def serve(
    host: str | None, port: int | None, more_hosts: Sequence[str], *, open_browser: bool
) -> None:
    config = settings()
    address = (host or config["server.address"]).strip("[]")
    port = config["server.port"] if port is None else port
    _check_can_listen(address, port)
    # A mistake in either is named now, and not on every page.
    public_address.configured()
    room.most_bytes()
    memory.keep_in_one_pool()

    hosts = [*config["server.allowedHosts"], *more_hosts]
    if address in _EVERY_ADDRESS:
        url_host = "localhost"
        hosts.append(socket.gethostname())
    else:
        url_host = f"[{address}]" if ":" in address else address
        hosts.append(address)
    url = f"http://{url_host}:{port}"

    @asynccontextmanager
    async def announce(_: st.App) -> AsyncIterator[None]:
        # Load the heavy modules now and exempt them from garbage collection, which would
        # otherwise walk them all in the middle of a slider's rerun.
        importlib.import_module("epsilon_desk_ui.checks.page")
        gc.freeze()
        stranger = visitors.policy().visitor({}, {})
        if not (is_off := stranger.refusal and not stranger.can_sign_in):
            upkeep.start_verifying()
        upkeep.start_sweeping()
        say(f"Epsilon Desk is running at {url} (press Ctrl+C to stop)")
        say(stranger.refusal if is_off else _about_the_database())
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        yield

    batching.install()
    streamlit_internals.allow_long_addresses(_LONGEST_REQUEST_HEAD)
    # Streamlit cuts a request off soon after its own limit.
    streamlit_internals.keep_uploads_in_memory(2 * config["server.maxUploadSize"] * 2**20)
    config |= {
        "server.address": address,
        "server.port": port,
        # On every address, only the guard knows which of them a connection arrived at.
        "server.allowedHosts": ["*"] if address in _EVERY_ADDRESS else hosts,
    }
    middleware = [
        Middleware(Guard, hosts),
        Middleware(SignInRoutes),
        Middleware(FileAccess),
        Middleware(UploadLimit),
    ]
    app = st.App(
        PACKAGE / "app.py",
        routes=[endpoint.route(), health.route()],
        middleware=middleware,
        lifespan=announce,
    )
    app.run(config=config)


def _about_the_database() -> str:
    try:
        return f"Its database is {database_place()}"
    except StorageError:  # The upkeep has named the fault.
        return "It has no database."


def _check_can_listen(address: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise InputError(f"The port must be from 1 to 65535, not {port}.")
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            # As the server does. On Windows the same option would take over a busy port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            probe.bind((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use, perhaps by another Epsilon Desk. "
                f"Close that program, or choose another port, as in --port {port % 65535 + 1}."
            ) from None
        raise InputError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
