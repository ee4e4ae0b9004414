"""A table that someone has uploaded: taking it, asking about it, and showing what was understood.

It lives in the memory of their own tab, and nowhere else.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.text import ENCODINGS
from epsilon_desk.foundation.wording import counted, number, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.columns import Column
from epsilon_desk.tables.questions import CHOICES, OpenQuestionError
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from epsilon_desk_ui.access import visitors
from epsilon_desk_ui.framework import controls, markup, notices, state, streamlit_internals
from epsilon_desk_ui.framework.escaping import Markup
from epsilon_desk_ui.tables.room import Allotment

_UNANSWERED = "Choose…"
_LONGEST_EXAMPLE = 40
_COLUMNS_AS_SAVED = 6
_COLUMNS_AT_A_GLANCE = 8
_TITLES = {
    "sheet": "Sheet to read",
    "line_breaks": "Those lines",
    "header_row": "The headings",
    "skip_rows": "Those rows",
    "decimal": "Numbers are written as",
    "dates": "Dates are written",
    "serial_dates": "They are",
    "totals": "Totals and remarks",
    "last_row": "The last row",
    "repeated_headings": "Repeated headings",
    "same_names": "Columns with one name",
    "formulas": "Those formulas",
    "merged_numbers": "That cell",
    "dashes": "Those dashes",
}
_DASHES = {"": "Missing", "zero": "Zero"}


@dataclass(frozen=True)
class Upload:
    name: str
    contents: bytes = field(repr=False)
    reading: Reading
    share: Allotment = field(default_factory=Allotment, repr=False)

    @property
    def summary(self) -> str:
        records = self.reading.records
        size = f"{counted(len(records), 'row')}, {counted(len(records.columns), 'column')}"
        return f"{quoted(self.name, 40)}: {size}"

    def is_asking(self, error: InputError) -> bool:
        """Whether this error is one of the questions that `Slot.questions` draws."""
        asked = self.reading.dialogue.asked.values()
        return isinstance(error, OpenQuestionError) and error.question in asked


@dataclass(frozen=True)
class Slot:
    """One place that takes a file."""

    name: str
    holds: Contents = Contents.UNKNOWN

    @property
    def _memory(self) -> state.Memory[Upload | None]:
        return state.Memory(f"upload: {self.name}", None)

    def get(self) -> Upload | None:
        return self._memory.get()

    def put(
        self, name: str, contents: bytes, answers: Mapping[str, object] | None = None
    ) -> Upload:
        last = self.get()
        share = last.share if last and last.contents is contents else Allotment()
        share.grow_to(len(contents))
        reading = Reading(contents, answers or {}, self.holds)
        share.grow_to(reading.records.size)  # A packed file holds far more than its own size.
        self._memory.set(upload := Upload(name, contents, reading, share))
        return upload

    def empty(self) -> None:
        self._memory.set(None)
        state.remount_widgets()

    def picker(self, title: str) -> None:
        key, refusal = state.key(self.name), visitors.visitor().refusal

        def take() -> None:
            if file := state.entered(key):
                streamlit_internals.forget_upload(file.file_id)
                state.remount_widgets()
                self.put(file.name, file.getvalue())

        on_change = state.action(self.name, take)
        st.file_uploader(title, key=key, disabled=bool(refusal), on_change=on_change)
        about = (
            f"CSV, xlsx or Parquet, {limits.SUMMARY}. It is never stored: reloading the page "
            "closes it."
        )
        st.html(markup.help_line(f"Uploads are off. {refusal}" if refusal else about))
        notices.show(self.name)

    def choice_of_source(self, made_up: str, examples: Mapping[str, Callable[[], None]]) -> None:
        """The picker, and beside it a button for each of the `examples`."""
        own, other = st.columns([3, 2], gap="large")
        with own:
            self.picker("Your own file, with a heading over each column")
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
            chosen = dialogue.answer_to(question) or ""
            options = {chosen: chosen or _UNANSWERED} | dict(question.options)
            words, box = st.columns([3, 2], vertical_alignment="center")
            words.html(markup.paragraph(question.text) if chosen else markup.caution(question.text))
            with box:
                self._choice(upload, key, _TITLES[key], options, chosen)

    def understood(self, upload: Upload) -> None:
        st.html(columns_table(upload, limits.MOST_COLUMNS))
        st.html(markup.bullets("How it was read", upload.reading.dialogue.notes))
        self.declarations(upload)

    def declarations(self, upload: Upload) -> None:
        """For whatever was misunderstood without a question."""
        dialogue, is_text = upload.reading.dialogue, bool(upload.reading.records.delimiter)
        headings, skipped, dashes = st.columns(3)
        with headings:
            self._typed(upload, "header_row", "Row of the headings, or 0 for none")
        with skipped:
            self._typed(upload, "skip_rows", "Rows to leave out, such as 2,7-9")
        with dashes:
            chosen = "zero" if dialogue.declared("dashes") == "zero" else ""
            self._choice(upload, "dashes", "A dash among numbers is", _DASHES, chosen, "declared")
        if is_text:
            encoding, separator, _ = st.columns(3)
            with encoding:
                chosen = dialogue.declared("encoding") or ""
                options = {"": "Guess", chosen: chosen or "Guess"} | dict(ENCODINGS)
                self._choice(upload, "encoding", "Encoding", options, chosen)
            with separator:
                self._typed(upload, "separator", "Sign between cells")

    def answer(self, upload: Upload, key: str, answer: object) -> None:
        # Answers about one sheet say nothing of another.
        earlier = {} if key == "sheet" else upload.reading.dialogue.answers
        answers = {
            name: each for name, each in {**earlier, key: answer}.items() if each not in (None, "")
        }
        self.put(upload.name, upload.contents, answers)

    def _choice(
        self,
        upload: Upload,
        key: str,
        title: str,
        options: Mapping[str, str],
        chosen: str,
        place: str = "asked",
    ) -> None:
        name = f"{self.name}.{place}.{key}"
        controls.list_chooser(name, title, options, chosen, partial(self.answer, upload, key))
        notices.show(name)

    def _typed(self, upload: Upload, key: str, title: str) -> None:
        name, typed = f"{self.name}.declared.{key}", upload.reading.dialogue.declared(key) or ""
        bound = state.binding(name, typed, lambda new: self.answer(upload, key, new.strip()))
        st.text_input(title, typed, autocomplete="off", **bound)
        notices.show(name)


def file_line(upload: Upload, close: Callable[[], None]) -> None:
    with st.container(horizontal=True, wrap=False):
        st.html(markup.titled(upload.summary, " ".join(upload.reading.layout_notes)))
        on_click = state.action(state.TOP_OF_PAGE, close)
        st.button("Close the file", on_click=on_click, type="tertiary", icon=":material/close:")


def columns_table(upload: Upload, most: int = _COLUMNS_AT_A_GLANCE) -> Markup:
    rows = [_described(name, each) for name, each in upload.reading.columns.items()]
    rest = markup.hint(f"And {len(rows) - most} more.") if len(rows) > most else ""
    return (
        markup.table(("Column", "Holds", "First value", "Missing"), rows[:most], numeric=(3,))
        + rest
    )


def rows_in_question(upload: Upload) -> Markup:
    """The rows that the open questions are about, and the first few, as the file has them."""
    rows = upload.reading.rows_in_question
    width = min(max(map(len, rows.values())), _COLUMNS_AS_SAVED)
    header = ["Row", "Cells", *[""] * (width - 1)]
    cells = (
        [f"{at:,}", *((each or "")[:_LONGEST_EXAMPLE] for each in row[:width])]
        for at, row in rows.items()
    )
    return markup.titled("The rows as they are in the file", "For you alone.") + markup.table(
        header, cells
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
