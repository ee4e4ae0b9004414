"""How large a table may be."""

from epsilon_desk.foundation.errors import FormatError

MEGABYTES = 200
MOST_BYTES = MEGABYTES * 2**20
MOST_ROWS = 2_000_000
MOST_COLUMNS = 500
# As many as the largest file can spell out. Short rows could otherwise imply ten times as many.
MOST_CELLS = 100_000_000
# The headings, and the sign between cells, are looked for in this much of the file.
OPENING_ROWS = 200
OPENING_BYTES = 2**18

SUMMARY = f"up to {MEGABYTES} MB unpacked, {MOST_ROWS:,} rows and {MOST_COLUMNS} columns"


def check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise FormatError(
            f"The file holds more than {MEGABYTES} MB once unpacked, which is the limit. "
            "Delete the columns that you do not need."
        )


def check_shape(rows: int, columns: int, *, spare_rows: int = OPENING_ROWS) -> None:
    """`spare_rows` allows for a title and headings that have not yet been set aside."""
    if columns > MOST_COLUMNS:
        raise FormatError(
            f"The file has {columns:,} columns; the limit is {MOST_COLUMNS}. "
            "Delete those that you do not need."
        )
    if rows > MOST_ROWS + spare_rows:
        raise FormatError(f"The file has more than {MOST_ROWS:,} rows, which is the limit.")
    if rows * columns > MOST_CELLS:
        raise FormatError(
            f"The file has more than {MOST_CELLS:,} cells, empty ones included, which is the "
            "limit. Delete the columns that you do not need."
        )
