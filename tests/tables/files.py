"""Files to read."""

import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

_SHARED = Path(__file__).parents[3] / "shared"


def shared(name):
    """Sample files that are not ours to publish."""
    if not (path := _SHARED / name).exists():
        pytest.skip(f"There is no {name} beside the repository.")
    return path


def misread(name):
    (path,) = (Path(__file__).parents[1] / "fixtures/misread").glob(f"{name}-*")
    return path.read_bytes()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return saved.getvalue()


def rewritten(data, *replacements):
    """A workbook with each (old, new) pattern replaced in all of its parts."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        assert any(re.search(old, each) for each in members.values()), old
        members = {name: re.sub(old, new, each) for name, each in members.items()}
    return zipped(members)


def parquet(**columns):
    pq.write_table(pa.table(columns), saved := io.BytesIO())
    return saved.getvalue()


def workbook(*, edit=None, **sheets):
    """A cell is a value, or a value with its number format. `edit` is given each sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                value, style = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(row, column, value)
                written.number_format = style or written.number_format
        if edit:
            edit(sheet)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
