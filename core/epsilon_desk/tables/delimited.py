"""CSV and its relatives, from bytes to cells."""

import codecs
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

import pyarrow as pa
import pyarrow.csv

from epsilon_desk.errors import FormatError
from epsilon_desk.tables import limits
from epsilon_desk.tables.cells import Cells, Grid, as_columns, holds_any, side_by_side
from epsilon_desk.tables.numbers import is_number
from epsilon_desk.tables.questions import Dialogue

_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_NO_DELIMITER = "\x1f"
_SEP_LINE = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE_END = re.compile(rb"[\r\n]|\Z")
_OPENING_BYTES = 2**18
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
    if data[:_OPENING_BYTES].lstrip().lower().startswith(_MARKUP):
        raise FormatError("This is a web page, XML or JSON, not a table. Save it as CSV or .xlsx.")
    if declared := _SEP_LINE.match(data):  # Excel hides this line, so it is not counted as a row.
        delimiter, data = declared[1].decode(), data[declared.end() :]
    else:
        delimiter = _likeliest_delimiter(data[:_OPENING_BYTES].decode(errors="ignore"))
    if delimiter != _NO_DELIMITER:
        between = _DELIMITERS.get(delimiter, f"“{delimiter}”")
        dialogue.notes.append(f"Read as text, with {between} between the cells.")
    lengths: list[int] = []
    columns = _regular_columns(data, delimiter) or as_columns(_records(data, delimiter, lengths))
    return Grid(side_by_side(Cells.of, columns), delimiter, lengths)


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


def _regular_columns(data: bytes, delimiter: str) -> list[pa.ChunkedArray] | None:
    """Arrow's reading, in the usual case that it is sure to agree with `_records`."""
    width, has_quotes = len(next(_records(data, delimiter, []), ())), b'"' in data
    lines = _lines_in(data[:_OPENING_BYTES]) * (1 + len(data) // _OPENING_BYTES)
    if lines > limits.MOST_ROWS:  # Only then is it worth counting them all.
        lines = _lines_in(data)
        limits.check_shape(0 if has_quotes else lines, 0)
    is_large = lines > limits.MOST_ROWS + limits.OPENING_ROWS or lines * width > limits.MOST_CELLS
    if is_large or not 0 < width <= limits.MOST_COLUMNS or (has_quotes and b' "' in data):
        return None
    names = list(map(str, range(width)))
    try:
        table = pa.csv.read_csv(
            pa.BufferReader(data),
            pa.csv.ReadOptions(column_names=names),
            pa.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False
            ),
            pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    limits.check_shape(table.num_rows, width)
    # A cell that spans lines may follow a stray quotation mark, which only `_records` can tell.
    pieces = (piece for column in table.columns for piece in column.chunks)
    return None if has_quotes and any(holds_any(each, "\r\n") for each in pieces) else table.columns


def _lines_in(data: bytes) -> int:
    return data.count(b"\n") or data.count(b"\r")


def _records(data: bytes, delimiter: str, lengths: list[int]) -> Iterator[list[str]]:
    """Adds the length of each to `lengths`."""
    spanned: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=""):
            spanned.append(line)
            yield line

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if len(spanned) > 1:
                closed = (re.sub(f'" +(?=[{re.escape(delimiter)}\r\n])', '"', s) for s in spanned)
                next(csv.reader(closed, delimiter=delimiter, skipinitialspace=True, strict=True))
            while len(cells) > limits.MOST_COLUMNS and not cells[-1]:
                cells.pop()
            lengths.append(len(cells))
            yield cells
            spanned.clear()
    except csv.Error:
        raise FormatError(
            f"Row {len(lengths) + 1:,} opens a quotation mark that is not properly closed, or has "
            f"a cell of more than {csv.field_size_limit():,} characters. Correct that row."
        ) from None
