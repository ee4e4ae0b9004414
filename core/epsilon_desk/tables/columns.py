"""What each column holds. It is numbers or dates only if every cell is, so nothing is lost."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.tables import dates, numbers
from epsilon_desk.tables.arrays import count_true, matching, side_by_side, without
from epsilon_desk.tables.cells import Cells
from epsilon_desk.tables.identifiers import heading_words
from epsilon_desk.tables.missing import present_values, present_words
from epsilon_desk.tables.questions import DateOrder, Dialogue, Question
from epsilon_desk.tables.records import Records

Kind = Literal["numbers", "dates", "true or false", "text"]

_SAMPLE = 50
_DATE_HEADING = re.compile(r"\b(date|datum|dob|born|hired|started|admitted|discharged)\b")


@dataclass(frozen=True)
class Column:
    kind: Kind
    values: pa.ChunkedArray
    # For text that is nearly all of another kind.
    mostly: Kind | None = None


@dataclass(frozen=True)
class _Notation:
    """A kind of value that is written in two conventions."""

    kind: Kind
    key: str
    conventions: Mapping[Any, str]
    recognises: Callable[[str], bool]
    read: Callable[[pa.ChunkedArray, Any], pa.ChunkedArray]
    may_differ: Callable[[pa.ChunkedArray], bool]


_NUMBERS = _Notation(
    "numbers", "decimal", numbers.MARKS, numbers.is_number, numbers.read_numbers, numbers.has_mark
)


def _dates_of(records: Records) -> _Notation:
    """Among dates, a bare number is a day as Excel counts them."""

    def read(texts: pa.ChunkedArray, order: DateOrder) -> pa.ChunkedArray:
        found = dates.read_dates(texts, order)
        if found.null_count == texts.null_count:
            return found
        unread = without(texts, found.is_valid())
        return pc.coalesce(found, dates.read_serials(unread, records.layout.day_zero))

    return _Notation("dates", "dates", dates.ORDERS, dates.is_date, read, dates.may_depend_on_order)


@dataclass(frozen=True)
class _Survey:
    """`readings` has a column's values under each convention that reads all of its cells.

    They are under "" if both give the same.
    """

    kind: Kind | None = None
    readings: Mapping[str, pa.ChunkedArray] = field(default_factory=dict)
    note: str = ""
    words: Column | None = None


def typed_columns(records: Records, dialogue: Dialogue) -> dict[str, Column]:
    names = list(records.columns)
    surveys = dict(zip(names, side_by_side(partial(_survey, records), names), strict=True))
    dialogue.notes += [each.note for each in surveys.values() if each.note]
    typed: dict[str, Column] = {}
    for notation in (_NUMBERS, _dates_of(records)):
        found = {
            name: each.readings for name, each in surveys.items() if each.kind == notation.kind
        }
        typed |= _settled(found, notation, records, dialogue)
    typed |= _serials_as_dates(typed, records, dialogue)
    return {
        name: typed.get(name) or surveys[name].words or _as_text(cells)
        for name, cells in records.columns.items()
    }


def cell_by_cell(
    records: Records, name: str, kind: Literal["numbers", "dates"], dialogue: Dialogue
) -> list[Any]:
    """For a column that has to hold one kind. None stands for a cell that does not."""
    notation = _NUMBERS if kind == "numbers" else _dates_of(records)
    best = best_readings(records, name, kind)
    first, *others = best.values()
    if others and count_true(pc.not_equal(first, others[0])):
        settled = _settled({name: best}, notation, records, dialogue)
        dialogue.require_answers(notation.key)
        first = settled[name].values
    return list(first.to_pylist())


def best_readings(
    records: Records, name: str, kind: Literal["numbers", "dates"]
) -> dict[str, pa.ChunkedArray]:
    """A column's values under each convention that leaves the fewest cells unread."""
    notation = _NUMBERS if kind == "numbers" else _dates_of(records)
    texts = records.columns[name].digits
    readings = {each: notation.read(texts, each) for each in notation.conventions}
    fewest = min(each.null_count for each in readings.values())
    return {key: each for key, each in readings.items() if each.null_count == fewest}


def _survey(records: Records, name: str) -> _Survey:
    cells = records.columns[name]
    opening = present_values(cells.digits.drop_null()[: _SAMPLE**2]).drop_null()[:_SAMPLE]
    sample = opening if len(opening) else present_values(cells.digits).drop_null()[:_SAMPLE]
    for notation in (_dates_of(records), _NUMBERS):
        if _is_mostly(notation, sample):
            break
    else:
        return _survey_of_words(name, cells)
    texts, as_text = present_values(cells.digits), f"{quoted(name)} is kept as text"
    if notation is _NUMBERS and numbers.has_identifier(texts):
        return _Survey(note=f"{as_text}: its digits look like identifiers.")
    may_differ = notation.may_differ(texts)
    readings = _readings(texts, sample, notation, may_differ=may_differ)
    whole = {
        convention: _narrowed(values)
        for convention, values in readings.items()
        if values.null_count == texts.null_count
    }
    if not whole:
        best = min(readings.values(), key=lambda each: each.null_count)
        at = pc.index(pc.and_(texts.is_valid(), best.is_null()), True).as_py()
        odd = f"row {records.numbers[at]:,} has {quoted(cells.text[at].as_py())}"
        note = f"{as_text}: {odd}, unlike the {notation.kind} around it."
        return _Survey(note=note, words=replace(_as_text(cells), mostly=notation.kind))
    if notation.kind == "dates" and may_differ and dates.has_short_year(texts):
        years = f"19{dates.CENTURY_TURNS_AT} to 20{dates.CENTURY_TURNS_AT - 1}"
        return _Survey(notation.kind, whole, f"In {quoted(name)}, a two-digit year means {years}.")
    return _Survey(notation.kind, whole)


