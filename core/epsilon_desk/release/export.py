"""A release as CSV. docs/formats.md lists the columns."""

import codecs
import re

from epsilon_desk.foundation.figures import Value
from epsilon_desk.release.figures import Released, Result
from epsilon_desk.release.wording import IMPOSSIBLE, MADE_UP, SMALL_GROUP, statements
from epsilon_desk.tables.writing import Verbatim, csv_bytes

COLUMNS = (
    *("group", "statistic", "value", "low", "high", "flag", "bin_low", "bin_high", "column"),
    *("grouped_by", "noise", "epsilon", "delta", "budget", "entry", "request_id", "notes"),
    *("group_1", "group_2", "group_3", "seal"),
)
_BETWEEN = " | "
_CODE = re.compile(r"0|-?[1-9][0-9]{0,10}")


def release_csv(
    released: Released, *, is_made_up: bool = False, blanks_small: bool = False
) -> bytes:
    """Each row carries the terms, so that none can be copied away without them."""
    plan, terms, entry = released.release.plan_as_used, released.budget.terms, released.entry
    by = _BETWEEN.join(each.column for each in plan.groupings)
    shared = (by, plan.noise, plan.epsilon, plan.delta, terms.name, entry.number, entry.stamp.id)
    notes = " ".join([*([MADE_UP] if is_made_up else []), *statements(plan, terms.unit)])
    periods = {label for each in plan.groupings if each.is_of_dates for label in each.listed}

    def group(name: str) -> Value:
        """A spreadsheet shows a code such as 3 unchanged, and a period as a date."""
        return Verbatim(name) if name in periods or _CODE.fullmatch(name) else name

    rows = (
        (
            group(_BETWEEN.join(each.groups) if any(each.groups) else "all"),
            *(subject.name, each.value, each.low, each.high, flag_of(each)),
            *(*(each.bin or (None, None)), each.column, *shared, notes),
            *map(group, (*each.groups, "", "", "")[:3]),
            Verbatim(released.seal if released.seal and not is_made_up else ""),
        )
        for subject, results in released.release.tables(blanks_small=blanks_small).items()
        for each in results
    )
    return _marked_if_needed(csv_bytes(COLUMNS, rows))


def flag_of(result: Result) -> str:
    return IMPOSSIBLE if result.is_impossible else SMALL_GROUP if result.is_small else ""


def _marked_if_needed(data: bytes) -> bytes:
    """Plain ASCII needs no byte-order mark, and scripts are happier without."""
    bare = data.removeprefix(codecs.BOM_UTF8)
    return bare if bare.isascii() else data
