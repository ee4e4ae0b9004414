"""The only module that touches session state and the address bar.

The Scenario in session state is the truth. Each widget shows one of its values, and edits it in a
callback, which Streamlit calls before it runs the page again.
"""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from epsilon_desk.foundation.errors import EpsilonDeskError
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.scenarios import own_work
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import streamlit_internals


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
_Draft = TypeVar("_Draft", bound=Inputs)


def _new_revision() -> str:
    # Random, since a counter would repeat the keys of a browser that outlived the server.
    return secrets.token_hex(8)


@dataclass
class _Session:
    scenario: Scenario = field(default_factory=Scenario)
    # A worked case that stands in for it until the page is left.
    practice: Scenario | None = None
    # The scenario before and after the latest replacement.
    replaced: tuple[Scenario, Scenario] | None = None
    # What the controls edit beside the scenario.
    drafts: Inputs = field(default_factory=Inputs)
    remembered: dict[str, Any] = field(default_factory=dict)
    revision: str = field(default_factory=_new_revision)
    swept_at: str = ""
    generations: Counter[str] = field(default_factory=Counter)
    edited: set[str] = field(default_factory=set)
    notice: Notice | None = None
    shown: Notice | None = None
    page: str | None = None
    id: str = field(default_factory=_new_revision)


# Streamlit gives a run a thread of its own, and its own way to the state is slow.
_THIS_RUN = threading.local()


def _session() -> _Session:
    if not hasattr(_THIS_RUN, "session"):
        _THIS_RUN.session = st.session_state.setdefault("session", _Session())
        _THIS_RUN.give_way = streamlit_internals.interruption_point()
    _THIS_RUN.give_way()  # A run that has been overtaken must change nothing more.
    session: _Session = _THIS_RUN.session
    return session


def begin_run(page: str, blank_drafts: Inputs) -> bool:
    """Call before drawing. Returns whether this is the tab's first run."""
    session = _session()
    if is_first := session.page is None:
        session.drafts = blank_drafts
    if page != session.page and session.notice and session.notice.page != page:
        session.notice = None
    if page != session.page:
        session.practice = None
    session.page = page
    return is_first


def end_run() -> None:
    """Widgets from before a remount no longer act, so nothing is lost with them."""
    if (session := _session()).revision != session.swept_at:
        streamlit_internals.forget_widgets_not_drawn()
        session.swept_at = session.revision


def give_way() -> None:
    """Ends a run that has been overtaken, or whose tab has gone."""
    _session()


def page() -> str:
    return _session().page or ""


def scenario() -> Scenario:
    """The one that the controls show."""
    return _session().practice or _session().scenario


def own_scenario() -> Scenario:
    return _session().scenario


def practise_on(case: Scenario | None) -> None:
    _session().practice = case
    remount_widgets()


def is_practising() -> bool:
    return _session().practice is not None


def draft(kind: type[_Draft]) -> _Draft:
    return _session().drafts.part(kind)


def owner_of(path: str) -> Inputs:
    """The scenario or the drafts, whichever has the field that `path` starts with."""
    return scenario() if path.partition(".")[0] in Scenario.model_fields else _session().drafts


def edit(path: str, value: object, route: str = "") -> None:
    """The officer's own entry. The check at `route`, or else on this page, joins her scenario."""
    if isinstance(owner := owner_of(path), Scenario):
        _keep(own_work.entered(owner, path, value, own_work.check_at(route or page())))
    else:
        _session().drafts = owner.edited({path: value})


def slide(path: str, value: object) -> None:
    if isinstance(owner := owner_of(path), Scenario):
        _keep(own_work.slid(owner, path, value, own_work.check_at(page())))
    else:
        edit(path, value)


def replace_part(part: Inputs) -> None:
    _keep(own_work.with_own_part(scenario(), part, own_work.check_at(page())))
    _session().drafts = _session().drafts.with_part(part)


def _keep(edited: Scenario) -> None:
    if is_practising():
        _session().practice = edited
    else:
        _session().scenario = edited


def load(
    new: Scenario, message: str = "", where: str = TOP_OF_PAGE, page: str | None = None
) -> None:
    """Replace the whole scenario. With a `message`, say so and offer to undo it."""
    revise(new, message, where, page)
    remount_widgets()


def revise(new: Scenario, message: str, where: str = TOP_OF_PAGE, page: str | None = None) -> None:
    """As `load`, for what is still the same scenario: an edit that is on its way then counts."""
    session = _session()
    previous = session.scenario
    if session.replaced and previous == new == session.replaced[1]:  # A repeat keeps its Undo.
        previous = session.replaced[0]
    session.scenario, session.replaced = new, (previous, new)
    if message and previous.answers.given and previous.answers != new.answers:
        message += " That also replaced your answers for the impact assessment."
    said = Notice(where, message, undo=lambda: load(previous), page=page)
    session.notice = said if message else None


def complain(message: str) -> None:
    _session().notice = Notice(TOP_OF_PAGE, message, is_problem=True)


def announce(
    message: str, where: str, undo: Callable[[], object] | None = None, page: str | None = None
) -> None:
    _session().notice = Notice(where, message, undo=undo, page=page)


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


def from_address(parameter: str) -> str | None:
    return st.query_params.get(parameter)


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
    session = _session()
    if not session.notice or session.notice.where != where:
        return None
    session.shown = session.notice
    return session.notice


def show_any_missed_refusal() -> None:
    """Its place may have left the page, as when a colleague has decided the request first."""
    session = _session()
    missed = session.notice
    if missed and missed.is_problem and missed is not session.shown and missed.where != TOP_OF_PAGE:
        complain(missed.text)
        st.rerun()


def session_id() -> str:
    return _session().id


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


def set_fold(title: str, *, is_open: bool) -> None:
    st.session_state[title] = is_open
