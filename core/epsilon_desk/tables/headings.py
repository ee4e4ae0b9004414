"""Finds the row of headings, and names the columns."""

from collections import Counter
from collections.abc import Sequence

from epsilon_desk.errors import FormatError, InputError
from epsilon_desk.phrasing import listed, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.cells import Grid
from epsilon_desk.tables.dates import is_date
from epsilon_desk.tables.numbers import is_number
from epsilon_desk.tables.questions import Dialogue, Question

Row = Sequence[str | None]
_LONGEST_TITLE = 5
_SAME_NAMES = {"both": "Keep them all, numbered", "first": "Use the first", "last": "Use the last"}


def column_key(heading: str) -> str:
    """A column's name: its heading in lower case, with single spaces."""
    return " ".join(heading.replace("\ufeff", "").replace("\u200b", "").lower().split())


def find_headings(grid: Grid, dialogue: Dialogue) -> tuple[int, Row]:
    """The number of their row, counted from 1, and its cells. Row 0 means that there are none."""
    opening = (each.text[: limits.OPENING_ROWS].to_pylist() for each in grid.columns)
    rows: list[Row] = list(zip(*opening, strict=True))
    filled = {number: row for number, row in enumerate(rows, 1) if any(row)}
    if not filled:
        if all(each.is_empty for each in grid.columns):
            raise FormatError("The file is empty.")
        raise FormatError(f"The first {limits.OPENING_ROWS} rows are empty. Delete them.")
    number = dialogue.answers.get("header_row")
    if number is None:
        number = _likeliest(filled)
    if not isinstance(number, int) or (number and number not in filled):
        raise InputError(f"The headings cannot be in row {number}: it is empty or too far down.")
    if not number:
        return 0, [None] * len(grid.columns)
    if title := [row for each, row in filled.items() if each < number]:
        words = quoted(" ".join(cell for row in title for cell in row if cell))
        dialogue.notes.append(f"The headings are in row {number}. Above them is a title: {words}.")
    if not _has_words(filled[number]):
        dialogue.notes.append(f"Row {number} is taken as the headings, though it has no words.")
    return number, filled[number]


def named_columns(headings: dict[int, str | None], dialogue: Dialogue) -> dict[str, int]:
    """The place of each column, by a name of its own."""
    names = {at: column_key(text or "") or f"column {at + 1}" for at, text in headings.items()}
    if unnamed := [quoted(names[at]) for at, text in headings.items() if not text]:
        dialogue.notes.append(f"Named here, for want of a heading: {listed(unnamed[:5])}.")
    repeated = [quoted(name) for name, count in Counter(names.values()).items() if count > 1]
    text = f"More than one column is headed {listed(repeated[:5])}."
    kept = dialogue.ask(Question("same_names", text, _SAME_NAMES)) if repeated else None
    places: dict[str, int] = {}
    for at, name in names.items():
        if name not in places or kept == "last":
            places[name] = at
        elif kept != "first":
            numbered = (f"{name} ({copy})" for copy in range(2, len(names) + 2))
            places[next(n for n in numbered if n not in places and n not in names.values())] = at
    return places


def _likeliest(rows: dict[int, Row]) -> int:
    """The first row that is as full as most, or nearly so and all words."""
    counts = {number: sum(map(bool, row)) for number, row in rows.items()}
    wide = [number for number in rows if counts[number] > 1]
    if not wide or _are_side_notes(rows, wide):
        return _over_one_column(rows)
    tally = Counter(counts[number] for number in wide)
    usual = max(tally, key=lambda count: (tally[count], count))
    for number, below in zip(wide, [*wide[1:], wide[-1]], strict=True):
        if counts[below] >= counts[number] and _is_caption(rows, number, below):
            continue
        is_outdone = counts[below] > counts[number] and _is_all_words(rows[below])
        is_nearly_full = 2 * counts[number] > usual and _is_all_words(rows[number])
        # A corner left empty, as over row names.
        lacks_corner = counts[number] == usual - 1 and not rows[number][0] and rows[below][0]
        if counts[number] >= usual or lacks_corner or (is_nearly_full and not is_outdone):
            return _or_lone_heading(rows, number)
    return wide[0]


def _is_caption(rows: dict[int, Row], number: int, below: int) -> bool:
    """Such as "Pay, 2026" or "As of:, 1 May", set off from headings that have values under them."""
    is_set_off = below > number + 1 or (rows[number][0] or "").endswith(":")
    return is_set_off and _is_all_words(rows[below]) and not _is_all_words(rows.get(below + 1, ()))


def _are_side_notes(rows: dict[int, Row], wide: list[int]) -> bool:
    """Whether the few rows with several cells merely annotate a single column."""
    could_head = list(rows).index(wide[0]) <= _LONGEST_TITLE and _is_all_words(rows[wide[0]])
    return 4 * len(wide) < len(rows) and not could_head


def _or_lone_heading(rows: dict[int, Row], number: int) -> int:
    """Over row names and one column of values, the headings fill a single cell."""
    above = rows.get(number - 1)
    is_two_wide = sum(map(bool, rows[number])) == 2 and rows[number][0]
    return number - bool(is_two_wide and above and above[1] and not _is_all_words(rows[number]))


def _over_one_column(rows: dict[int, Row]) -> int:
    """The first row, unless a gap sets it off from a heading with values under it."""
    first, *others = rows
    for number in others[:_LONGEST_TITLE]:
        if not _has_words(rows[number]):
            break
        if number - 1 not in rows and not _has_words(rows.get(number + 1, "?")):
            return number
    return first


def _is_word(cell: str) -> bool:
    return not is_number(cell) and not is_date(cell)


def _has_words(row: Row) -> bool:
    return any(_is_word(cell) for cell in row if cell)


def _is_all_words(row: Row) -> bool:
    return all(_is_word(cell) for cell in row if cell)
