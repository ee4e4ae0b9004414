"""The only module that touches session state and the address bar.

The Scenario in session state is the truth. Widgets show it and edit one value at a time. The
address is written from it on every run, and read only on a first visit or after Back or Forward:
letting any changed address win would lose the second of two quick edits.
"""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from epsilon_desk.foundation.errors import EpsilonDeskError, FormatError
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.document_inputs import Answers
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.drafts import Drafts


@dataclass(frozen=True)
class Notice:
    """The outcome of the last action, to be shown at the place that `where` names."""

    where: str
    text: str
    is_problem: bool = False
    undo: Callable[[], object] | None = None
    # A notice lapses with a change of page, unless it is meant for that page.
    page: str | None = None


TOP_OF_PAGE = "top"
_Value = TypeVar("_Value")


def _new_revision() -> str:
    # Random, since a counter would repeat the keys of a browser that outlived the server.
    return secrets.token_hex(8)


@dataclass
class _Session:
    scenario: Scenario = field(default_factory=Scenario)
    # By scenario name. No address holds them, so Back and Forward would otherwise lose them.
    answers: dict[str, Answers] = field(default_factory=dict)
    # The latest scenario that had any, in case another is opened before they are saved.
    last_answered: Scenario | None = None
    drafts: Drafts = field(default_factory=Drafts)
    remembered: dict[str, Any] = field(default_factory=dict)
    revision: str = field(default_factory=_new_revision)
    generations: Counter[str] = field(default_factory=Counter)
    edited: set[str] = field(default_factory=set)
    notice: Notice | None = None
    page: str | None = None
    token: str = ""


def _session() -> _Session:
    if "session" not in st.session_state:
        st.session_state["session"] = _Session()
    session: _Session = st.session_state["session"]
    return session


def begin_run(page: str) -> None:
    """Take the scenario from the address if that is where it changed. Call before drawing."""
    session, context = _session(), get_script_run_ctx()
    first_visit = session.page is None
    if page != session.page and session.notice and session.notice.page != page:
        session.notice = None
    session.page = page
    # Not public in Streamlit, so its version is capped and a browser test presses Back.
    if first_visit or (context and context.is_history_navigation):
        _read_address(first_visit=first_visit)
    session.token = links.to_token(session.scenario)
    session.answers[session.scenario.name] = session.scenario.answers
    if session.scenario.answers.given:
        session.last_answered = session.scenario


def write_address() -> None:
    put_in_address(links.PARAMETER, _session().token)


def _read_address(*, first_visit: bool) -> None:
    session, token = _session(), st.query_params.get(links.PARAMETER)
    if token is None or token == session.token:
        return
    try:
        opened = links.from_token(token)
        load(opened.with_part(session.answers.get(opened.name, opened.answers)))
    except FormatError as error:
        shown = "the default scenario" if first_visit else "your current scenario"
        complain(f"{error} This is {shown} instead.")


def scenario() -> Scenario:
    return _session().scenario


def last_answered() -> Scenario | None:
    return _session().last_answered


def drafts() -> Drafts:
    return _session().drafts


def owner_of(path: str) -> Scenario | Drafts:
    return drafts() if path.partition(".")[0] in Drafts.model_fields else scenario()


def edit(path: str, value: object) -> None:
    edited = owner_of(path).edited({path: value})
    if isinstance(edited, Drafts):
        _session().drafts = edited
    else:
        _session().scenario = edited


def replace_part(part: Inputs) -> None:
    _session().scenario, _session().drafts = scenario().with_part(part), drafts().with_part(part)


def load(
    new: Scenario, message: str = "", where: str = TOP_OF_PAGE, page: str | None = None
) -> None:
    """Replace the whole scenario. With a `message`, say so and offer to undo it."""
    session, previous = _session(), scenario()
    session.scenario = new
    if message and previous.answers.given and previous.answers != new.answers:
        message += " That also replaced your answers for the impact assessment."
    said = Notice(where, message, undo=lambda: load(previous), page=page)
    session.notice = said if message else None
    remount_widgets()


def complain(message: str) -> None:
    _session().notice = Notice(TOP_OF_PAGE, message, is_problem=True)


def announce(message: str, where: str, undo: Callable[[], object] | None = None) -> None:
    _session().notice = Notice(where, message, undo=undo)


def remount_widgets() -> None:
    """Give every widget a new key, so that none keeps a value that has been replaced."""
    _session().revision = _new_revision()


def request_id() -> str:
    """The same for every press of a button, until its success remounts the widgets."""
    return _session().revision


@dataclass(frozen=True)
class Memory(Generic[_Value]):
    """A value that each tab keeps for itself until it is reloaded."""

    name: str
    default: _Value

    def get(self) -> _Value:
        value: _Value = _session().remembered.get(self.name, self.default)
        return value

    def set(self, value: _Value) -> None:
        _session().remembered[self.name] = value


def from_address(parameter: str) -> str:
    return st.query_params.get(parameter, "")


def put_in_address(parameter: str, value: str) -> None:
    """An empty value takes the parameter out."""
    if not value:
        st.query_params.pop(parameter, None)
    elif from_address(parameter) != value:
        st.query_params[parameter] = value


def action(where: str, work: Callable[[], object]) -> Callable[[], None]:
    """A widget's callback. If `work` is refused, nothing changes and `where` shows why."""
    revision = _session().revision

    def attempt() -> None:
        if revision != _session().revision:  # From a replaced page, such as a double click.
            return
        _session().notice = None
        try:
            work()
        except EpsilonDeskError as error:
            _session().notice = Notice(where, str(error), is_problem=True)

    return attempt


def notice(where: str) -> Notice | None:
    last = _session().notice
    return last if last and last.where == where else None


def key(name: str) -> str:
    return f"{_session().page}:{name}:{_session().revision}"


def binding(
    name: str, value: object, apply: Callable[[Any], None], where: str = ""
) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that shows `value` and passes edits to `apply`.

    When something else changes the value, the widget is retired for one with a new key. A request
    already on its way still carries the old value, which Streamlit would report as an edit.
    """
    session = _session()

    def current_key() -> str:
        return key(f"{name}:{session.generations[name]}")

    if st.session_state.get(current_key(), value) != value:
        if name in session.edited:  # Its own entry was tidied or refused: keep it, and the focus.
            st.session_state[current_key()] = value
        else:
            session.generations[name] += 1
    session.edited.discard(name)
    widget_key = current_key()
    attempt = action(where or name, lambda: apply(entered(widget_key)))

    def on_change() -> None:
        if widget_key == current_key():
            session.edited.add(name)
            attempt()

    return {"key": widget_key, "on_change": on_change}


def entered(widget_key: str) -> Any:  # noqa: ANN401 - each widget has its own type
    return st.session_state.get(widget_key)


def start_with(widget_key: str, value: object) -> None:
    """What a widget holds when it comes onto the page."""
    st.session_state.setdefault(widget_key, value)


def close_fold(title: str) -> None:
    st.session_state[title] = False


def link_parameters() -> dict[str, str]:
    return {links.PARAMETER: _session().token}


def share_link() -> str:
    return f"{st.context.url or ''}?{links.PARAMETER}={_session().token}"


def home_address() -> str:
    """That of the overview, as this visitor reaches it."""
    address = (st.context.url or "").rstrip("/").removesuffix(f"/{_session().page}")
    return f"{address}/"