def _is_mostly(notation: _Notation, sample: pa.ChunkedArray) -> bool:
    """One date among Excel's day numbers shows what they are."""
    recognised = sum(map(notation.recognises, sample.to_pylist()))
    if recognised and notation.kind == "dates":
        unread = min(notation.read(sample, each).null_count for each in notation.conventions)
        return 2 * recognised > len(sample) or not unread
    return 2 * recognised > len(sample)


def _serials_as_dates(
    typed: Mapping[str, Column], records: Records, dialogue: Dialogue
) -> dict[str, Column]:
    """Asks about the columns that are headed as dates, but hold only Excel's day numbers."""
    found = {}
    for name, column in typed.items():
        if column.kind == "numbers" and _DATE_HEADING.search(heading_words(name)):
            days = dates.read_serials(records.columns[name].digits, records.layout.day_zero)
            if days.null_count == column.values.null_count:
                found[name] = Column("dates", days)
    if not found:
        return {}
    text = f"The numbers in {listed([quoted(each) for each in found][:3])} may be dates."
    options = {"dates": "Dates, as Excel counts them", "numbers": "Numbers"}
    answer = dialogue.ask(Question("serial_dates", text, options, "numbers"))
    return found if answer == "dates" else {}


def _readings(
    texts: pa.ChunkedArray, sample: pa.ChunkedArray, notation: _Notation, *, may_differ: bool
) -> dict[str, pa.ChunkedArray]:
    one, other = notation.conventions
    if not may_differ:
        return {"": notation.read(texts, one)}
    # Reading in the wrong convention is slow, and the sample usually rules it out.
    possible = [each for each in (one, other) if not notation.read(sample, each).null_count]
    readings = {each: notation.read(texts, each) for each in possible or (one, other)}
    is_same = len(readings) == 2 and readings[one].equals(readings[other])
    return {"": readings[one]} if is_same else readings


def _settled(
    readings: Mapping[str, Mapping[str, pa.ChunkedArray]],
    notation: _Notation,
    records: Records,
    dialogue: Dialogue,
) -> dict[str, Column]:
    """Asks about the columns that can be read both ways, and leaves them out until it is told."""
    chosen = {name: next(iter(found)) for name, found in readings.items() if len(found) == 1}
    examples = {}
    for name in [each for each in readings if each not in chosen]:
        at = pc.index(pc.not_equal(*readings[name].values()), True).as_py()
        example = records.columns[name].text[at].as_py()
        if numbers.has_currency(example):  # Money has no third decimal.
            chosen[name] = "point" if "," in example else "comma"
        else:
            examples[name] = example
    if examples:
        shown = [f"{quoted(text)} in {quoted(name)}" for name, text in examples.items()]
        assumed = _assumed(set(chosen.values()) - {""}, list(examples.values()), notation, records)
        text = f"{listed(shown[:3])} can be read in two ways."
        if answer := dialogue.ask(Question(notation.key, text, notation.conventions, assumed)):
            chosen |= dict.fromkeys(examples, answer)
    return {name: Column(notation.kind, readings[name][key]) for name, key in chosen.items()}


def _assumed(
    proven: set[str], examples: list[str], notation: _Notation, records: Records
) -> str | None:
    """The convention of the other columns, or the point of an ordinary CSV file."""
    if proven:
        return proven.pop() if len(proven) == 1 else None
    is_ordinary = notation.kind == "numbers" and records.delimiter != ";"
    return "point" if is_ordinary and not any("," in each for each in examples) else None


def _narrowed(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Whole numbers as integers, however they were spelled."""
    if values.type == pa.float64():
        with suppress(pa.ArrowInvalid):
            values[:_SAMPLE].cast("int64")  # Fails sooner.
            whole = values.cast("int64")
            whole.cast("float64")  # Refuses what is too large to be exact.
            return whole
    return values


def _survey_of_words(name: str, cells: Cells) -> _Survey:
    words = _as_text(cells)
    if any(each.lower() in ("true", "false") for each in words.values.drop_null()[:1].to_pylist()):
        lower = pc.utf8_lower(present_values(words.values))
        if count_true(matching(lower, "true|false")) + lower.null_count == len(lower):
            return _Survey(words=Column("true or false", pc.equal(lower, "true")))
    note = f"“NA” in {quoted(name)} is kept as text, not taken as missing."
    return _Survey(note=note if count_true(pc.equal(words.values, "NA")) else "", words=words)


def _as_text(cells: Cells) -> Column:
    return Column("text", present_words(cells.text))
