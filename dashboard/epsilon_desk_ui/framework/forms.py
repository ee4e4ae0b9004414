"""The fields of a form, which are read together when it is sent. A refusal leaves them as typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.settings import title_of
from epsilon_desk_ui.framework import controls, markup, state

_Model = TypeVar("_Model", bound=Inputs)


@dataclass(frozen=True)
class Form(Generic[_Model]):
    """`start` has a starting value for every field that is drawn."""

    key: str
    model: type[_Model]
    start: Mapping[str, object]

    def box(self, name: str) -> None:
        field = self.model.fields()[name]
        shown = controls.shown_value(field, self.start[name])
        controls.input_for(field, title_of(field), shown, key=f"{self.key}:{name}")

    def row(self, *names: str, with_help: bool = True) -> None:
        for column, name in zip(st.columns(len(names)), names, strict=True):
            with column:
                self.box(name)
                if with_help and (about := self.model.fields()[name].help):
                    st.html(markup.help_line(about))

    def read(self, **others: object) -> _Model:
        typed = {name: state.entered(f"{self.key}:{name}") for name in self.start}
        return self.model.from_typed(typed | others)
