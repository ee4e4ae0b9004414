"""Bounds and groups taken from the file, which ε does not cover."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

import numpy as np

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.lists import joined_list
from epsilon_desk.foundation.wording import plain_key, quoted
from epsilon_desk.release.draft import MOST_GROUPS, Draft
from epsilon_desk.release.values import values_in
from epsilon_desk.tables.missing import present_words
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.reading import Reading

BOUNDS_WARNING = (
    "Bounds taken from the file give away roughly the lowest and highest value that anyone has. "
    "ε does not cover that, and the release will say so."
)
GROUPS_WARNING = (
    "Groups taken from the file give away that each has someone in it, which may be one person. "
    "ε does not cover that, and the release will say so."
)


def with_bounds_from_data(draft: Draft, reading: Reading) -> Draft:
    """Widened to two digits, so that neither is anyone's exact value by design."""
    reading.require_layout()
    reading.require_column(draft.column, holds_numbers=True)
    values = values_in(reading.records.column(draft.column), draft.decimal, draft.percent)
    if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
        raise InputError(
            f"{quoted(draft.column)} does not hold two different numbers "
            f"written as {MARKS[draft.decimal]}. Check its number format."
        )
    low = Context(2, ROUND_FLOOR).create_decimal(str(np.nanmin(values)))
    high = Context(2, ROUND_CEILING).create_decimal(str(np.nanmax(values)))
    return draft.edited({"low": float(low), "high": float(high), "bounds_from_data": True})


def with_groups_from_data(draft: Draft, reading: Reading) -> Draft:
    """In alphabetical order, which tells nothing of their sizes or of the order of the rows."""
    reading.require_layout()
    spellings = present_words(reading.records.column(draft.by).text).unique().drop_null()
    if len(spellings) > MOST_GROUPS:
        raise InputError(
            f"{quoted(draft.by)} has more than {MOST_GROUPS} different values, which is the limit."
        )
    names = {
        plain_key(each): " ".join(each.split()) for each in sorted(spellings.to_pylist())[::-1]
    }
    groups = joined_list(names[key] for key in sorted(names))
    return draft.edited({"groups": groups, "groups_from_data": True})
