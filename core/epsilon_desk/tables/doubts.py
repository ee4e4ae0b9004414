"""Questions about a column's cells. They matter only to work that uses that column."""

from collections.abc import Iterator

from epsilon_desk.foundation.wording import quoted, rows_text
from epsilon_desk.tables.cells import Cells, Doubt
from epsilon_desk.tables.questions import Question

_WORDS = {
    Doubt.FORMULA: (
        "The formulas of {column} in {rows} were saved without being worked out. Open the "
        "workbook in Excel, let it calculate, and save it again.",
        {"as-saved": "Use them as saved, or as missing"},
    ),
    Doubt.MERGED: (
        "A merged cell of {column} also covers {rows}.",
        {"each-row": "Its number holds for each row", "once": "Count its number once"},
    ),
    Doubt.DASH: (
        "{column} has a dash in {rows}, which is how Excel's Accounting format writes zero.",
        {"zero": "A dash is zero", "missing": "A dash is missing"},
    ),
}


def questions_about(name: str, cells: Cells, *, holds_numbers: bool) -> Iterator[Question]:
    for doubt, rows in cells.doubts.items():
        if holds_numbers or doubt is Doubt.FORMULA:
            text, options = _WORDS[doubt]
            yield Question(
                doubt.value, text.format(column=quoted(name), rows=rows_text(rows)), options
            )
