"""The pages, run without a browser."""

import html
import re
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.bundle import PACKAGE, bundled
from epsilon_desk_ui.framework import layout

_fold = layout.fold


def _open_fold(title, *icon, **_):
    return _fold(title, *icon, starts_open=True)


class Desk:
    """One visitor. Every fold is held open, so that all of a page is drawn."""

    def __init__(self, page, scenario=None, token=None, **address):
        self.app = AppTest.from_file(str(PACKAGE / "app.py"), default_timeout=60)
        self.app.query_params["s"] = token or links.to_token(scenario or Scenario())
        self.run()
        if page != "overview":
            self.go(page, **address)

    def go(self, page, **address):
        self.app.switch_page(str(bundled(f"pages/{page}.py")))
        self.app.query_params.update(address)
        self.run()

    def run(self):
        with patch.object(layout, "fold", _open_fold):
            self.app.run()
        assert not self.app.exception

    def widget(self, kind, label, index=0):
        return [each for each in getattr(self.app, kind) if each.label == label][index]

    def set(self, kind, label, value, index=0):
        self.widget(kind, label, index).set_value(value)
        self.run()

    def press(self, label, index=0):
        self.widget("button", label, index).click()
        self.run()

    @property
    def scenario(self):
        """As the address bar has it."""
        token = self.app.query_params["s"]
        return links.from_token(token if isinstance(token, str) else token[0])

    @property
    def text(self):
        markup = " ".join(each.proto.body for each in self.app.get("html"))
        return html.unescape(re.sub("<[^>]*>", "", markup)).replace("\xa0", " ")


def uploaded(page, contents):
    desk = Desk(page)
    desk.app.file_uploader[0].upload("file.csv", contents)
    desk.run()
    return desk
