"""CSV and its relatives, from bytes to cells."""

import re
from dataclasses import replace

import pyarrow.compute as pc

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.foundation.text import ENCODINGS, NOT_TEXT, decoded
from epsilon_desk.foundation.wording import counted, rows_text
from epsilon_desk.tables import limits, separators
from epsilon_desk.tables.arrays import side_by_side
from epsilon_desk.tables.cells import Cells, Grid, as_columns
from epsilon_desk.tables.parsers import CarefulParser, regular_columns
from epsilon_desk.tables.questions import Dialogue, Question
from epsilon_desk.tables.separators import UNIT_SEPARATOR

_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE_BREAKS = {"in-cells": "A cell has several lines", "end-rows": "Each line is a row"}
_MARKUP = ("<!doctype", "<html", "<?xml", "<table", '{"', "[{")


def read_delimited(data: bytes, dialogue: Dialogue) -> Grid:
    data, guessed_encoding = _as_utf8(data, dialogue)
    data, opening = data.removesuffix(b"\x1a"), data[: limits.OPENING_BYTES].decode(errors="ignore")
    if opening.lstrip().lower().startswith(_MARKUP):
        raise FormatError("This is a web page, XML or JSON, not a table. Save it as CSV or .xlsx.")
    if stated := _SEP_LINE.match(opening):  # Excel hides this line, so it is not counted as a row.
        data = data.removeprefix(stated[0].encode())
    if declared := dialogue.declared("separator"):
        sign = separators.declared_separator(declared)
    else:
        sign = stated[1] if stated else separators.likeliest_separator(opening)
    if sign != UNIT_SEPARATOR:
        dialogue.notes.append(f"The file has {separators.described(sign)} between its cells.")
    columns, lengths = _split(data, sign, dialogue)
    return replace(
        Grid.whole(columns), delimiter=sign, guessed_encoding=guessed_encoding, lengths=lengths
    )


def _as_utf8(data: bytes, dialogue: Dialogue) -> tuple[bytes, str]:
    """With the encoding that was guessed, if another could have been meant."""
    declared = dialogue.declared("encoding")
    if not declared and data.isascii() and b"\0" not in data:  # Copying it would take a while.
        return data, ""
    found = decoded(data, declared)
    text, name = found.text, ENCODINGS.get(found.encoding, found.encoding.upper())
    # Read as UTF-16, almost any bytes are letters, but hardly ever a line break.
    if "\0" in text or (b"\0" in data and "\n" not in text and "\r" not in text):
        raise FormatError(
            f"The file is not text in {name}."
            if declared
            else f"{NOT_TEXT} Save it again as CSV or .xlsx."
        )
    is_guess = not declared and not found.encoding.startswith("utf")
    guess = ", which is a guess. If letters look wrong, declare the encoding" if is_guess else ""
    dialogue.notes.append(f"Its text is read as {name}{guess}.")
    if declared and (spoilt := text.count("\N{REPLACEMENT CHARACTER}")):
        if 2 * spoilt > len(text) - len(text.encode("ascii", "ignore")):
            raise FormatError(f"The file is not text in {name}. Declare another encoding, or none.")
        dialogue.notes.append(f"{counted(spoilt, 'letter')} could not be read that way.")
    return text.encode(errors="replace"), found.encoding if is_guess else ""


def _split(data: bytes, sign: str, dialogue: Dialogue) -> tuple[list[Cells], list[int]]:
    delimiter = sign if len(sign.encode()) == 1 else UNIT_SEPARATOR
    if delimiter != sign:
        data = data.replace(sign.encode(), delimiter.encode())
    careful = CarefulParser(data, delimiter)
    is_by_line = dialogue.answers.get("line_breaks") == "end-rows"
    rows = careful.line_by_line() if is_by_line else careful.records()
    raw = dict(enumerate(regular_columns(data, delimiter) or as_columns(rows)))
    if careful.swallowing or is_by_line:
        where = f" of {rows_text(careful.swallowing)}" if careful.swallowing else ""
        text = f"Quotation marks join lines{where} that could each be a row."
        dialogue.ask(Question("line_breaks", text, _LINE_BREAKS))
    if delimiter != sign:  # Inside quotation marks, it was text.
        raw = {at: pc.replace_substring(each, delimiter, sign) for at, each in raw.items()}
    # Popped, so that the memory of each column serves again for the next.
    return side_by_side(lambda at: Cells.of_csv(raw.pop(at)), list(raw)), careful.lengths
