"""A table that someone has uploaded: taking it, asking about it, and showing what was understood.

It lives in the memory of their own tab, and nowhere else.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from epsilon_desk.phrasing import counted, number, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.columns import Column
from epsilon_desk.tables.questions import CHOICES
from epsilon_desk.tables.reading import Reading
from epsilon_desk_ui import controls, markup, notices, state
from epsilon_desk_ui.access import doors

_UNANSWERED = {"": "Choose…"}
_LONGEST_EXAMPLE = 40
_TITLES = {
    "sheet": "Sheet to read",
    "line_breaks": "Those lines",
    "decimal": "Numbers are written as",
    "dates": "Dates are written",
    "totals": "Totals and remarks",
    "last_row": "The last row",
    "repeated_headings": "Repeated headings",
    "same_names": "Columns with one name",
}


@dataclass(frozen=True)
class Upload:
    name: str
    contents: bytes = field(repr=False)
    reading: Reading

    @property
    def summary(self) -> str:
        records = self.reading.records
        size = f"{counted(len(records), 'row')}, {counted(len(records.columns), 'column')}"
        return f"{quoted(self.name, 40)}: {size}"


@dataclass(frozen=True)
class Slot:
    """One place that takes a file. The `usual` answers hold until the user changes them."""

    name: str
    usual: Mapping[str, str] = field(default_factory=dict)

    @property
    def _memory(self) -> state.Memory[Upload | None]:
        return state.Memory(f"upload: {self.name}", None)

    def get(self) -> Upload | None:
        return self._memory.get()

    def put(self, name: str, contents: bytes) -> Upload:
        self._memory.set(upload := Upload(name, contents, Reading(contents, self.usual)))
        return upload

    def empty(self) -> None:
        self._memory.set(None)

    def picker(self, title: str) -> None:
        key, refusal = state.key(self.name), doors.visitor().refusal

        def take() -> None:
            if file := _take(key):
                state.remount_widgets()
                self.put(*file)

        on_change = state.action(self.name, take)
        st.file_uploader(title, key=key, disabled=bool(refusal), on_change=on_change)
        about = (
            f"CSV, TSV, gzipped CSV or xlsx, {limits.SUMMARY}. The file stays in this tab's memory "
            "on the server, and is never stored."
        )
        st.html(markup.help_line(f"Uploads are off. {refusal}" if refusal else about))
        notices.show(self.name)

    def choice_of_source(self, made_up: str, examples: Mapping[str, Callable[[], None]]) -> None:
        """The picker, and beside it a button for each of the `examples`."""
        own, other = st.columns([3, 2], gap="large")
        with own:
            self.picker("Your own table, with a heading over each column")
        with other:
            st.html(markup.titled("Or try it first", made_up))
            for title, start in examples.items():
                on_click = state.action(state.TOP_OF_PAGE, start)
                st.button(title, on_click=on_click, icon=":material/science:")

    def questions(self, upload: Upload, among: Collection[str] = CHOICES) -> None:
        """Each that the file raises, with the answer that is in force."""
        dialogue = upload.reading.dialogue
        for key, question in dialogue.asked.items():
            if key not in among:
                continue
            chosen = str(dialogue.answers.get(key, question.assumed or ""))
            options = ({} if chosen else _UNANSWERED) | dict(question.options)
            words, box = st.columns([3, 2], vertical_alignment="center")
            words.html(markup.paragraph(question.text) if chosen else markup.caution(question.text))
            with box:
                name = f"{self.name}.{key}"
                answer = partial(self._answer, upload, key)
                controls.list_chooser(name, _TITLES[key], options, chosen, answer)
                notices.show(name)

    def understood(self, upload: Upload) -> None:
        dialogue = upload.reading.dialogue
        st.html(columns_table(upload))
        st.html(markup.bullets("How it was read", dialogue.notes))
        name, row = f"{self.name}.header_row", dialogue.answers.get("header_row")
        bound = state.binding(name, row, partial(self._answer, upload, "header_row"))
        title = "If the headings were missed: their row, or 0 for none"
        st.number_input(title, 0, limits.OPENING_ROWS, width=380, value=None, **bound)
        notices.show(name)

    def _answer(self, upload: Upload, key: str, answer: object) -> None:
        # Answers about one sheet say nothing of another.
        earlier = self.usual if key == "sheet" else upload.reading.dialogue.answers
        answers = {
            name: each for name, each in {**earlier, key: answer}.items() if each not in (None, "")
        }
        self._memory.set(Upload(upload.name, upload.contents, Reading(upload.contents, answers)))


def file_line(upload: Upload, close: Callable[[], None]) -> None:
    with st.container(horizontal=True, wrap=False):
        st.html(markup.titled(upload.summary, " ".join(upload.reading.layout_notes)))
        on_click = state.action(state.TOP_OF_PAGE, close)
        st.button("Close the file", on_click=on_click, type="tertiary", icon=":material/close:")


def columns_table(upload: Upload, most: int = limits.MOST_COLUMNS) -> str:
    rows = [_described(name, each) for name, each in upload.reading.columns.items()]
    rest = markup.hint(f"And {len(rows) - most} more.") if len(rows) > most else ""
    return (
        markup.table(("Column", "Holds", "First value", "Missing"), rows[:most], numeric=(3,))
        + rest
    )


def _described(name: str, column: Column) -> list[str]:
    (first,) = column.values.drop_null()[:1].to_pylist() or [""]
    shown = (
        number(first)
        if isinstance(first, int | float) and column.kind == "numbers"
        else str(first).removesuffix(" 00:00:00")
    )
    kind = f"{column.mostly}, and some text" if column.mostly else column.kind
    return [name, kind, shown[:_LONGEST_EXAMPLE], f"{column.values.null_count:,}"]


def _take(widget_key: str) -> tuple[str, bytes] | None:
    """A file's name and contents. Streamlit would keep its own copy until the tab is closed."""
    file, context = state.entered(widget_key), get_script_run_ctx()
    if file is None:
        return None
    manager = context and context.uploaded_file_mgr
    if context and isinstance(manager, MemoryUploadedFileManager):
        manager.remove_file(context.session_id, file.file_id)
    return file.name, file.getvalue()
