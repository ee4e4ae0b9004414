"""CSV and its relatives, from bytes to cells."""

import codecs
import csv
import io
import json
import re
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import islice

from epsilon_desk.errors import FormatError
from epsilon_desk.phrasing import rows_text
from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import side_by_side
from epsilon_desk.tables.cells import Cells, Grid, as_columns
from epsilon_desk.tables.numbers import is_number
from epsilon_desk.tables.parsers import CarefulParser, regular_columns
from epsilon_desk.tables.questions import Dialogue, Question

_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_NO_DELIMITER = "\x1f"
_SEP_LINE = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE_END = re.compile(rb"[\r\n]|\Z")
_LINE_BREAKS = {"in-cells": "A cell has several lines", "end-rows": "Each line is a row"}
_MARKUP = (b"<!doctype", b"<html", b"<?xml", b"<table", b'{"', b"[{")
_BY_LINE = "epsilon-desk-windows-1252"


def _rest_of_line_as_windows(error: UnicodeError) -> tuple[str, int]:
    # Choosing one encoding for the whole file would let one person's row garble everyone else's.
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise FormatError("The file starts as UTF-16 text, but is damaged or cut short.")
    end = next(_LINE_END.finditer(error.object, error.start)).start()
    return error.object[error.start : end].decode("cp1252", "replace"), end


codecs.register_error(_BY_LINE, _rest_of_line_as_windows)


def read_delimited(data: bytes, dialogue: Dialogue) -> Grid:
    data = _as_utf8(data).removesuffix(b"\x1a")
    if b"\0" in data:
        raise FormatError("The file holds bytes that are not text. Save it again as CSV or .xlsx.")
    if data[: limits.OPENING_BYTES].lstrip().lower().startswith(_MARKUP):
        raise FormatError("This is a web page, XML or JSON, not a table. Save it as CSV or .xlsx.")
    if declared := _SEP_LINE.match(data):  # Excel hides this line, so it is not counted as a row.
        delimiter, data = declared[1].decode(), data[declared.end() :]
    else:
        delimiter = _likeliest_delimiter(data[: limits.OPENING_BYTES].decode(errors="ignore"))
    if delimiter != _NO_DELIMITER:
        between = _DELIMITERS.get(delimiter, f"“{delimiter}”")
        dialogue.notes.append(f"The file has {between} between its cells.")
    careful = CarefulParser(data, delimiter)
    is_by_line = dialogue.answers.get("line_breaks") == "end-rows"
    rows = careful.line_by_line() if is_by_line else careful.records()
    raw = dict(enumerate(regular_columns(data, delimiter) or as_columns(rows)))
    if careful.swallowing or is_by_line:
        where = f" of {rows_text(careful.swallowing)}" if careful.swallowing else ""
        text = f"Quotation marks join lines{where} that could each be a row."
        dialogue.ask(Question("line_breaks", text, _LINE_BREAKS))
    # Popped, so that the memory of each column serves again for the next.
    tidied = side_by_side(lambda at: Cells.of(raw.pop(at)), list(raw))
    return Grid(tidied, delimiter, careful.lengths)


def _as_utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data)
    is_ready = encoding == "utf-8" and data.isascii()
    return data if is_ready else data.decode(encoding, _BY_LINE).encode()


def _likeliest_delimiter(opening: str) -> str:
    best = max(_DELIMITERS, key=partial(_rows_split_alike, opening))
    return best if _rows_split_alike(opening, best) else _NO_DELIMITER


def _rows_split_alike(opening: str, delimiter: str) -> int:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(opening, ""), delimiter=delimiter, skipinitialspace=True)
        rows += islice(filter(None, reader), limits.OPENING_ROWS)
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    # Under a single heading, the comma in "1,5" or in the odd name divides nothing.
    is_incidental = 4 * len(split) < len(rows) or all(
        is_number(delimiter.join(row)) for row in split
    )
    return 0 if len(rows[0]) == 1 and is_incidental else max(Counter(map(len, split)).values())
