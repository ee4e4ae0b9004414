"""Lists as people type them. An item that holds the separator goes in quotation marks."""

import csv
import io
from collections.abc import Iterable


def split_list(typed: str, between: str = "") -> list[str]:
    """By default, what is `between` the items is a tab, or else a semicolon, or else a comma."""
    between = between or next((sign for sign in "\t;" if sign in typed), ",")
    lines = csv.reader(io.StringIO(typed, newline=""), delimiter=between, skipinitialspace=True)
    return [item for line in lines for item in line if item.strip()]


def split_numbers(typed: str) -> list[str]:
    """Beside ", " a bare comma marks thousands."""
    return split_list(typed if ";" in typed else typed.replace(", ", ";"))


def joined_list(items: Iterable[str]) -> str:
    """As `split_list` reads it. The csv module cannot put a space after a separator."""
    cells = [
        '"' + each.replace('"', '""') + '"' if set(each) & set(',;"') else each for each in items
    ]
    return ("; " if any(";" in each for each in cells) else ", ").join(cells)


def on_one_line(pasted: str) -> str:
    """A spreadsheet's column has an item on each line, commas and all."""
    return joined_list(split_list(pasted, "\t")) if "\n" in pasted.strip() else pasted
