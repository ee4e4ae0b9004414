"""All the budgets for the same people, and the limit that they share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Stamp
from epsilon_desk.ledger.limits import Limit, SharedLimit, WantedLimit, whole
from epsilon_desk.ledger.rules import NOTHING, Charge, amounts
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.ledger.totals import guaranteed

_USUAL_DELTA = exact(Terms.model_fields["delta"].default)


@dataclass(frozen=True)
class Population:
    books: Sequence[Book]
    # Every one that was ever set, in order.
    limits: Sequence[Limit]

    @property
    def limit(self) -> Limit | None:
        return self.limits[-1] if self.limits and self.limits[-1].most else None

    def book_of(self, budget: Budget) -> Book:
        for book in self.books:
            if book.budget.stamp.id == budget.stamp.id:
                return book
        raise InputError(f"The ledger no longer has {quoted(budget.terms.name)}. Reload the page.")

    def total(self, unit: str, *, with_plans: bool) -> Charge:
        counted = (each for each in self.books if each.budget.terms.unit == unit)
        return sum((guaranteed(each, with_plans=with_plans) for each in counted), NOTHING)

    def cautions(self) -> Iterator[str]:
        if not (limit := self.limit) or not limit.most:
            return
        if (over := self.total(limit.unit, with_plans=True).beyond(limit.most)) != NOTHING:
            yield f"What is spent or planned passes the limit by {amounts(over)}. No more fits."
        if others := [e.budget.terms.name for e in self.books if e.budget.terms.unit != limit.unit]:
            yield (
                f"The limit is for each {limit.unit}. What was spent for another unit is not "
                f"counted, and no more can be: {listed(list(map(quoted, others)))}."
            )

    def limited(self) -> "Population":
        """With each book as the limit leaves it."""
        if not (limit := self.limit) or not (most := limit.most):
            return replace(self, books=[each.under(None) for each in self.books])
        spent, taken = (self.total(limit.unit, with_plans=each) for each in (False, True))

        def limiting(book: Book) -> Book:
            own = replace(self, books=[book])
            others_spent = spent - own.total(limit.unit, with_plans=False)
            others_taken = taken - own.total(limit.unit, with_plans=True)
            return book.under(SharedLimit(limit, most, others_spent, others_taken))

        return replace(self, books=list(map(limiting, self.books)))

    def next_limit(self, wanted: WantedLimit, stamp: Stamp) -> Limit:
        """Gives the present one again if nothing would change."""
        present, unit = self.limit, wanted.unit or self._unit()
        most = None
        if wanted.epsilon is not None:
            delta = self._delta() if wanted.delta is None else exact(wanted.delta)
            most = Charge(exact(wanted.epsilon), delta)
        if not (present or most):
            raise InputError(f"There is no limit for {quoted(wanted.population, 80)} to lift.")
        if present and (present.most, present.unit) == (most, unit):
            return present
        if present and not wanted.reason:
            raise InputError(f"The limit is {present}. Give a reason for changing it.")
        name = self.books[0].budget.terms.population if self.books else wanted.population
        return Limit(len(self.limits) + 1, name, unit, most, wanted.reason, stamp)

    def _unit(self) -> str:
        if self.limit:
            return self.limit.unit
        units = sorted({each.budget.terms.unit for each in self.books})
        if len(units) > 1 and "person" not in units:
            raise InputError(
                f"Their budgets protect a {listed(units)}. Say which the limit is for."
            )
        return units[0] if len(units) == 1 else "person"

    def _delta(self) -> Fraction:
        if self.limit and self.limit.most:
            return self.limit.most.delta
        return max(_USUAL_DELTA, sum((whole(each.budget) for each in self.books), NOTHING).delta)
