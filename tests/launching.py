"""Real servers and browsers, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from epsilon_desk.storage.backends import VARIABLE

EPSILON_DESK = (sys.executable, "-m", "epsilon_desk_ui", "--no-browser")
# Chromium's own toolbar and spare renderer would add half to the cost of each new window.
_LEAN = (
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--disable-features=SpareRendererForSitePerProcess,Translate,InitialWebUI,WebUIReloadButton,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
)


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    log: object
    folder: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def output(self):
        self.log.seek(0)
        return self.log.read().decode()

    def stream(self):
        """The connection over which a browser asks for reruns."""
        return connect(f"ws://127.0.0.1:{self.port}/_stcore/stream", proxy=None)

    def get(self, path="/", method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=10)
        try:
            connection.request(method, path, headers=headers)
            return connection.getresponse()
        finally:
            connection.close()


@contextmanager
def serving(command=EPSILON_DESK, *, port=None, database=None, secrets=None, environment=None):
    """Run `command --port N` from an empty folder until it answers. That is its home, too."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("a+b") as log:
        if secrets:
            Path(folder, ".streamlit").mkdir()
            Path(folder, ".streamlit/secrets.toml").touch(0o600)
            Path(folder, ".streamlit/secrets.toml").write_text(secrets)
        own = {"HOME": folder, VARIABLE: database or f"sqlite:///{folder}/desk.sqlite3"}
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=folder,
            env=os.environ | own | (environment or {}),
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        try:
            server = Server(port, process.pid, log, Path(folder))
            deadline = time.monotonic() + 90
            while not _is_up(server):
                assert process.poll() is None, server.output()
                assert time.monotonic() < deadline, server.output()
                time.sleep(0.1)
            yield server
        finally:
            process.kill()
            process.wait()


def run_page(stream, route, widgets=(), query=""):
    """Ask for a rerun as a browser would, and return the server's messages."""
    rerun = {"page_name": route, "widget_states": {"widgets": widgets}, "query_string": query}
    request = BackMsg(rerun_script=rerun)
    stream.send(request.SerializeToString())
    replies = []
    while not replies or not replies[-1].HasField("script_finished"):
        replies.append(ForwardMsg.FromString(stream.recv(60)))
    assert not any(each.delta.new_element.HasField("exception") for each in replies)
    return replies


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_chromium():
    """The headless shell first, which takes less time to open a page."""
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM"), *usual)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_LEAN)
        yield browser
        browser.close()


def _is_up(server):
    try:
        return server.get("/_stcore/health").status == 200
    except OSError:
        return False
