"""An Excel workbook, from bytes to the cells of one sheet.

openpyxl is slow, but it streams and it tells each cell's format, which holds a ZIP code's leading
zero and a percentage's sign.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl

from epsilon_desk.errors import EpsilonDeskError, FormatError
from epsilon_desk.phrasing import listed, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.cells import Cells, Grid, as_columns
from epsilon_desk.tables.questions import Dialogue, Question

_QUOTED_OR_ESCAPED = re.compile(r'"[^"]*"|\\.')
_PADDED = re.compile(r"00+(\\?-0+)*")


def read_workbook(data: bytes, dialogue: Dialogue) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles, or quoting a cell.
            _check_archive(data)
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            columns = as_columns(_spelled(_chosen_sheet(book, dialogue)), parts=2)
    except EpsilonDeskError:
        raise
    except Exception:  # openpyxl has no one error for a bad file, and its own may quote a cell.
        raise FormatError("The workbook is damaged. Open it in Excel and save it again.") from None
    return Grid([Cells.of(*pair) for pair in zip(columns[::2], columns[1::2], strict=True)])


def _check_archive(data: bytes) -> None:
    # The stated sizes can be trusted: zipfile stops reading a member at its own.
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if not any(each.filename.endswith("workbook.xml") for each in members):
        raise FormatError(
            "This is a zip archive or another program's document. Save the table as CSV or .xlsx."
        )
    limits.check_bytes(sum(each.file_size for each in members))


def _chosen_sheet(book: openpyxl.Workbook, dialogue: Dialogue) -> Any:  # noqa: ANN401
    sheets: dict[str, Any] = {each.title: each for each in book.worksheets}
    for each in sheets.values():
        each.reset_dimensions()  # Some programs state a size that cuts off rows.
    filled = [name for name, each in sheets.items() if any(_rows(each))]
    if not filled:
        raise FormatError("Every sheet of the workbook is empty.")
    name = max(
        filled, key=lambda each: (sheets[each].sheet_state == "visible", _is_table(sheets[each]))
    )
    if len(filled) > 1:
        text = f"The workbook has the sheets {listed([quoted(each) for each in filled])}."
        dialogue.ask(Question("sheet", text, {each: each for each in filled}, name))
    wanted = str(dialogue.answers.get("sheet", name))
    for name in filled:
        if name.strip().casefold() == wanted.strip().casefold():
            dialogue.notes.append(f"Read from the sheet {quoted(name)}, hidden rows included.")
            return sheets[name]
    choices = listed([quoted(each) for each in filled], "or")
    raise FormatError(f"No sheet with cells is called {quoted(wanted)}. Choose {choices}.")


def _is_table(sheet: Any) -> bool:  # noqa: ANN401
    """As a cover or a page of instructions is not."""
    opening = islice(_rows(sheet), limits.OPENING_ROWS)
    return sum(sum(cell.value is not None for cell in row) > 1 for row in opening) > 1


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:  # noqa: ANN401 - openpyxl keeps its type private
    """Without the empty cells at their ends, which formatting can extend to the sheet's edge."""
    seen = 0
    for count, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row)
        limits.check_shape(count, min(seen // count, limits.MOST_COLUMNS))
        length = len(row)
        while length and row[length - 1].value is None:
            length -= 1
        limits.check_shape(0, length)
        yield row[:length]


def _spelled(sheet: Any) -> Iterator[list[str]]:  # noqa: ANN401
    """Each cell twice: its text, then its digits."""
    for row in _rows(sheet):
        yield [spelling for cell in row for spelling in _spellings(cell)]


def _spellings(cell: Any) -> tuple[str, str]:  # noqa: ANN401
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number_spellings(value, cell.number_format)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = "" if value is None else str(value)
    return text, text


def _number_spellings(value: float, style: str) -> tuple[str, str]:
    # Excel shows 15 digits. The rest are round-off: 0.30000000000000004.
    number = Decimal(value) if isinstance(value, int) else Decimal(f"{value:.15g}")
    if _PADDED.fullmatch(style) and number == int(number) >= 0:
        text = str(int(number)).zfill(style.count("0"))
        return text, text
    sign = "%" * ("%" in _QUOTED_OR_ESCAPED.sub("", style))
    number = number.scaleb(2 * len(sign)).normalize()
    text = f"{number:f}"
    whole, _, part = text.partition(".")
    digits = f"{int(whole + part)}e-{len(part)}" if part else whole
    return text + sign, digits + sign
