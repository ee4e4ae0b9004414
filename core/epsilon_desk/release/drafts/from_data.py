"""Bounds and groups taken from the file, which ε does not cover."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

import numpy as np

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.lists import joined_list
from epsilon_desk.foundation.wording import plain_key, quoted
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.values import values_in
from epsilon_desk.tables.missing import present_words
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.reading import Reading

MOST_GROUPS = 200
BOUNDS_WARNING = (
    "Bounds taken from the file give away roughly the lowest and highest value that anyone has. "
    "ε does not cover that, and the release will say so."
)
GROUPS_WARNING = (
    "Groups taken from the file give away that each has someone in it, which may be one person. "
    "ε does not cover that, and the release will say so."
)


def with_bounds_from_data(draft: Draft, index: int, reading: Reading) -> Draft:
    """Widened to two digits, so that neither is anyone's exact value by design."""
    column = draft.measures[index].column
    reading.require_layout()
    reading.require_column(column, holds_numbers=True)
    cells = reading.records.column(column)
    values = values_in(cells, draft.decimal, draft.percent, highest=np.inf)
    if np.isnan(values).all():  # Only then is a "No" a 0, and not a stray among amounts.
        values = values_in(cells, draft.decimal, draft.percent)
    if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
        raise InputError(
            f"{quoted(column)} does not hold two different numbers "
            f"written as {MARKS[draft.decimal]}. Check its number format."
        )
    low = Context(2, ROUND_FLOOR).create_decimal(str(np.nanmin(values)))
    high = Context(2, ROUND_CEILING).create_decimal(str(np.nanmax(values)))
    found = {"low": float(low), "high": float(high), "bounds_from": "data"}
    return draft.edited({f"measures.{index}.{name}": each for name, each in found.items()})


def with_groups_from_data(draft: Draft, index: int, reading: Reading) -> Draft:
    """In alphabetical order, which tells nothing of their sizes or of the order of the rows."""
    column = draft.groupings[index].column
    reading.require_layout()
    spellings = present_words(reading.records.column(column).text).unique().drop_null()
    if len(spellings) > MOST_GROUPS:
        raise InputError(
            f"{quoted(column)} has more than {MOST_GROUPS} different values, which is the limit."
        )
    names = {
        plain_key(each): " ".join(each.split()) for each in sorted(spellings.to_pylist())[::-1]
    }
    groups = joined_list(names[key] for key in sorted(names))
    return draft.edited(
        {f"groupings.{index}.groups": groups, f"groupings.{index}.is_from_data": True}
    )
