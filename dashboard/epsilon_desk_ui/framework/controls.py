"""One control for any field of the scenario or the drafts, built from its own description."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from epsilon_desk.foundation.direction import contained
from epsilon_desk.foundation.fields import Choice, Choices, Day, Field, Number, Switch, Text
from epsilon_desk.foundation.settings import title_of
from epsilon_desk.foundation.wording import number
from epsilon_desk_ui.framework import markup, state

_MOST_SEGMENTS = 3


def control(
    path: str,
    *,
    title: str = "",
    options: Mapping[str, str] | None = None,
    hint: str = "",
    as_a_box: bool = False,
) -> None:
    """Draw the field at `path` with its line of help. The other arguments override the field's."""
    field = state.owner_of(path).field_at(path)
    title = title or title_of(field, state.owner_of(path).unit_at(path))
    if isinstance(field, Number) and field.slider and not as_a_box:
        _slider_and_box(path, field, title)
    elif isinstance(field, Text) and field.multiline:
        _long_text(path, title)
    elif isinstance(field, Choice) and options:
        _choice(path, title, options)
    else:
        widget(path, title)
    _refusal_or_help(path, hint or field.help)


def worded_control(name: str, field: Text, words: str, read: Callable[[str], None]) -> None:
    """A box whose `words` stand for several values. Refused words stay in it, to be corrected."""
    shown = refused_text(name).get() if state.notice(name) else words
    keep = partial(_keeping_if_refused, name, read)
    input_for(field, field.label, shown, **state.binding(name, shown, keep))
    _refusal_or_help(name, field.help)


def _refusal_or_help(where: str, hint: str) -> None:
    if problem := state.notice(where):
        st.html(markup.message(f"{problem.text} Nothing was changed.", is_problem=True))
    elif hint:
        st.html(markup.help_line(hint, live=where))


def side_by_side(*paths: str) -> None:
    for column, path in zip(st.columns(len(paths)), paths, strict=True):
        with column:
            control(path)


def widget(path: str, title: str, *, where: str = "", **options: Any) -> None:  # noqa: ANN401
    """The bare widget for the field at `path`. A refusal is reported at `where`, or at `path`."""
    field, value = state.owner_of(path).field_at(path), state.owner_of(path).value_at(path)
    if isinstance(field, Choice) and not isinstance(field, Choices) and not where:
        _choice(path, title, field.options)
        return
    shown = shown_value(field, value)
    name = f"{path}:row" if where else path  # A row's value may have a slider as well.
    bound = state.binding(name, shown, lambda new: state.edit(path, read_entry(field, new)), where)
    input_for(field, title, shown, **bound, **options)


def input_for(field: Field, title: str, shown: Any, **options: Any) -> None:  # noqa: ANN401
    """The Streamlit input that suits `field`, not tied to the scenario."""
    title = markup.label(title)
    match field:
        case Switch():
            st.toggle(title, shown, wrap=True, **options)
        case Choices():
            shared = {"max_selections": field.most, "wrap": True, **options}
            st.multiselect(title, list(field.options), shown, field.options.__getitem__, **shared)
        case Choice():
            keys = list(field.options)
            st.selectbox(title, keys, keys.index(shown), field.options.__getitem__, **options)
        case Day():
            st.date_input(title, shown, field.first, field.last, format="YYYY-MM-DD", **options)
        case Text(multiline=True):
            st.text_area(title, shown, **options)
        case Number():  # Not a number input, which cannot show or read "200,000".
            st.text_input(title, shown, autocomplete="off", placeholder=field.when_empty, **options)
        case _:
            st.text_input(title, shown, autocomplete="off", **options)


def shown_value(field: Field, value: Any) -> object:  # noqa: ANN401
    if isinstance(field, Number) and not isinstance(value, str):
        return "" if value is None else number(value)
    return list(value) if isinstance(field, Choices) else value


def read_entry(field: Field, entered: Any) -> object:  # noqa: ANN401
    return field.read(entered) if isinstance(field, Number) else entered


def chooser(
    name: str, title: str, options: Mapping[str, str], chosen: str, choose: Callable[[str], None]
) -> None:
    """Pick one of `options`: as buttons if they are few and short, else from a list."""
    keys = list(options)
    if 1 < len(keys) <= _MOST_SEGMENTS and all(len(words) < 12 for words in options.values()):
        shared = {
            "format_func": lambda option: contained(options[option]),
            **state.binding(name, chosen, choose),
        }
        st.segmented_control(title, keys, default=chosen, required=True, width="stretch", **shared)
    else:
        list_chooser(name, title, options, chosen, choose)


def list_chooser(
    name: str, title: str, options: Mapping[str, str], chosen: str, choose: Callable[[str], None]
) -> None:
    """The one for users' own words: buttons would read them as Markdown."""
    keys, bound = list(options), state.binding(name, chosen, choose)
    st.selectbox(title, keys, keys.index(chosen), lambda key: contained(options[key]), **bound)


def _choice(path: str, title: str, options: Mapping[str, str]) -> None:
    chooser(path, title, options, state.owner_of(path).value_at(path), partial(state.edit, path))


def refused_text(path: str) -> state.Memory[str]:
    return state.Memory(f"{path}:{state.request_id()}", "")


def _keeping_if_refused(name: str, take: Callable[[str], None], typed: str) -> None:
    refused_text(name).set(typed)
    take(typed)
    refused_text(name).set("")


def _long_text(path: str, title: str) -> None:
    """Refused text stays in its box to be shortened, since it took a while to write."""
    refused, owner = refused_text(path), state.owner_of(path)
    keep = partial(_keeping_if_refused, path, partial(state.edit, path))
    shown = refused.get() or owner.value_at(path)
    input_for(owner.field_at(path), title, shown, **state.binding(path, shown, keep))
    if refused.get() and not state.notice(path):
        st.html(markup.caution("This text was refused, and is not kept until you correct it."))


@lru_cache(maxsize=4096)  # Streamlit asks for every stop's several times in each run.
def _stop_label(empty: str, stop: Any) -> str:  # noqa: ANN401 - a number, or `empty`
    return empty if stop == empty else number(stop)


def _slider_and_box(path: str, field: Number, title: str) -> None:
    """A value that may be left empty has a stop for that, at the far left."""
    value, empty = state.owner_of(path).value_at(path), field.when_empty
    value = float(value) if isinstance(value, str) else value
    at, stops = (
        empty if value is None else value,
        [*([empty] if field.optional else []), *field.stops_with(value)],
    )

    def move(stop: object) -> None:
        state.slide(path, None if stop == empty else stop)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.select_slider(
            markup.label(title),
            stops,
            at,
            format_func=partial(_stop_label, empty),
            **state.binding(f"{path}:slider", at, move, where=path),
        )
        widget(path, f"{title}, exact value", label_visibility="collapsed", width=104)
