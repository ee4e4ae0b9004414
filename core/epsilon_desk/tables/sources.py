"""Tells the kinds of file apart by their contents, since names mislead."""

import gzip
import io
import zlib
from pathlib import Path

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.tables import limits
from epsilon_desk.tables.cells import Grid
from epsilon_desk.tables.delimited import read_delimited
from epsilon_desk.tables.questions import Dialogue

_GZIP, _ZIP, _PARQUET = b"\x1f\x8b", b"PK\x03\x04", b"PAR1"
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
}


def contents_of(path: Path) -> bytes:
    try:
        limits.check_bytes(size := path.stat().st_size)
        with path.open("rb") as file:
            return file.read(size or limits.MOST_BYTES + 1)  # A pipe states no size.
    except OSError as error:
        raise FormatError(f"Cannot read {path}: {error.strerror}.") from None


def read_grid(data: bytes, dialogue: Dialogue) -> Grid:
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MOST_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise FormatError("The gzipped file is damaged or cut short.") from None
    limits.check_bytes(len(data))
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise FormatError(f"This is {kind}. Save the table as CSV or as an ordinary .xlsx.")
    if data.startswith(_ZIP):
        from epsilon_desk.tables.workbook import read_workbook  # Slow to import.

        return read_workbook(data, dialogue)
    if data.startswith(_PARQUET) and b"\0" in data:  # A heading may start with those letters.
        from epsilon_desk.tables.parquet import read_parquet

        return read_parquet(data, dialogue)
    return read_delimited(data, dialogue)
