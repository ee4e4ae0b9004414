"""Finds the row of headings."""

from collections import Counter
from itertools import takewhile

import numpy as np

from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.cells import Grid, Row
from epsilon_desk.tables.identifiers import is_identifying
from epsilon_desk.tables.likeness import (
    ColumnProfile,
    filled,
    is_all_words,
    is_word,
    is_year,
    likeness,
    profiles_of,
)
from epsilon_desk.tables.questions import Dialogue, Question

_LONGEST_TITLE = 5
_LONGEST_PREAMBLE = 20


def opening_rows(grid: Grid) -> dict[int, Row]:
    """Those that are not empty, by their numbers."""
    rows = grid.rows(np.arange(min(len(grid.row_numbers), limits.OPENING_ROWS)))
    if found := {number: row for number, row in rows.items() if any(row)}:
        return found
    if all(each.is_empty for each in grid.columns):
        raise FormatError("The file is empty.")
    raise FormatError(f"The first {limits.OPENING_ROWS} rows are empty. Delete them.")


def find_headings(grid: Grid, rows: dict[int, Row], dialogue: Dialogue) -> range:
    """The numbers of their rows: none, one, or the few that merged cells hold together."""
    found = grid.layout.heading_row or _likeliest(rows)
    if not grid.layout.heading_row and (question := _question(rows, found)):
        dialogue.ask(question)
    declared = dialogue.declared("header_row")
    if declared is not None and not (declared.isdecimal() and int(declared) in (0, *rows)):
        raise InputError(f"The headings cannot be in row {declared}: it is empty or too far down.")
    if not (number := found if declared is None else int(declared)):
        return range(0)
    spans = [range(top, bottom + 1) for top, bottom in grid.layout.merges]
    spans = [each for each in spans if number in each and _is_all_headings(rows, each)]
    first = min(each[0] for each in spans) if spans and declared is None else number
    last = max((each[-1] for each in spans), default=number)
    if title := [row for each, row in rows.items() if each < first]:
        words = quoted(" ".join(cell for row in title for cell in row if cell))
        dialogue.notes.append(f"The headings are in row {first}. Above them is a title: {words}.")
    if last > first:
        dialogue.notes.append(f"The headings fill rows {first} to {last}, as merged cells show.")
    elif not _has_words(rows[number]):
        dialogue.notes.append(f"Row {number} is taken as the headings, though it has no words.")
    return range(first, last + 1)


def _question(rows: dict[int, Row], number: int) -> Question | None:
    as_found = {str(number): f"Row {number} holds the headings"}
    if _is_record(rows, number):
        text = f"Row {number} is like the rows under it, so the file may have no headings."
        return Question("header_row", text, {"0": "There are no headings"} | as_found)
    if rival := _rival(rows, number):
        text = f"Either row {number} or row {rival} could hold the headings."
        return Question("header_row", text, {str(rival): f"Row {rival} does"} | as_found)
    return None


def _is_all_headings(rows: dict[int, Row], span: range) -> bool:
    cells = (cell for each in span[:_LONGEST_TITLE] for cell in rows.get(each, ()) if cell)
    return len(span) <= _LONGEST_TITLE and all(is_word(each) or is_year(each) for each in cells)


def _likeliest(rows: dict[int, Row]) -> int:
    """The first row that is as full as most, or nearly so and all words."""
    counts = {number: filled(row) for number, row in rows.items()}
    wide = [number for number in rows if counts[number] > 1]
    if not wide or _are_side_notes(rows, wide):
        return _over_one_column(rows)
    tally = Counter(counts[number] for number in wide)
    usual = max(tally, key=lambda count: (tally[count], count))
    for number, below in zip(wide, [*wide[1:], wide[-1]], strict=True):
        if counts[below] >= counts[number] and _is_caption(rows, number, below):
            continue
        is_outdone = counts[below] > counts[number] and is_all_words(rows[below])
        if counts[number] < usual and _is_above_fuller_headings(rows, number):
            continue
        is_nearly_full = 2 * counts[number] > usual and is_all_words(rows[number])
        # A corner left empty, as over row names.
        lacks_corner = counts[number] == usual - 1 and not rows[number][0] and rows[below][0]
        if counts[number] >= usual or lacks_corner or (is_nearly_full and not is_outdone):
            return _or_lone_heading(rows, number)
    return wide[0]


def _is_above_fuller_headings(rows: dict[int, Row], number: int) -> bool:
    """Such as "Run by, Payroll, Status, Final", with more notes and then the headings below it."""
    later = [each for each in rows if each >= number]
    words = list(takewhile(lambda each: is_all_words(rows[each]), later[:_LONGEST_PREAMBLE]))
    has_values = 2 < len(words) < min(len(later), _LONGEST_PREAMBLE)
    return has_values and _rival(rows, number) == words[-1]


def _rival(rows: dict[int, Row], number: int) -> int | None:
    """A later row that is as full, is unlike the records under it, and follows a short row."""
    later = [each for each in rows if each > number][:_LONGEST_PREAMBLE]
    words = list(takewhile(lambda each: is_all_words(rows[each]), later))
    for each in words:
        is_parted = filled(rows.get(each - 1, ())) < filled(rows[number]) <= filled(rows[each])
        if is_parted and each > number + 1 and likeness(rows[each], _under(rows, each)) < 0:
            return each
    return None


def _is_record(rows: dict[int, Row], number: int) -> bool:
    cells = rows[number]
    if any(is_identifying(each) for each in cells if each):
        return False
    profiles = _under(rows, number)
    # Years head the columns of a wide table, and pandas numbers its columns from 0.
    votes = (
        profile.vote(cell)
        for cell, profile in zip(cells, profiles, strict=True)
        if not (is_year(cell) and not any(map(is_year, profile.cells[:1])))
    )
    return sum(votes) > 0 and list(cells) != [str(at) for at in range(len(cells))]


def _under(rows: dict[int, Row], number: int) -> list[ColumnProfile]:
    records = (row for each, row in rows.items() if each > number and row != rows[number])
    return profiles_of(records, len(rows[number]))


def _is_caption(rows: dict[int, Row], number: int, below: int) -> bool:
    """Such as "Pay, 2026" or "As of:, 1 May", set off from headings that have values under them."""
    is_set_off = below > number + 1 or (rows[number][0] or "").endswith(":")
    return is_set_off and is_all_words(rows[below]) and not is_all_words(rows.get(below + 1, ()))


def _are_side_notes(rows: dict[int, Row], wide: list[int]) -> bool:
    """Whether the few rows with several cells merely annotate a single column."""
    could_head = list(rows).index(wide[0]) <= _LONGEST_TITLE and is_all_words(rows[wide[0]])
    return 4 * len(wide) < len(rows) and not could_head


def _or_lone_heading(rows: dict[int, Row], number: int) -> int:
    """Over row names and one column of values, the headings fill a single cell."""
    above = rows.get(number - 1)
    is_two_wide = filled(rows[number]) == 2 and rows[number][0]
    return number - bool(is_two_wide and above and above[1] and not is_all_words(rows[number]))


def _over_one_column(rows: dict[int, Row]) -> int:
    """The first row, unless a gap sets it off from a heading with values under it."""
    first, *others = rows
    for number in others[:_LONGEST_TITLE]:
        if not _has_words(rows[number]):
            break
        if number - 1 not in rows and not _has_words(rows.get(number + 1, "?")):
            return number
    return first


def _has_words(row: Row) -> bool:
    return any(is_word(cell) for cell in row if cell)
