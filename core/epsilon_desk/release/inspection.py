"""What the raw rows tell the operator. ε covers none of it, and none enters a release unasked."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.errors import InputError
from epsilon_desk.numerals import DecimalMark
from epsilon_desk.phrasing import listed, plain_key, quoted, rows_text
from epsilon_desk.release.draft import MOST_GROUPS, Draft, group_list
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rows import NONE, Rows, values_in
from epsilon_desk.tables.arrays import Mask, as_mask, count_true, matching
from epsilon_desk.tables.missing import present_values, present_words
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.records import Records

_OPENING_ROWS = 1000
BOUNDS_WARNING = (
    "Bounds taken from the file give away roughly the lowest and highest value that anyone has. "
    "ε does not cover that, and the release will say so."
)
GROUPS_WARNING = (
    "Groups taken from the file give away that each has someone in it, which may be one person. "
    "ε does not cover that, and the release will say so."
)


@dataclass(frozen=True)
class Inspection:
    records: Records
    plan: Plan
    rows: Rows
    remarks: tuple[str, ...]
    # Most likely a slip in typing, which would waste the budget.
    about_empty_groups: tuple[str, ...]

    @classmethod
    def of(cls, records: Records, plan: Plan) -> "Inspection":
        rows = Rows.of(records, plan)
        present = set(np.unique(rows.groups).tolist())
        empty = [quoted(name, 30) for at, name in enumerate(plan.groups) if at not in present]
        warning = (
            f"No row is in {listed(empty[:5], 'or')}. Correct a misspelling, but keep a group that "
            "is really empty: leaving it out would tell that it is."
        )
        return cls(
            records, plan, rows, tuple(_remarks(records, rows, plan)), (warning,) * bool(empty)
        )


def _remarks(records: Records, rows: Rows, plan: Plan) -> Iterator[str]:
    """On the rows that will not be used as they stand.

    They quote no cell, since they may be logged, and since bounds or groups tuned to what they
    showed would have been taken from the data.
    """
    if plan.column and may_be_thousands(records, plan.column, plan.decimal):
        yield (
            f"Most of {quoted(plan.column)} is read as having three decimals. If those are "
            "thousands, change the number format."
        )
    person, no_rows = quoted(plan.person), np.zeros(len(records), np.bool_)
    unreadable = _unreadable(records, plan.column, rows.values) if plan.column else no_rows
    form = f"{quoted(plan.column)} is not a number written as {MARKS[plan.decimal]}"
    for found, what in (
        (unreadable, f"Taken as missing, since {form}"),
        (rows.groups == NONE, "Left out, as in no listed group"),
        (rows.turns == NONE, f"Left out, with no {person}"),
        (rows.turns >= plan.cap, f"Left out, as over the cap of {plan.cap:,} for each {person}"),
    ):
        if found.any():
            count = f" ({found.sum():,} of {len(records):,})" * bool(found.sum() > 1)
            yield f"{what}: {rows_text(records.numbers[found])}{count}."


def better_format(records: Records, column: str, mark: DecimalMark) -> DecimalMark | None:
    """The other number format, if it reads the column and this one plainly does not."""
    other: DecimalMark = "comma" if mark == "point" else "point"
    opening = records.column(column).at(np.arange(min(len(records), _OPENING_ROWS)))
    ours, theirs = (int(np.isnan(values_in(opening, each)).sum()) for each in (mark, other))
    filled = len(opening.text) - theirs
    return other if ours - theirs > max(1, filled // 5) else None


def may_be_thousands(records: Records, column: str, mark: DecimalMark) -> bool:
    """Whether most cells are like 60.000, which this format reads as 60."""
    opening = records.column(column).digits[:_OPENING_ROWS].drop_null()
    sign = "." if mark == "point" else ","
    return 2 * count_true(matching(opening, rf"\D*[1-9]\d?\d?[{sign}]\d{{3}}\D*")) > len(opening)


def with_bounds_from_data(draft: Draft, records: Records) -> Draft:
    """Widened to two digits, so that neither is anyone's exact value by design."""
    values = values_in(records.column(draft.column), draft.decimal)
    if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
        raise InputError(
            f"{quoted(draft.column)} does not hold two different numbers "
            f"written as {MARKS[draft.decimal]}."
        )
    low = Context(2, ROUND_FLOOR).create_decimal(str(np.nanmin(values)))
    high = Context(2, ROUND_CEILING).create_decimal(str(np.nanmax(values)))
    return draft.edited({"low": float(low), "high": float(high), "bounds_from_data": True})


def with_groups_from_data(draft: Draft, records: Records) -> Draft:
    """In alphabetical order, which tells nothing of their sizes or of the order of the rows."""
    spellings = present_words(records.column(draft.by).text).unique().drop_null()
    if len(spellings) > MOST_GROUPS:
        raise InputError(
            f"{quoted(draft.by)} has more than {MOST_GROUPS} different values, which is the limit."
        )
    names = {
        plain_key(each): " ".join(each.split()) for each in sorted(spellings.to_pylist())[::-1]
    }
    groups = group_list(names[key] for key in sorted(names))
    return draft.edited({"groups": groups, "groups_from_data": True})


def _unreadable(records: Records, column: str, values: NDArray[np.float64]) -> Mask:
    return as_mask(present_values(records.column(column).digits).is_valid()) & np.isnan(values)
