"""Whether the numbers or dates that make bands or periods are read as the plan means them."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.release.groups import NONE, Places
from epsilon_desk.release.look.asking import go_on, share
from epsilon_desk.release.periods import MONTHS_IN, months_of
from epsilon_desk.release.plan import Grouping, Plan
from epsilon_desk.release.values import values_in
from epsilon_desk.tables.dates import ORDERS, may_depend_on_order
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.questions import Question
from epsilon_desk.tables.records import Records

_SAMPLE = 5000


def questions_about_ranges(
    records: Records, plan: Plan, grouping: Grouping, listed_at: Places
) -> Iterator[Question]:
    about_format = _about_order if grouping.is_of_dates else _about_format
    yield from about_format(records, plan, grouping, listed_at)
    if 2 * (outside := int(np.count_nonzero(listed_at == NONE))) > len(records):
        what = "date" if grouping.is_of_dates else "number"
        span = " to ".join(map(quoted, (grouping.listed[0], grouping.listed[-1])))
        text = (
            f"In {share(outside, len(records))} of the rows, {quoted(grouping.column)} is not a "
            f"{what} within your {grouping.kind}, {span}. If this file needs others, change them."
        )
        yield go_on("groups", text, f"Those {grouping.kind} are right")


def _about_order(
    records: Records, plan: Plan, grouping: Grouping, listed_at: Places
) -> Iterator[Question]:
    cells = records.column(grouping.column).text.take(_some_rows(listed_at))
    texts = pa.chunked_array([cells.unique().drop_null()])
    if not may_depend_on_order(texts):
        return
    read = {each: months_of(texts, grouping.kind, each, records.layout.day_zero) for each in ORDERS}
    unread = {order: months.null_count for order, months in read.items()}
    likelier = sorted(ORDERS, key=unread.__getitem__)
    one, other = (pc.divide(each, MONTHS_IN[grouping.kind]) for each in read.values())
    if one.equals(other):
        return
    column = quoted(grouping.column)
    if not plan.dates:
        text = f"Which comes first in the dates of {column}, the day or the month?"
        yield Question("dates", text, {each: ORDERS[each] for each in likelier})
    elif unread[plan.dates] > unread[likelier[0]]:
        text = f"More dates of {column} can be read {likelier[0]} than {plan.dates}, as declared."
        yield go_on("groups", text.replace("-first", " first"), "The order is right")


def _about_format(
    records: Records, plan: Plan, grouping: Grouping, listed_at: Places
) -> Iterator[Question]:
    other: DecimalMark = "comma" if plan.decimal == "point" else "point"
    cells = records.column(grouping.column).at(_some_rows(listed_at))
    ours, theirs = (values_in(cells, each, plan.percent, np.inf) for each in (plan.decimal, other))
    is_changed = ~np.isnan(theirs) & (ours != theirs)
    is_european = records.delimiter == ";" and other == "comma" and 2 * is_changed.sum() > len(ours)
    if np.isnan(theirs).sum() < np.isnan(ours).sum() or (is_european and (theirs > ours).any()):
        text = (
            f"{quoted(grouping.column)} seems to be written as {MARKS[other]}, not as "
            f"{MARKS[plan.decimal]}. Which is right?"
        )
        yield Question("decimal", text, {each: MARKS[each] for each in (other, plan.decimal)})


def _some_rows(listed_at: Places) -> Places:
    """From all over the file, and those that found no place."""
    spread = np.arange(0, len(listed_at), max(1, len(listed_at) // _SAMPLE))
    return np.union1d(spread, np.flatnonzero(listed_at == NONE)[:_SAMPLE])
