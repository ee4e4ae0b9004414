"""The sign between the cells of a text file."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.numbers import is_number

# It divides a file of one column, and stands in for a separator that the parsers cannot take.
UNIT_SEPARATOR = "\x1f"
_USUAL = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
# Chosen by exporters because cells hardly ever hold them.
_RARE = re.compile(r"~\|~|\|~\||\^\|\^|[¬^~¦§þ¤·•`\x01\x02\x14\x1c-\x1e]")
# These are at home in cells, so they are suggested and never assumed.
_POSSIBLE = re.compile(r"[^\w\s\"'().%-]+|\s")
_WORDS = {"tab": "\t", r"\t": "\t", "space": " "}
_LONGEST = 5


def declared_separator(answer: str) -> str:
    sign = _WORDS.get(answer.lower(), answer)
    if not 0 < len(sign) <= _LONGEST or set(sign) & set('"\r\n\0'):
        raise InputError(f"{quoted(answer)} cannot be the sign between cells. Give one such as ;")
    return sign


def likeliest_separator(opening: str) -> str:
    opening = "".join(islice(filter(str.strip, io.StringIO(opening, "")), 2 * limits.OPENING_ROWS))
    usual = max(_USUAL, key=lambda each: _rows_split_alike(opening, each))
    signs = [usual]
    for sign in dict.fromkeys(_RARE.findall(opening)):
        first_line = next(line for line in io.StringIO(opening, None) if sign in line)
        # If the usual sign divides that line too, this one is probably just text in a cell.
        if first_line.count(sign) > first_line.replace(sign, "").count(usual):
            signs.insert(0, sign)
    counts = {each: _rows_split_alike(opening, each) for each in signs}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else UNIT_SEPARATOR


def possible_separator(heading: str) -> str | None:
    """For a file that seems to have a single column."""
    signs = Counter(_POSSIBLE.findall(heading))
    return max(signs, key=lambda each: (not each.isspace(), signs[each]), default=None)


def described(sign: str) -> str:
    return _USUAL.get(sign) or (quoted(sign) if sign.isprintable() else f"the code {sign!r}")


def _rows_split_alike(opening: str, sign: str) -> int:
    rows: list[list[str]] = []
    lines = io.StringIO(opening.replace(sign, UNIT_SEPARATOR), "")
    with suppress(csv.Error):
        reader = csv.reader(lines, delimiter=UNIT_SEPARATOR, skipinitialspace=True)
        rows += islice(filter(None, reader), limits.OPENING_ROWS)
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    # Under a single heading, the comma in "1,5" or in the odd name divides nothing.
    is_incidental = 4 * len(split) < len(rows) or all(is_number(sign.join(row)) for row in split)
    return 0 if len(rows[0]) == 1 and is_incidental else max(Counter(map(len, split)).values())
