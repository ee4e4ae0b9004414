"""Whether the measured column is read as the plan means it."""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.foundation.wording import number, quoted, rows_text
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.look.asking import go_on, share
from epsilon_desk.release.plan import Measure, Plan
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.values import HIGHEST_FOR_YES_OR_NO, values_in
from epsilon_desk.tables.arrays import Mask, as_mask
from epsilon_desk.tables.missing import present_values
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.questions import Question
from epsilon_desk.tables.records import Records

_SAMPLE = 1000
# A slip of unit is a factor of 100 or more: thousands, or per cent.
_SLIVER = 0.01
_MOST_VALUES = 0.9
_FORMATS = {
    "comma": "1.500 is fifteen hundred (decimal comma)",
    "point": "1.500 is one and a half (decimal point)",
}


def questions_about_values(
    records: Records, plan: Plan, rows: PlacedRows, measure: Measure
) -> Iterator[Question]:
    """The likeliest cause comes first, since its answer may settle the rest."""
    is_read = ~np.isnan(rows.values[measure.column])
    is_unread = unreadable(records, rows, measure)
    values, column = rows.values[measure.column][is_read & rows.are_used], quoted(measure.column)
    yield from _about_format(records, plan, measure, rows.values[measure.column], is_unread)
    yield from _about_percentages(records, plan, measure, rows.values[measure.column])
    if not len(values) and rows.are_used.any():
        yield go_on("values", _none_read(records, plan, measure), "Release with no values")
    elif np.count_nonzero(is_unread & rows.are_used) > len(values):
        where = rows_text(records.numbers[is_unread & rows.are_used])
        text = f"Most cells of {column} cannot be read as numbers: {where}."
        yield go_on("values", text, "Take them as missing")
    if misfit := _misfit(values, measure):
        yield go_on("bounds", f"{misfit} Check the unit of {column}.", "The bounds are right")


def unreadable(records: Records, rows: PlacedRows, measure: Measure) -> Mask:
    is_present = as_mask(present_values(records.column(measure.column).digits).is_valid())
    return is_present & np.isnan(rows.values[measure.column])


def _none_read(records: Records, plan: Plan, measure: Measure) -> str:
    text = f"No cell of {quoted(measure.column)} can be read as a number."
    opening = records.column(measure.column).at(np.arange(min(len(records), _SAMPLE)))
    if measure.span[1] > HIGHEST_FOR_YES_OR_NO and (values_in(opening, plan.decimal) == 0).any():
        return f"{text} For yes or no, give the bounds 0 and 1."
    return f"{text} Check that it is the right column."


def _about_format(
    records: Records, plan: Plan, measure: Measure, values: Values, unread: Mask
) -> Iterator[Question]:
    other: DecimalMark = "comma" if plan.decimal == "point" else "point"
    spread = np.linspace(0, len(values) - 1, min(len(values), _SAMPLE)).astype(np.intp)
    at = np.union1d(spread, np.flatnonzero(unread)[:_SAMPLE])
    ours = values[at]
    theirs = values_in(records.column(measure.column).at(at), other, plan.percent, measure.span[1])
    gained = np.count_nonzero(np.isnan(ours) & ~np.isnan(theirs))
    lost = np.count_nonzero(np.isnan(theirs) & ~np.isnan(ours))
    is_changed = ~np.isnan(ours) & ~np.isnan(theirs) & (ours != theirs)
    changed, filled = np.count_nonzero(is_changed), np.count_nonzero(~np.isnan(theirs))
    reads_more = gained and (not lost or gained - lost > max(1, int(filled) // 5))
    # Such as 70.773, which either format reads.
    fits_better = (
        changed > lost
        and _misfit(ours[is_changed], measure)
        and not _misfit(theirs[is_changed], measure)
    )
    is_european = records.delimiter == ";" and other == "comma" and 2 * changed > filled
    if reads_more or fits_better or (is_european and not lost and (theirs > ours).any()):
        text = (
            f"{quoted(measure.column)} seems to be written as {MARKS[other]}, not as "
            f"{MARKS[plan.decimal]}. Which is right?"
        )
        yield Question("decimal", text, {each: _FORMATS[each] for each in (other, plan.decimal)})


def _about_percentages(
    records: Records, plan: Plan, measure: Measure, values: Values
) -> Iterator[Question]:
    is_percent = as_mask(pc.match_substring(records.column(measure.column).digits, "%"))
    shares = values[is_percent & (np.abs(values) > 0)]
    if plan.percent == "points" or not len(shares) or not (measure.bounds or measure.edges):
        return
    low, high = measure.span
    fit_as_points = np.mean((low <= 100 * shares) & (100 * shares <= high)) > 1 / 2
    if fit_as_points or (high > 1 and np.abs(shares).max() < high / 10):
        text = (
            f"{quoted(measure.column)} holds percentages, and 3% is read as 0.03. The bounds, "
            f"{number(low)} to {number(high)}, seem meant for 3."
        )
        yield Question("percent", text, {"points": "Read 3% as 3", "shares": "Read 3% as 0.03"})


def _misfit(values: Values, measure: Measure) -> str:
    """How the values plainly disagree with the bounds, if they do."""
    if not len(values) or not (measure.bounds or measure.edges):
        return ""
    low, high = measure.span
    bounds = f"the bounds, {number(low)} to {number(high)}"
    if 2 * (outside := int(((values < low) | (values > high)).sum())) > len(values):
        return (
            f"Most values ({share(outside, len(values))}) lie outside {bounds}, and would count as "
            "the nearer bound."
        )
    # Measured from 0, or the bound nearest to it. Zeros are the same in any unit.
    origin = np.clip(0, low, high)
    sizes = np.abs(values[values != origin] - origin)
    if not len(sizes):
        is_plausible = high <= HIGHEST_FOR_YES_OR_NO
        return "" if is_plausible else f"Every value is {number(float(origin))}."
    # The last bin is often open-ended, so bins are judged by the nearest edge.
    ends = np.abs(np.array(measure.bounds or measure.edges) - origin)
    extent = ends.max() if measure.bounds else ends[ends > 0].min()
    if np.quantile(sizes, _MOST_VALUES, method="lower") <= _SLIVER * extent:
        return (
            f"Most values fill a hundredth or less of {bounds}, as if they were in thousands. "
            "Noise would swamp them."
        )
    return ""
