"""Files to read."""

import io
from pathlib import Path

import openpyxl
import pytest

_SHARED = Path(__file__).parents[3] / "shared"


def shared(name):
    """Sample files that are not ours to publish."""
    if not (path := _SHARED / name).exists():
        pytest.skip(f"There is no {name} beside the repository.")
    return path


def workbook(**sheets):
    """A cell is a value, or a value with its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                value, style = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(row, column, value)
                written.number_format = style or written.number_format
    book.save(saved := io.BytesIO())
    return saved.getvalue()
