"""All that is stored about a budget, as at one seal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Entry
from epsilon_desk.ledger.model import LedgerResult, as_it_stands
from epsilon_desk.ledger.population import Population
from epsilon_desk.ledger.rules import Charge
from epsilon_desk.ledger.seal import Link, Seal
from epsilon_desk.ledger.totals import guaranteed
from epsilon_desk.release.figures import Released


@dataclass(frozen=True)
class Record:
    book: Book
    people: Population
    # By the entry's number.
    releases: Mapping[int, Released]
    seal: Seal
    today: date
    # The one entry that is signed for, if it is not the whole budget.
    only: Entry | None = None

    @cached_property
    def standing(self) -> LedgerResult:
        return as_it_stands(self.book, self.people.books, self.today)

    @cached_property
    def spends(self) -> list[Entry]:
        """Those that are signed for."""
        if self.only:
            return [self.only]
        return [each for each in self.book.entries if self.book.standing_of(each) == "spent"]

    @property
    def total(self) -> Charge:
        return self.only.cost.alone if self.only and self.only.cost else guaranteed(self.book)

    @property
    def title(self) -> str:
        return self.only.purpose if self.only else self.book.budget.terms.name


@dataclass(frozen=True)
class Proof:
    """The whole chain, and the text of those rows that are one budget's or its people's."""

    links: Sequence[Link]
    rows: Sequence[str]
    # That of the record up to each entry, by its number.
    seals: Mapping[int, Seal]
