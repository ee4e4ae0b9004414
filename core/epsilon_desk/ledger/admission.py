"""Whether an entry may be added to a book. Each function returns the entry, or raises."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.foundation.wording import calendar_day
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import REASON, Cost, Details, Entry, Kind, Stamp
from epsilon_desk.ledger.rules import Charge, Rule, in_full

MOST_ENTRIES = 100_000
# A colleague further east may already be in tomorrow.
_TIME_ZONES = timedelta(days=1)


@dataclass(frozen=True)
class Fit:
    rule: Rule
    requested: Charge
    # Below zero if the budget is already overdrawn.
    room: Charge
    # About the limit for its people, if that is what leaves so little.
    about_limit: str = ""

    @classmethod
    def of(cls, book: Book, charge: Charge, group: str = "", *, with_plans: bool = True) -> "Fit":
        rule, used = book.budget.rule, (book.taken if with_plans else book.spent).on(group)
        fit = cls(rule, charge, book.allowance(with_plans=with_plans) - used)
        if book.limit and fit.shortfall != cls(rule, charge, rule.allowance - used).shortfall:
            return replace(fit, about_limit=book.limit.explained(book.budget))
        return fit

    @property
    def fits(self) -> bool:
        return self.requested.is_within(self.room)

    @property
    def remaining(self) -> Charge:
        return self.room.beyond(Charge())

    @property
    def shortfall(self) -> Charge:
        return self.requested.beyond(self.room)

    @property
    def left_afterwards(self) -> str:
        return self.rule.written(self.room.beyond(self.requested).loss, is_left=True)

    @property
    def refusal(self) -> str:
        asked, left, short, written = (
            self.requested,
            self.remaining,
            self.shortfall,
            self.rule.written,
        )
        parts = []
        if short.loss:
            parts.append(
                f"Requested {written(asked.loss)}, remaining {written(left.loss, is_left=True)}, "
                f"shortfall {written(short.loss)}."
            )
        if self.room.loss < 0:
            parts.append(f"Of that, {written(-self.room.loss)} is overdrawn already.")
        if short.delta:
            parts.append(
                f"Requested δ = {in_full(asked.delta)}, remaining δ = "
                f"{in_full(left.delta, is_left=True)}, shortfall δ = {in_full(short.delta)}."
            )
        return " ".join(filter(None, [*parts, self.about_limit]))


def fit_of(book: Book, cost: Cost, group: str = "") -> Fit:
    """Plans hold their place, so a new request must fit beside them."""
    return Fit.of(book, cost.charge, group)


def fit_of_reserved(book: Book, cost: Cost, group: str = "") -> Fit:
    """A plan has its place already, unless an overspend or a lower limit has taken it since."""
    return Fit.of(book, cost.charge, group, with_plans=False)


def spending(
    book: Book,
    stamp: Stamp,
    cost: Cost,
    details: Details,
    group: str = "",
    *,
    already_happened: bool = False,
    is_release: bool = False,
    carries_out: int | None = None,
) -> Entry:
    """Only a spend that has `already_happened` can be recorded over budget."""
    entry = new_entry(book, stamp, "spent", cost, details, group)
    beside_spent = fit_of_reserved(book, cost, entry.group)
    if not already_happened:
        _require(beside_spent if carries_out else fit_of(book, cost, entry.group))
    return replace(
        entry, closes=carries_out, is_over_budget=not beside_spent.fits, is_release=is_release
    )


def planning(book: Book, stamp: Stamp, cost: Cost, details: Details, group: str = "") -> Entry:
    entry = new_entry(book, stamp, "planned", cost, details, group)
    _require(fit_of(book, cost, entry.group))
    return entry


def carrying_out(
    book: Book, stamp: Stamp, number: int, day: date, *, already_happened: bool = False
) -> Entry:
    plan = _still_open(book, number)
    if plan.kind != "planned" or plan.cost is None:
        raise InputError(f"Entry {number} is not a plan.")
    details = Details.checked({"purpose": plan.purpose, "team": plan.team, "day": day})
    asked = plan.cost, details, plan.group
    return spending(book, stamp, *asked, already_happened=already_happened, carries_out=number)


def voiding(book: Book, stamp: Stamp, number: int, reason: str) -> Entry:
    mistake = _still_open(book, number)
    if mistake.kind == "void":
        raise InputError(f"Entry {number} is itself a void. Record the original entry again.")
    if mistake.is_release:
        raise InputError(
            f"Entry {number} is a release made here. Its figures exist, so it cannot be voided."
        )
    team, group, why = mistake.team, mistake.group, REASON.check(reason)
    return Entry(len(book.entries) + 1, "void", stamp.day, team, why, group, None, stamp, number)


def new_entry(
    book: Book, stamp: Stamp, kind: Kind, cost: Cost, details: Details, group: str
) -> Entry:
    """Checks all but whether it fits."""
    terms, day = book.budget.terms, details.day
    if len(book.entries) >= MOST_ENTRIES:
        raise InputError(f"A budget holds at most {MOST_ENTRIES:,} entries. Open another.")
    if terms.nearest_day(day) != day:
        raise InputError(f"{calendar_day(day)} is outside the budget's period, {terms.period}.")
    if kind == "spent" and day > stamp.day + _TIME_ZONES:
        raise InputError(f"{calendar_day(day)} is still to come. Record it as planned.")
    number, group = len(book.entries) + 1, terms.group_called(group)
    return Entry(number, kind, day, details.team, details.purpose, group, cost, stamp)


def _require(fit: Fit) -> None:
    if not fit.fits:
        raise OverBudgetError(f"Refused: it does not fit. {fit.refusal} Nothing was spent.")


def _still_open(book: Book, number: int) -> Entry:
    entry = book.entry(number)
    if closer := book.closed_by.get(number):
        raise InputError(f"Entry {number} was {book.standing_of(entry)} by entry {closer.number}.")
    return entry
