"""How one column divides the rows."""

import re
from collections import Counter
from itertools import pairwise
from typing import Annotated

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Number, Switch, Text
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.lists import split_list, split_numbers
from epsilon_desk.foundation.wording import number, plain_key, quoted
from epsilon_desk.release.drafts.measure import LARGEST_VALUE, column_field
from epsilon_desk.release.periods import MONTHS_IN, label_of, read_period
from epsilon_desk.release.plan import OTHERS, Grouping, GroupingKind
from epsilon_desk.tables.naming import column_key

MOST_CELLS = 20_000
GROUP = Text("Group", longest=100)
EXAMPLE_PERIOD = {"months": "2026-01", "quarters": "2026-Q1", "years": "2026"}
_EDGE = Number("Each start of a band", low=-LARGEST_VALUE, high=LARGEST_VALUE)
_RANGE = re.compile(r"\d\s*(?:[-–]|to)\s*\d|\d\+")
_KINDS = {
    "groups": "Listed groups",
    "bands": "Bands of a number",
    **{each: each.capitalize() for each in MONTHS_IN},
}


class GroupingDraft(Inputs):
    column: Annotated[str, column_field("Grouped by")] = ""
    kind: Annotated[GroupingKind, Choice("Into", options=_KINDS)] = "groups"
    groups: Annotated[
        str,
        Text(
            "Groups, with commas between",
            "Or paste a column. If a name has a comma, use semicolons between.",
            longest=500_000,
            may_be_blank=True,
        ),
    ] = ""
    bands: Annotated[
        str,
        Text(
            "Bands start at",
            "As in 0, 18, 65. The last is open.",
            longest=20_000,
            may_be_blank=True,
        ),
    ] = ""
    first: Annotated[str, Text("From", longest=20, may_be_blank=True)] = ""
    last: Annotated[str, Text("To", longest=20, may_be_blank=True)] = ""
    has_others: Annotated[bool, Switch("Add a group for everyone else")] = False
    is_from_data: Annotated[bool, Switch("Groups taken from the data")] = False

    def grouping(self) -> Grouping:
        edges: tuple[float, ...] = ()
        if self.kind == "groups":
            listed = self._groups()
        elif self.kind == "bands":
            edges = self._starts()
            *closed, last = map(number, edges)
            bands = (f"{low} to under {high}" for low, high in pairwise([*closed, last]))
            listed = (*bands, f"{last} and over")
        else:
            edges = months = self._months()
            listed = tuple(label_of(each, self.kind) for each in months[:-1])
        return Grouping(
            column=column_key(self.column),
            kind=self.kind,
            listed=listed,
            edges=edges,
            has_others=self.has_others,
        )

    def a_year_later(self) -> "GroupingDraft":
        months = self._months()
        first, last = (label_of(each + 12, self.kind) for each in (months[0], months[-2]))
        return self.edited({"first": first, "last": last})

    def _groups(self) -> tuple[str, ...]:
        groups = [GROUP.check(each) for each in split_list(self.groups)]
        if not groups:
            raise InputError(
                f"List the groups of {quoted(self.column)} to report on, with commas between them."
            )
        counts = Counter(map(plain_key, [*groups, *([OTHERS] if self.has_others else [])]))
        if repeated := [each for each in groups if counts[plain_key(each)] > 1]:
            raise InputError(f"The group {quoted(repeated[0])} is listed twice.")
        return tuple(groups)

    def _starts(self) -> tuple[float, ...]:
        column = quoted(self.column)
        typed = split_numbers(self.bands)
        if not typed or _RANGE.search(self.bands):
            raise InputError(
                f"List only where each band of {column} starts, as in 0, 18, 65, so that none can "
                "overlap."
            )
        starts = tuple(float(_EDGE.check(_EDGE.read(each))) for each in typed)
        for before, after in pairwise(starts):
            if after <= before:
                raise InputError(
                    f"The bands of {column} overlap: {number(after)} follows {number(before)}. "
                    "Each must start above the one before."
                )
        return starts

    def _months(self) -> tuple[int, ...]:
        length, one = MONTHS_IN[self.kind], self.kind.removesuffix("s")
        first, last = (read_period(each, self.kind) for each in (self.first, self.last))
        if first is None or last is None:
            raise InputError(
                f"Give the first and last {one} of {quoted(self.column)}, each written as "
                f"{EXAMPLE_PERIOD[self.kind]} is."
            )
        if first % length:
            raise InputError(f"{quoted(self.first)} is not the start of a calendar {one}.")
        if last < first:
            raise InputError(f"The last {one} of {quoted(self.column)} is before the first.")
        return tuple(range(first, last - last % length + length + 1, length))
