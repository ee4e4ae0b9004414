"""One reading of a file: its records, and on demand what its columns hold."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice

import numpy as np

from epsilon_desk.tables.columns import Column, typed_columns
from epsilon_desk.tables.doubts import questions_about
from epsilon_desk.tables.questions import ABOUT_ROWS_AND_COLUMNS, Dialogue
from epsilon_desk.tables.records import find_records
from epsilon_desk.tables.sources import read_grid
from epsilon_desk.tables.totals import Contents

_ROWS_SHOWN = 4


class Reading:
    """`dialogue` grows as the columns are used. A release never depends on `columns`."""

    def __init__(
        self, data: bytes, answers: Mapping[str, object], contents: Contents = Contents.UNKNOWN
    ) -> None:
        self.dialogue = Dialogue(answers)
        grid = read_grid(data, self.dialogue)
        self.records = find_records(grid, contents, self.dialogue)
        # As the file has them, so that a page can show what it asks about.
        self.rows_in_question = grid.rows(np.searchsorted(grid.row_numbers, self._in_question()))
        self.layout_notes = tuple(self.dialogue.notes)

    @cached_property
    def columns(self) -> Mapping[str, Column]:
        return typed_columns(self.records, self.dialogue)

    def require_layout(self) -> None:
        """Raises the first open question about which rows and columns there are."""
        self.dialogue.require_answers(*ABOUT_ROWS_AND_COLUMNS)

    def require_column(self, name: str, *, holds_numbers: bool = False) -> None:
        """Raises the first open question about the cells of a column that is to be used."""
        cells = self.records.column(name)
        for question in questions_about(name, cells, holds_numbers=holds_numbers):
            self.dialogue.ask(question)
            self.dialogue.require_answers(question.key)

    def _in_question(self) -> list[int]:
        """The first few rows, and the first few that an open question names."""
        named = (self.dialogue.concerning.get(each.key, ()) for each in self.dialogue.unanswered)
        numbers = {number for each in named for number in each[:_ROWS_SHOWN]}
        return sorted(numbers | {*islice(self.records.opening, _ROWS_SHOWN)})
