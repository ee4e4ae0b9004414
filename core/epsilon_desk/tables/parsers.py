"""Two ways to split UTF-8 text into cells: a fast one for tidy files, and a careful one.

Arrow alone cannot take rows of unequal length, and the csv module alone is far outside the limit
of benchmarks/reader_speed.py.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.csv

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import holds_any

# Large, since each piece of each column costs a few calls from Python.
_PIECE_BYTES = 2**23


def regular_columns(data: bytes, delimiter: str) -> list[pa.ChunkedArray] | None:
    """Arrow's reading, in the usual case that it is sure to agree with `CarefulParser`."""
    width, has_quotes = len(next(CarefulParser(data, delimiter).line_by_line(), ())), b'"' in data
    lines = _lines_in(data[: limits.OPENING_BYTES]) * (1 + len(data) // limits.OPENING_BYTES)
    if lines > limits.MOST_ROWS:  # Only then is it worth counting them all.
        lines = _lines_in(data)
        limits.check_shape(0 if has_quotes else lines, 0)
    is_large = lines > limits.MOST_ROWS + limits.OPENING_ROWS or lines * width > limits.MOST_CELLS
    skips_spaces = delimiter == " " or (has_quotes and b' "' in data)
    if is_large or not 0 < width <= limits.MOST_COLUMNS or skips_spaces:
        return None
    names = list(map(str, range(width)))
    try:
        table = pa.csv.read_csv(
            pa.BufferReader(data),
            pa.csv.ReadOptions(column_names=names, block_size=_PIECE_BYTES),
            pa.csv.ParseOptions(
                delimiter=delimiter,
                quote_char='"' if has_quotes else False,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
            ),
            pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    limits.check_shape(table.num_rows, width)
    # A cell that spans lines may follow a stray quotation mark, which takes more care.
    spans_lines = has_quotes and any(holds_any(each, "\r\n") for each in table.columns)
    # So may one at the very end, since Arrow takes the end of the file to close a quotation.
    may_be_open = has_quotes and b'"' in (last := _last_line(data)) and _is_open(last, delimiter)
    return None if spans_lines or may_be_open else list(table.columns)


def _last_line(data: bytes) -> bytes:
    return data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :]


def _is_open(line: bytes, delimiter: str) -> bool:
    try:
        list(CarefulParser(line, delimiter).records())
    except FormatError:
        return True
    return False


def _lines_in(data: bytes) -> int:
    return data.count(b"\n") or data.count(b"\r")


@dataclass
class CarefulParser:
    """The lists grow as rows are read."""

    data: bytes
    delimiter: str
    lengths: list[int] = field(default_factory=list)
    # The rows with a quoted cell whose lines could each be a row of their own.
    swallowing: list[int] = field(default_factory=list)

    def records(self) -> Iterator[list[str]]:
        """A quoted cell may span lines."""
        spanned: list[str] = []

        def lines() -> Iterator[str]:
            for line in self._lines():
                spanned.append(line)
                yield line
            if spanned:  # The reader wants more, so it is still inside quotation marks.
                raise csv.Error

        def checked() -> Iterator[list[str]]:
            for cells in self._reader(lines()):
                if len(spanned) > 1:
                    self._check_span(spanned, len(cells))
                yield cells
                spanned.clear()

        return self._measured(checked())

    def line_by_line(self) -> Iterator[list[str]]:
        """No quotation mark reaches past its own line."""
        return self._measured(next(self._reader([line.rstrip("\r\n")])) for line in self._lines())

    def _check_span(self, lines: list[str], width: int) -> None:
        before_end = f'" +(?=[{re.escape(self.delimiter)}\r\n])'
        next(self._reader((re.sub(before_end, '"', line) for line in lines), strict=True))
        if sum(line.count(self.delimiter) + 1 >= width for line in lines) > 1:
            self.swallowing.append(len(self.lengths) + 1)

    def _measured(self, rows: Iterable[list[str]]) -> Iterator[list[str]]:
        try:
            for cells in rows:
                while len(cells) > limits.MOST_COLUMNS and not cells[-1]:
                    cells.pop()
                self.lengths.append(len(cells))
                yield cells
        except csv.Error:
            raise FormatError(
                f"Row {len(self.lengths) + 1:,} opens a quotation mark that is not properly "
                f"closed, or has a cell of more than {csv.field_size_limit():,} characters. "
                "Correct that row."
            ) from None

    def _reader(self, lines: Iterable[str], *, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)

    def _lines(self) -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(self.data), "utf-8", newline=""):
            yield f"{line[:-1]}\n" if line.endswith("\r") else line
