"""A release as CSV. docs/formats.md lists the columns."""

import codecs
import re

from epsilon_desk.foundation.figures import Value
from epsilon_desk.release.figures import Released
from epsilon_desk.release.wording import MADE_UP, SMALL_GROUP, statements
from epsilon_desk.tables.writing import csv_bytes

COLUMNS = (
    *("group", "statistic", "value", "low", "high", "flag", "bin_low", "bin_high", "column"),
    *("grouped_by", "noise", "epsilon", "delta", "budget", "entry", "request_id", "notes"),
)
_CODE = re.compile(r"0|-?[1-9][0-9]{0,10}")


def release_csv(released: Released, *, is_made_up: bool = False) -> bytes:
    """Each row carries the terms, so that none can be copied away without them."""
    plan, terms, entry = released.release.plan, released.budget.terms, released.entry
    shared = (plan.by, plan.noise, plan.epsilon, plan.delta, terms.name, entry.number)
    notes = " ".join([*([MADE_UP] if is_made_up else []), *statements(plan, terms.unit)])
    rows = (
        (
            *(_group(each.group), each.statistic, each.value, each.low, each.high),
            SMALL_GROUP if each.is_small else "",
            *(each.bin or (None, None)),
            plan.column if each.statistic.definition.needs_column else "",
            *(*shared, entry.stamp.id, notes),
        )
        for each in released.release.results
    )
    return _marked_if_needed(csv_bytes(COLUMNS, rows))


def _marked_if_needed(data: bytes) -> bytes:
    """Plain ASCII needs no byte-order mark, and scripts are happier without."""
    bare = data.removeprefix(codecs.BOM_UTF8)
    return bare if bare.isascii() else data


def _group(name: str) -> Value:
    """A spreadsheet shows a code such as 3 unchanged, so it needs no guard."""
    return int(name) if _CODE.fullmatch(name) else name
