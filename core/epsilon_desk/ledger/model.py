"""Where a budget stands, and whether it can afford a request."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.findings import Fix
from epsilon_desk.ledger.admission import Fit, fit_of
from epsilon_desk.ledger.alternatives import largest_that_fit
from epsilon_desk.ledger.book import EMPTY, Book, GroupCharges
from epsilon_desk.ledger.entries import Cost
from epsilon_desk.ledger.forecast import Forecast, forecast
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.rules import NOTHING, Charge
from epsilon_desk.ledger.totals import Lifetime, TightTotal, guaranteed, lifetime, tight_total


@dataclass(frozen=True)
class BudgetShare:
    """What is spent, and by how much the plans would raise it."""

    spent: Charge
    planned: Charge


@dataclass(frozen=True)
class Quote:
    request: Request
    cost: Cost
    fit: Fit
    largest: tuple[Fix, ...]


@dataclass(frozen=True)
class LedgerResult:
    book: Book
    today: date
    forecast: Forecast | None
    tight: TightTotal | None
    lifetime: Lifetime
    # None if nothing is requested, or if the request cannot be priced: then `obstacle` says why.
    quote: Quote | None = None
    obstacle: str = ""

    @property
    def has_ended(self) -> bool:
        return self.book.budget.terms.nearest_day(self.today) < self.today

    @property
    def past_the_limit(self) -> Charge:
        """By how much all that was spent on its people passes their limit."""
        shared = self.book.limit
        if not shared:
            return NOTHING
        is_counted = self.book.budget.terms.unit == shared.limit.unit
        own = guaranteed(self.book) if is_counted else NOTHING
        return (shared.others_spent + own).beyond(shared.most)

    @property
    def overlapping(self) -> list[Book]:
        """The other budgets that the same people are under on some of the same days."""
        books = (*(book for book, _ in self.lifetime.counted), *self.lifetime.left_out)
        terms = self.book.budget.terms
        return [
            each
            for each in books
            if each is not self.book and not each.closing and terms.overlaps(each.budget.terms)
        ]

    @property
    def lasts(self) -> bool:
        """Whether it reaches its last day. One with no last day is not judged."""
        last, end = self.book.budget.terms.ends_on, self.forecast and self.forecast.runs_out_on
        return not last or not end or end >= last


def assess(
    book: Book, same_people: Sequence[Book], today: date, request: Request, training: TrainingInputs
) -> LedgerResult:
    quote, obstacle = None, ""
    if not request.is_blank:
        try:
            request = request.edited({"group": book.budget.terms.group_called(request.group)})
            cost = cost_of(request, book.budget, training)
            largest = tuple(largest_that_fit(book, request, training))
            quote = Quote(request, cost, fit_of(book, cost, request.group), largest)
        except InputError as error:
            obstacle = str(error)
    totals = tight_total(book), lifetime(book, same_people)
    return LedgerResult(book, today, forecast(book, today), *totals, quote, obstacle)


def as_it_stands(book: Book, same_people: Sequence[Book], today: date) -> LedgerResult:
    return assess(book, same_people, today, Request(), TrainingInputs())


def share_of_group(book: Book, group: str = "") -> BudgetShare:
    return _share(book.spent, book.taken, group)


def shares_by_team(book: Book) -> dict[str, BudgetShare]:
    """Largest first. Each is that team's costliest group, so they may add up to over the total."""
    shares = {}
    for team in book.teams.values():
        spent, planned = (book.by_team.get((kind, team), EMPTY) for kind in ("spent", "planned"))
        if (share := _share(spent, spent + planned)) != BudgetShare(NOTHING, NOTHING):
            shares[team] = share
    return dict(sorted(shares.items(), key=lambda pair: -(pair[1].spent + pair[1].planned).loss))


def _share(spent: GroupCharges, taken: GroupCharges, group: str = "") -> BudgetShare:
    return BudgetShare(spent.on(group), taken.on(group) - spent.on(group))
