"""Rows that no label gives away: units under the headings, footnotes, and titles of sections.

Only the rows around them show them up, so they are never left out unless named by number.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile

import numpy as np

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted, rows_text
from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import Mask, as_mask, first_true, last_true
from epsilon_desk.tables.cells import Grid, Indices, Row
from epsilon_desk.tables.likeness import (
    ColumnProfile,
    filled,
    is_all_words,
    is_word,
    is_year,
    likeness,
    profiles_of,
)
from epsilon_desk.tables.questions import Question

NO_ROWS = "none"
_MOST_HEADING_ROWS = 3
_MOST_FOOTNOTES = 50
_MOST_LONE_CELLS = 1000
_SPAN = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")


def odd_rows(grid: Grid, headings: Row, is_kept: Mask) -> dict[str, list[int]]:
    """Their numbers, under what they seem to be."""
    opening = grid.rows(first_true(is_kept, limits.OPENING_ROWS))
    closing = grid.rows(last_true(is_kept, _MOST_FOOTNOTES))
    width = max(filled(headings), *map(filled, opening.values()), 0)
    records = {number: row for number, row in opening.items() if filled(row) > 1 or width == 1}

    def profiles_without(*numbers: int) -> list[ColumnProfile]:
        others = (row for number, row in records.items() if number not in numbers)
        return profiles_of(others, len(headings))

    above: list[int] = []
    for number, row in list(opening.items())[: _MOST_HEADING_ROWS if any(headings) else 0]:
        if not _is_heading(row, headings, profiles_without(*above, number)):
            break
        above.append(number)
    # Notes among the sample would vouch for one another.
    sparse = [*takewhile(lambda each: 2 * filled(closing[each]) <= width, reversed(closing))]
    set_off = _after_rare_gap(grid.row_numbers[last_true(is_kept, limits.OPENING_ROWS)])
    profiles = profiles_without(*above, *sparse, *set_off, *list(closing)[1:][-1:])
    below = sorted(set(_footnotes(closing, profiles, width, set_off)) - {*above})
    lone = _lone_cells(grid, is_kept, profiles, width)
    return {
        "more headings or units": above,
        "titles or remarks": sorted({*lone} - {*above, *below}),
        "notes under the table": below,
    }


def ends_with_record(grid: Grid, is_kept: Mask) -> bool:
    """Whether the last row has as many cells as those above it, and words like theirs."""
    *above, last = grid.rows(last_true(is_kept, limits.OPENING_ROWS)).values()
    words = [cell if cell and is_word(cell) else None for cell in last]
    is_full = all(filled(row) <= filled(last) for row in above)
    return is_full and likeness(words, profiles_of(above, len(last))) > 0


def skipping_question(suspects: Mapping[str, Sequence[int]]) -> Question | None:
    found = [f"{what} in {rows_text(rows)}" for what, rows in suspects.items() if rows]
    if not found:
        return None
    spans = _spans(sorted({row for rows in suspects.values() for row in rows}))
    text = f"There seem to be {', and '.join(found)}, which would be counted as data."
    return Question("skip_rows", text, {spans: "Leave out", NO_ROWS: "Keep as data"})


def named_rows(answer: object, numbers: Indices) -> Mask:
    """Which of the rows with these `numbers` are in a list such as "2,7-9"."""
    parts = answer if isinstance(answer, list | tuple | range | set) else str(answer).split(",")
    is_named = np.zeros(len(numbers), np.bool_)
    for part in ("".join(str(each).split()) for each in parts if answer != NO_ROWS):
        if not (span := _SPAN.fullmatch(part)):
            raise InputError(f"Name rows as in 2,7-9, not as {quoted(part)}.")
        first, last = int(span[1]), int(span[2] or span[1])
        if not 0 < first <= last <= numbers[-1]:
            raise InputError(f"There is no row {part}: the last is {numbers[-1]:,}.")
        is_named[slice(*np.searchsorted(numbers, [first, last + 1]))] = True
    return is_named


def _is_heading(row: Row, headings: Row, profiles: Sequence[ColumnProfile]) -> bool:
    first = next(at for at, text in enumerate(headings) if text)
    unheaded = [cell for cell, text in zip(row[first:], headings[first:], strict=True) if not text]
    # Such as ",Base,Bonus" under "Name,Pay,".
    if not row[first] and any(unheaded):
        return likeness(row, profiles) < filled(row) or all(map(is_year, filter(None, row)))
    return is_all_words(row) and likeness(row, profiles) < 0


def _after_rare_gap(numbers: Indices) -> list[int]:
    """The few rows that follow an empty one, in a table that otherwise has hardly any."""
    gaps = np.flatnonzero(np.diff(numbers) > 1)
    is_unusual = 0 < len(gaps) <= max(3, len(numbers) // 10) and len(gaps) < len(numbers) / 2
    near_end = gaps[gaps >= len(numbers) - _MOST_FOOTNOTES] if is_unusual else gaps[:0]
    return numbers[near_end[-1] + 1 :].tolist() if len(near_end) else []


def _footnotes(
    closing: Mapping[int, Row],
    profiles: Sequence[ColumnProfile],
    width: int,
    set_off: Sequence[int],
) -> Iterator[int]:
    for number, row in reversed(list(closing.items())):
        votes = list(map(ColumnProfile.vote, profiles, row))
        signs = (number in set_off) + (2 * filled(row) <= width) + (min(votes) < -1)
        starts_as_record = votes[0] > 0 and number not in set_off
        if starts_as_record or sum(votes) > 0 or signs + (sum(votes) < 0) < 2:
            return
        yield number


def _lone_cells(
    grid: Grid, is_kept: Mask, profiles: Sequence[ColumnProfile], width: int
) -> list[int]:
    """Beside two gaps or more, a lone cell has to show that it belongs."""
    if width < 2 or sum(not each.text.null_count for each in grid.columns) > 1:
        return []
    counts = np.zeros(len(is_kept), np.int16)
    for each in grid.columns:
        counts += as_mask(each.text.is_valid())
    rows = grid.rows(np.flatnonzero(is_kept & (counts == 1))[:_MOST_LONE_CELLS])
    most = 0 if width > 2 else -1
    return [n for n, row in rows.items() if is_all_words(row) and likeness(row, profiles) <= most]


def _spans(numbers: Sequence[int]) -> str:
    runs = (
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    )
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
