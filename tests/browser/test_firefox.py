"""Mozilla's own build, which Playwright cannot drive, so it is spoken to in WebDriver BiDi."""

import json
import os
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

# Whatever Firefox would fetch for itself finds no name and no network.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}
FOUND = """(selector) => new Promise(function look(resolve) {
    const found = document.querySelector(selector);
    found ? setTimeout(resolve, 100, found) : setTimeout(look, 50, resolve);
})"""
ANSWER = "['.ed-verdict', 'svg.marks'].map((each) => document.querySelector(each).innerHTML)"


class Firefox:
    def __init__(self, connection):
        self.connection, self.ids = connection, count()
        self.send("session.new", capabilities={})
        self.tab = {"context": self.send("browsingContext.getTree")["contexts"][0]["context"]}

    def send(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.connection.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def once_there(self, selector, expression="null"):
        script = f"({FOUND})('{selector}').then((found) => JSON.stringify({expression}))"
        reply = self.send("script.evaluate", expression=script, target=self.tab, awaitPromise=True)
        return json.loads(reply["result"]["value"])

    def mouse(self, *actions):
        source = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", actions=[source], **self.tab)


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox was not found.")
    settings = (f'user_pref("{name}", {json.dumps(value)});' for name, value in OFFLINE.items())
    (tmp_path / "user.js").write_text("\n".join(settings))
    command = [program, "--headless", "--remote-debugging-port", "0", "--profile", tmp_path]
    own_home = os.environ | {"HOME": str(tmp_path)}
    with subprocess.Popen(command, env=own_home, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            with connect(f"{address}/session", proxy=None, max_size=None) as connection:
                yield Firefox(connection)
        finally:
            process.kill()


def test_the_answer_follows_a_drag_and_stays_when_it_is_let_go(firefox, server):
    address = f"{server.url}/scaling-wall"
    firefox.send("browsingContext.navigate", url=address, wait="complete", **firefox.tab)
    before = firefox.once_there("svg.marks", ANSWER)
    thumb = firefox.once_there("[data-track=complete] input", "found.getBoundingClientRect()")
    x, y = thumb["x"], thumb["y"]
    firefox.mouse(
        {"type": "pointerMove", "x": x, "y": y},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerMove", "x": x + 80, "y": y, "duration": 200},
    )
    during = firefox.once_there("[data-preview=shown]", ANSWER)
    assert "the figure is useful" in during[0]
    assert during[1] != before[1]
    firefox.mouse({"type": "pointerUp", "button": 0})
    assert firefox.once_there("[data-preview=none]", ANSWER) == during
