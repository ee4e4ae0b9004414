"""A real server on loopback. Foreign names appear in headers only; nothing is sent to them."""

import socket
import sys
import time

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.launching import run_page, serving

# Streamlit's look-ups of this machine's addresses are replaced by a line in the log.
WITH_LOOK_UPS_MOCKED = """
import sys
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("LOOK-UP", flush=True)
from epsilon_desk_ui.cli import main
main(["--no-browser", "--allow-host", "desk.example", *sys.argv[1:]])
"""


@pytest.fixture(scope="module")
def server():
    with serving((sys.executable, "-c", WITH_LOOK_UPS_MOCKED)) as running:
        yield running


def open_stream(server, host, origin):
    local = socket.create_connection(("127.0.0.1", server.port))
    with connect(f"ws://{host}/_stcore/stream", sock=local, origin=origin) as stream:
        return stream.response.status_code


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
    assert f"running at {server.url}" in server.output()


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "[::1]", "desk.example"])
def test_its_own_names_are_served(server, name):
    host = f"{name}:{server.port}"
    assert server.get(Host=host, Origin=f"http://{host}").status == 200
    assert open_stream(server, host, f"http://{host}") == 101


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "a@localhost", "["])
def test_a_foreign_host_is_refused(server, host):
    assert server.get(Host=host).status == 403


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused_before_any_look_up(server, origin):
    assert server.get("/_stcore/health", Origin=origin).status == 403
    with pytest.raises(InvalidStatus, match="403"):
        open_stream(server, f"127.0.0.1:{server.port}", origin)
    assert "LOOK-UP" not in server.output()


def test_the_browser_is_told_to_contact_no_other_host(server):
    assert server.get().headers["Content-Security-Policy"].startswith("default-src 'self' ")


@pytest.mark.parametrize(
    ("length", "answer"), [(39_000, b"200 OK"), (1_000_000, b"The link is too long")]
)
def test_a_long_link_arriving_in_pieces_gets_an_answer(server, length, answer):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(b"GET /?s=" + b"A" * length)
        time.sleep(0.2)
        connection.sendall(b" HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        assert answer in connection.makefile("rb").read()


def test_a_closed_tab_can_be_forgotten_at_once():
    script = """
import sys
from streamlit import runtime
from epsilon_desk_ui.cli import main
from epsilon_desk_ui.framework import streamlit_internals as internals
from epsilon_desk_ui.server import health

def sweep():
    internals.forget_closed_tabs(at_once=True)
    tabs = runtime.get_instance()._session_mgr.list_sessions()
    print(f"[{len(tabs)} tabs, {internals.bytes_not_yet_taken()} bytes]", flush=True)

health._problem = sweep
main(["--no-browser", *sys.argv[1:]])
"""
    with serving((sys.executable, "-c", script)) as server, server.stream() as staying:
        run_page(staying, "lesson")
        with server.stream() as leaving:
            run_page(leaving, "lesson")
        run_page(staying, "lesson")
        assert server.get("/health").status == 200
        assert "[1 tabs, 0 bytes]" in server.output()
