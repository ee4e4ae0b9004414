"""A budget with its entries, and the totals that follow from them.

Totals are never stored, so they cannot disagree with the entries. A book is brought up to date by
adding only the entries that are new, so the work does not grow with its length.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeVar

from epsilon_desk.accounting import Mechanism
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger.entries import Budget, Entry, Kind, Stamp
from epsilon_desk.ledger.rules import NOTHING, Charge, largest, rule_for
from epsilon_desk.ledger.terms import Terms, name_key

Standing = Literal["spent", "planned", "void", "voided", "carried out"]
_Key = TypeVar("_Key", bound=Hashable)


@dataclass(frozen=True, slots=True)
class GroupCharges:
    """Charges by group. The empty name holds those that fall on everyone."""

    by_group: Mapping[str, Charge] = field(default_factory=dict)

    def __add__(self, other: "GroupCharges") -> "GroupCharges":
        changed = {name: self.own(name) + charge for name, charge in other.by_group.items()}
        return GroupCharges({**self.by_group, **changed})

    def own(self, group: str) -> Charge:
        return self.by_group.get(group, NOTHING)

    def on(self, group: str = "") -> Charge:
        """What a person in `group` bears. With no group, the most that anyone bears."""
        if group:
            return self.own("") + self.own(group)
        return self.own("") + largest(charge for name, charge in self.by_group.items() if name)


EMPTY = GroupCharges()


@dataclass(frozen=True, eq=False)
class Book:
    budget: Budget
    entries: tuple[Entry, ...] = ()
    # For each entry that no longer counts, the one that voided it or carried it out.
    closed_by: Mapping[int, Entry] = field(default_factory=dict)
    by_kind: Mapping[Kind, GroupCharges] = field(default_factory=dict)
    by_team: Mapping[tuple[Kind, str], GroupCharges] = field(default_factory=dict)
    by_day: Mapping[tuple[Kind, date], GroupCharges] = field(default_factory=dict)
    # The first spelling of each team, by its key.
    teams: Mapping[str, str] = field(default_factory=dict)
    # How often each mechanism has been spent on each group.
    mechanisms: Counter[tuple[str, Mechanism]] = field(default_factory=Counter)

    @classmethod
    def opened(cls, terms: Terms, stamp: Stamp) -> "Book":
        return cls(Budget(terms, rule_for(terms), stamp))

    @property
    def spent(self) -> GroupCharges:
        return self.by_kind.get("spent", EMPTY)

    @property
    def taken(self) -> GroupCharges:
        """Spent or planned."""
        return self.spent + self.by_kind.get("planned", EMPTY)

    @property
    def is_exceeded(self) -> bool:
        return not self.spent.on().is_within(self.budget.rule.allowance)

    @property
    def is_overcommitted(self) -> bool:
        return not self.taken.on().is_within(self.budget.rule.allowance)

    def left(self, group: str = "") -> Charge:
        return self.budget.rule.allowance.beyond(self.taken.on(group))

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= len(self.entries):
            raise InputError(f"This budget has no entry {number}.")
        return self.entries[number - 1]

    def entry_with(self, request_id: str) -> Entry | None:
        return next((each for each in reversed(self.entries) if each.stamp.id == request_id), None)

    def standing_of(self, entry: Entry) -> Standing:
        if closer := self.closed_by.get(entry.number):
            return "voided" if closer.kind == "void" else "carried out"
        return entry.kind

    def days(self, kind: Kind) -> list[tuple[date, GroupCharges]]:
        """In order, the days on which something of this kind still counts."""
        found = (
            (day, charges)
            for (each, day), charges in self.by_day.items()
            if each == kind and any(charge != NOTHING for charge in charges.by_group.values())
        )
        return sorted(found, key=lambda pair: pair[0])

    def after(self, new: Sequence[Entry]) -> "Book":
        if not new:
            return self
        entries, closed_by, teams = (*self.entries, *new), {**self.closed_by}, {**self.teams}
        by_kind, by_team, by_day = {**self.by_kind}, {**self.by_team}, {**self.by_day}
        mechanisms = self.mechanisms.copy()

        def count(entry: Entry, sign: int) -> None:
            if entry.cost is None:
                return
            charges = GroupCharges(
                {entry.group: entry.cost.charge if sign > 0 else NOTHING - entry.cost.charge}
            )
            team = teams.setdefault(name_key(entry.team), entry.team)
            _add(by_kind, entry.kind, charges)
            _add(by_team, (entry.kind, team), charges)
            _add(by_day, (entry.kind, entry.day), charges)
            if entry.kind == "spent":
                mechanisms[entry.group, entry.cost.mechanism] += sign

        for entry in new:
            count(entry, 1)
            if entry.closes:
                closed_by[entry.closes] = entry
                count(entries[entry.closes - 1], -1)
        return Book(self.budget, entries, closed_by, by_kind, by_team, by_day, teams, mechanisms)


def _add(sums: dict[_Key, GroupCharges], key: _Key, charges: GroupCharges) -> None:
    sums[key] = sums.get(key, EMPTY) + charges
