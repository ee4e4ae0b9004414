"""Separates a sheet's records from its title, headings, totals and empty space."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.text import ENCODINGS, reread
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.body import kept_rows
from epsilon_desk.tables.cells import Cells, Doubt, Grid, Indices, Layout, Row
from epsilon_desk.tables.headings import find_headings, opening_rows
from epsilon_desk.tables.likeness import is_word, is_year
from epsilon_desk.tables.naming import column_key, headings_of, named_columns
from epsilon_desk.tables.odd_rows import NO_ROWS, named_rows
from epsilon_desk.tables.questions import Dialogue, OpenQuestionError, Question
from epsilon_desk.tables.separators import possible_separator
from epsilon_desk.tables.totals import Contents


@dataclass(frozen=True)
class Records:
    """The rows that are data, still as text. `numbers` are theirs in the file, counted from 1."""

    columns: Mapping[str, Cells]
    numbers: Indices
    # Where the headings have several rows, the other words for each column.
    aliases: Mapping[str, str]
    # The opening rows of the file, in case the headings are among them.
    opening: Mapping[int, Row]
    layout: Layout
    delimiter: str
    guessed_encoding: str

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def size(self) -> int:
        """The bytes of its text."""
        return sum(each.text.nbytes for each in self.columns.values())

    def column(self, name: str) -> Cells:
        return self.columns[self.key(name)]

    def key(self, name: str) -> str:
        """Raises an InputError for a name that the file lacks: a question, if one would find it."""
        key = column_key(name)
        if key in self.columns or key in self.aliases:
            return key if key in self.columns else self.aliases[key]
        names = [quoted(each, 30) for each in self.columns]
        known = listed(names if len(names) <= 20 else [*names[:20], "more"])
        text = f"The file has no column {quoted(name)}. It has {known}."
        if question := self._way_to(key):
            raise OpenQuestionError(replace(question, text=f"{text} {question.text}"))
        raise InputError(text)

    def named(self, *spellings: str) -> str | None:
        """The first of these that is a column."""
        return next((each for each in spellings if each in self.columns), None)

    def _way_to(self, key: str) -> Question | None:
        for number, row in self.opening.items():
            if any(column_key(cell) == key for cell in row if cell):
                text = f"That word stands in row {number}."
                return Question("header_row", text, {str(number): "The headings are there"})
        for name in self.columns if self.delimiter else ():
            sign = possible_separator(name)
            is_likely = len(self.columns) == 1 or not (sign or " ").isspace()
            if sign and is_likely and key in map(str.strip, name.split(sign)):
                text = f"The sign between its cells may be {quoted(sign)}."
                return Question("separator", text, {sign: "Divide the cells there"})
        for encoding in ENCODINGS if self.guessed_encoding else ():
            cells = (cell for row in self.opening.values() for cell in row if cell)
            if key in (column_key(reread(each, self.guessed_encoding, encoding)) for each in cells):
                text = "Its text may be in another encoding."
                return Question("encoding", text, {encoding: ENCODINGS[encoding]})
        return None


def find_records(grid: Grid, contents: Contents, dialogue: Dialogue) -> Records:
    opening = opening_rows(grid)
    heading_rows = find_headings(grid, opening, dialogue)
    is_skipped = named_rows(dialogue.answers.get("skip_rows", NO_ROWS), grid.row_numbers)
    top: Row = opening[heading_rows[0]] if heading_rows else [None] * len(grid.columns)
    lower = [opening[each] for each in heading_rows[1:] if each in opening]
    after = heading_rows[-1] if heading_rows else 0
    if heading_rows:
        lower += _skipped_headings(opening, after, grid.row_numbers[is_skipped])
    words = dict(zip(grid.column_numbers, headings_of([top, *lower]), strict=True))
    headings = top if not lower else [next(iter(each), None) for each in words.values()]
    places = np.flatnonzero(kept_rows(grid, headings, after, is_skipped, contents, dialogue))
    limits.check_shape(len(places), 0, spare_rows=0)
    numbers = grid.row_numbers[places]
    kept = {at: each.at(places) for at, each in zip(words, grid.columns, strict=True)}
    used = {at: "".join(each[:1]) for at, each in words.items() if each or not kept[at].is_empty}
    if not used:
        raise FormatError("The file has no headings and no data.")
    names = named_columns(used, dialogue)
    columns = {name: _settled(kept[at], numbers, dialogue) for name, at in names.items()}
    aliases = {column_key(word): name for name, at in reversed(names.items()) for word in words[at]}
    return Records(
        columns, numbers, aliases, opening, grid.layout, grid.delimiter, grid.guessed_encoding
    )


def _skipped_headings(opening: Mapping[int, Row], after: int, skipped: Indices) -> list[Row]:
    """Words that are skipped just under the headings help to name the columns."""
    numbers = takewhile(lambda each: each in skipped, (each for each in opening if each > after))
    rows = (opening[each] for each in numbers)
    return [row for row in rows if all(is_word(each) or is_year(each) for each in row if each)]


def _settled(cells: Cells, numbers: Indices, dialogue: Dialogue) -> Cells:
    """With the doubts about these rows alone."""
    doubts = {doubt: rows[np.isin(rows, numbers)] for doubt, rows in cells.doubts.items()}
    cells = replace(cells, doubts={doubt: rows for doubt, rows in doubts.items() if len(rows)})
    return cells.with_dashes_as_zero() if dialogue.declared(Doubt.DASH) == "zero" else cells
