"""One reading of a file: its records, and on demand what its columns hold."""

from collections.abc import Mapping
from functools import cached_property

from epsilon_desk.tables.columns import Column, typed_columns
from epsilon_desk.tables.questions import Dialogue
from epsilon_desk.tables.records import find_records
from epsilon_desk.tables.sources import read_grid


class Reading:
    """`dialogue` grows when `columns` is first used. A release never depends on `columns`."""

    def __init__(self, data: bytes, answers: Mapping[str, object]) -> None:
        self.dialogue = Dialogue(answers)
        self.records = find_records(read_grid(data, self.dialogue), self.dialogue)
        self.layout_notes = tuple(self.dialogue.notes)

    @cached_property
    def columns(self) -> Mapping[str, Column]:
        return typed_columns(self.records, self.dialogue)
