"""Columns to start from, for the officer to confirm. No bound or group is ever proposed."""

import re

from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.plan import GroupingKind
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.tables import identifiers
from epsilon_desk.tables.likeness import ColumnProfile, Kind
from epsilon_desk.tables.records import Records

_SAMPLE = 1000
# A column with more values than this is seldom a list of groups.
_MOST_GROUPS, _MOST_CODES = 60, 12
_AMOUNTS = re.compile(r"pay|salar|wage|income|earning|cost|amount|spend|price|score|hours|days")
# These divide the rows more often than they are averaged.
_NOT_AMOUNTS = re.compile(r"^(age|year|month)$")
_GROUPS = re.compile(r"depart|dept|team|ward|site|region|clinic|grade|group|sex|gender")


def proposed(draft: Draft, records: Records) -> Draft:
    """What the draft has chosen already stays."""
    if draft.used_groupings or any(each.column for each in draft.measures):
        return draft
    kinds = {
        name: kind_of(records, name)
        for name in records.columns
        if not (identifiers.is_personal(name) or identifiers.is_numbering(name))
    }
    numbers = [name for name in kinds if _profile(records, name).kind == Kind.NUMBER]
    numbers.sort(key=lambda name: (not _AMOUNTS.search(name), kinds[name] != "bands"))
    amounts = [name for name in numbers if not _NOT_AMOUNTS.search(name)]
    column = amounts[0] if amounts and draft.needs_column else ""
    few = [
        name
        for name, kind in kinds.items()
        if kind == "groups" and name != column and _repeats_a_few_values(records, name)
    ]
    by = min(few, key=lambda name: (not _GROUPS.search(name), name in numbers), default="")
    figures = {} if column else {"measures.0.statistics": [StatisticKind.COUNT]}
    return draft.edited({"measures.0.column": column, "groupings.0.column": by, **figures})


def kind_of(records: Records, column: str) -> GroupingKind:
    """How this column is most likely to divide the rows."""
    kind = _profile(records, column).kind
    if kind == Kind.DATE:
        return "months"
    is_an_amount = kind == Kind.NUMBER and len(set(_sample(records, column))) > _MOST_CODES
    return "bands" if is_an_amount else "groups"


def _repeats_a_few_values(records: Records, column: str) -> bool:
    cells = _sample(records, column)
    return 1 < len(set(cells)) <= min(_MOST_GROUPS, len(cells) / 2)


def _profile(records: Records, column: str) -> ColumnProfile:
    return ColumnProfile(_sample(records, column))


def _sample(records: Records, column: str) -> list[str]:
    """From all over the file, which may be sorted."""
    cells = records.column(column).text
    sample: list[str] = cells[:: max(1, len(cells) // _SAMPLE)].drop_null().to_pylist()
    return sample
