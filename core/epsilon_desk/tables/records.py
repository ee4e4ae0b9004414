"""Separates a sheet's records from its title, headings, totals and empty space."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.errors import FormatError, InputError
from epsilon_desk.phrasing import counted, listed, quoted, rows_text
from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import Mask, as_mask
from epsilon_desk.tables.cells import Cells, Grid
from epsilon_desk.tables.extra_rows import labelled_rows, last_row_question
from epsilon_desk.tables.headings import column_key, find_headings, named_columns
from epsilon_desk.tables.questions import Dialogue


@dataclass(frozen=True)
class Records:
    """The rows that are data, still as text. `numbers` are theirs in the file, counted from 1."""

    columns: Mapping[str, Cells]
    numbers: NDArray[np.intp]
    delimiter: str

    def __len__(self) -> int:
        return len(self.numbers)

    def column(self, name: str) -> Cells:
        if (found := self.columns.get(column_key(name))) is None:
            names = [quoted(each, 30) for each in self.columns]
            known = listed(names if len(names) <= 20 else [*names[:20], "more"])
            raise InputError(f"The file has no column {quoted(name)}. It has {known}.")
        return found

    def named(self, *spellings: str) -> str | None:
        """The first of these that is a column."""
        return next((each for each in spellings if each in self.columns), None)


def find_records(grid: Grid, dialogue: Dialogue) -> Records:
    header_row, headings = find_headings(grid, dialogue)
    first = pc.coalesce(*(each.text for each in grid.columns))
    is_kept = as_mask(first.is_valid())
    is_kept[:header_row] = False
    end = len(is_kept) - int(is_kept[::-1].argmax())
    if is_kept.any() and (gaps := int(np.count_nonzero(~is_kept[header_row:end]))):
        dialogue.notes.append(f"Skipped {counted(gaps, 'empty row')}.")
    for question, rows in labelled_rows(grid, headings, first, is_kept):
        if dialogue.ask(question) == "leave-out":
            is_kept &= ~rows
            dialogue.notes.append(f"{question.text.removesuffix('.')}: left out.")
    if header_row and grid.lengths:
        _check_lengths(grid, header_row, is_kept, dialogue)
    last = last_row_question(grid, is_kept, is_asked_for="last_row" in dialogue.answers)
    if last and dialogue.ask(last) == "leave-out":
        is_kept[np.flatnonzero(is_kept)[-1]] = False
        dialogue.notes.append(f"{last.text} It is left out.")
    places = np.flatnonzero(is_kept)
    limits.check_shape(len(places), 0, spare_rows=0)
    kept = [each.at(places) for each in grid.columns]
    used = {at: text for at, text in enumerate(headings) if text or not kept[at].is_empty}
    if not used:
        raise FormatError("The file has no headings and no data.")
    columns = {name: kept[at] for name, at in named_columns(used, dialogue).items()}
    return Records(columns, places + 1, grid.delimiter)


def _check_lengths(grid: Grid, header_row: int, is_kept: Mask, dialogue: Dialogue) -> None:
    lengths = np.array(grid.lengths)
    width = lengths[header_row - 1]
    beyond = [as_mask(each.text.is_valid()) & is_kept for each in grid.columns[width:]]
    if len(long := np.flatnonzero(np.any(beyond, axis=0))):
        raise FormatError(
            f"There are more cells than the {width} headings in {rows_text(long + 1)}. A value "
            "that holds the sign between cells, such as 95,000, needs quotation marks."
        )
    needed = max(at for at, each in enumerate(grid.columns) if each.text[header_row - 1].is_valid)
    if len(short := np.flatnonzero(is_kept & (lengths <= needed))):
        dialogue.notes.append(
            f"There are fewer cells than headings in {rows_text(short + 1)}. Those at the end "
            "are taken as missing."
        )
