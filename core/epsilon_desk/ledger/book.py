"""A budget with its entries, and the totals that follow from them.

Totals are never stored, so they cannot disagree with the entries. A book is brought up to date by
adding only the entries that are new, so the work does not grow with its length.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, TypeVar

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger.entries import Budget, Entry, Kind, Stamp
from epsilon_desk.ledger.events import Event, FiledRequest
from epsilon_desk.ledger.limits import SharedLimit
from epsilon_desk.ledger.rules import NOTHING, Charge, largest, rule_for, total
from epsilon_desk.ledger.terms import Terms, name_key

Standing = Literal["spent", "planned", "void", "voided", "carried out"]
RequestStanding = Literal["waiting", "rejected", "approved", "carried out", "withdrawn"]
_Key = TypeVar("_Key", bound=Hashable)
# By a key and a group.
_Charges = dict[tuple[_Key, str], list[Charge]]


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
    # How often each mechanism, as JSON, has been spent on each group.
    mechanisms: Counter[tuple[str, str]] = field(default_factory=Counter)
    events: tuple[Event, ...] = ()
    requests: tuple[FiledRequest, ...] = ()
    closing: Event | None = None
    # That of its people, if they have one.
    limit: SharedLimit | None = None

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

    @property
    def is_held_by_limit(self) -> bool:
        return self.allowance().loss < self.budget.rule.allowance.loss

    def allowance(self, *, with_plans: bool = True) -> Charge:
        """Its own, or less if the limit for its people leaves less."""
        if self.limit:
            return self.limit.allowance(self.budget, with_plans=with_plans)
        return self.budget.rule.allowance

    def under(self, limit: SharedLimit | None) -> "Book":
        """The very same book if nothing changes, since its totals are cached by identity."""
        return self if limit == self.limit else replace(self, limit=limit)

    def left(self, group: str = "") -> Charge:
        return self.allowance().beyond(self.taken.on(group))

    def open_plans(self) -> list[Entry]:
        return [e for e in self.entries if e.kind == "planned" and e.number not in self.closed_by]

    def request(self, number: int) -> FiledRequest:
        if not 1 <= number <= len(self.requests):
            raise InputError(f"This budget has no request {number}.")
        return self.requests[number - 1]

    def request_behind(self, number: int | None) -> FiledRequest | None:
        """The one whose approval made that planned entry."""
        return next((each for each in self.requests if number and each.reservation == number), None)

    def requests_that_are(self, standing: RequestStanding) -> list[FiledRequest]:
        return [each for each in self.requests if self.standing_of_request(each) == standing]

    def standing_of_request(self, request: FiledRequest) -> RequestStanding:
        if not request.reservation:
            return "rejected" if request.decision else "waiting"
        if not (closer := self.closed_by.get(request.reservation)):
            return "approved"
        return "withdrawn" if closer.kind == "void" else "carried out"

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

    def before(self, entry: Entry) -> "Book":
        """Enough to decide that entry again, but for the limit."""
        events = [each for each in self.events if (each.entry or 0) < entry.number]
        return Book(self.budget).after(self.entries[: entry.number - 1], events)

    def after(self, entries: Sequence[Entry], events: Sequence[Event] = ()) -> "Book":
        book = self._with_entries(entries) if entries else self
        return book._with_events(events) if events else book

    def _with_entries(self, new: Sequence[Entry]) -> "Book":
        entries, closed_by, teams = (*self.entries, *new), {**self.closed_by}, {**self.teams}
        mechanisms = self.mechanisms.copy()
        of_teams: _Charges[tuple[Kind, str]] = defaultdict(list)
        of_days: _Charges[tuple[Kind, date]] = defaultdict(list)
        of_kinds: _Charges[Kind] = defaultdict(list)

        def count(entry: Entry, sign: int) -> None:
            if entry.cost is None:
                return
            charge = entry.cost.charge if sign > 0 else NOTHING - entry.cost.charge
            team = teams.setdefault(name_key(entry.team), entry.team)
            of_kinds[entry.kind, entry.group].append(charge)
            of_teams[(entry.kind, team), entry.group].append(charge)
            of_days[(entry.kind, entry.day), entry.group].append(charge)
            if entry.kind == "spent":
                mechanisms[entry.group, entry.cost.mechanism_json] += sign

        for entry in new:
            count(entry, 1)
            if entry.closes:
                closed_by[entry.closes] = entry
                count(entries[entry.closes - 1], -1)
        return replace(
            self,
            entries=entries,
            closed_by=closed_by,
            by_kind=_added(self.by_kind, of_kinds),
            by_team=_added(self.by_team, of_teams),
            by_day=_added(self.by_day, of_days),
            teams=teams,
            mechanisms=mechanisms,
        )

    def _with_events(self, new: Sequence[Event]) -> "Book":
        requests, closing = [*self.requests], self.closing
        for event in new:
            if event.kind == "requested" and event.asked:
                requests.append(FiledRequest(len(requests) + 1, event.asked, event.stamp))
            elif event.kind in ("approved", "rejected") and event.request:
                requests[event.request - 1] = replace(requests[event.request - 1], decision=event)
            elif event.kind == "closed":
                closing = event
        return replace(self, events=(*self.events, *new), requests=tuple(requests), closing=closing)


def _added(sums: Mapping[_Key, GroupCharges], new: _Charges[_Key]) -> dict[_Key, GroupCharges]:
    added = {**sums}
    for (key, group), charges in new.items():
        added[key] = added.get(key, EMPTY) + GroupCharges({group: total(charges)})
    return added
