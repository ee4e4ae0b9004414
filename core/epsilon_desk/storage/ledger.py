"""Reading the stored ledger. Only a service writes to it, through `recording`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sql
from sqlalchemy import Connection, Row, Table

from epsilon_desk.foundation.errors import DamageError, InputError, UnverifiedError
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Entry
from epsilon_desk.ledger.events import Event, EventKind
from epsilon_desk.ledger.limits import Limit
from epsilon_desk.ledger.population import Population
from epsilon_desk.ledger.seal import Seal
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.storage import rows, schema, verification, versions
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.failures import about_to_add, damaged, reading_rows
from epsilon_desk.storage.verification import Verified

_Numbered = TypeVar("_Numbered", Entry, Event)


@dataclass(frozen=True)
class Ledger:
    database: Database

    def budgets(self) -> list[Budget]:
        """In the order of their opening."""
        with self.database.reading() as connection:
            return budgets_in(connection)

    def budget(self, name: str) -> Budget:
        budgets = self.budgets()
        for budget in budgets:
            if name_key(budget.terms.name) == name_key(name):
                return budget
        latest = listed([quoted(each.terms.name) for each in budgets[-5:]])
        others = f"The latest opened: {latest}." if budgets else "None has been opened yet."
        raise InputError(f"There is no budget called {quoted(name)}. {others}")

    def book(self, budget: Budget) -> Book:
        return self.books([budget])[0]

    def books(self, budgets: Sequence[Budget]) -> list[Book]:
        with self.database.reading() as connection:
            return self.books_in(connection, budgets)

    def population(self, name: str) -> Population:
        with self.database.reading() as connection:
            return self.population_in(connection, name)

    def among_same_people(self, budget: Budget) -> tuple[Book, Population]:
        people = self.population(budget.terms.population)
        return people.book_of(budget), people

    def working(self) -> list[Budget]:
        """Those that have not been closed."""
        with self.database.reading() as connection:
            closed = _count_by_budget(connection, "closed")
            return [each for each in budgets_in(connection) if each.stamp.id not in closed]

    def waiting(self) -> list[Budget]:
        """Those in which a request waits for a decision. It reads no entry."""
        with self.database.reading() as connection:
            filed = _count_by_budget(connection, "requested")
            counts = filed - _count_by_budget(connection, "approved", "rejected")
            return [each for each in budgets_in(connection) if counts[each.stamp.id]]

    def last_seen(self, budget: Budget) -> Book:
        """Asks the database nothing, so that no failure can hide a write that succeeded."""
        return self.database.known.books[budget.stamp.id]

    def seal(self) -> Seal:
        """Raises an UnverifiedError unless the record verifies."""
        with self.database.reading() as connection:
            return self.verify_new_in(connection).last.seal

    def require_intact(self) -> None:
        """Before anything is added."""
        with about_to_add():
            self.seal()

    def verify(self, earlier: Seal | None = None) -> Seal:
        """As `seal`, but it takes nothing on trust from an earlier check."""
        try:
            with self.database.reading() as connection:
                seal = self.verify_in(connection, earlier).last.seal
                self.books_in(connection, budgets_in(connection))
        except DamageError as error:
            raise UnverifiedError(f"The record does not verify. {error}") from None
        return seal

    def verify_in(self, connection: Connection, earlier: Seal | None = None) -> Verified:
        """Checks every row."""
        self.database.known.verified = None
        # A book may have been read while the record was tampered with, and then put right.
        self.database.known.books.clear()
        now = self.database.known.verified = verification.verify(connection, earlier)
        return now

    def verify_new_in(self, connection: Connection) -> Verified:
        """Checks only what this process has not, unless there is cause to check every row."""
        known = self.database.known.verified
        if not (now := known and verification.verify_since(connection, known)) or now.is_stale:
            return self.verify_in(connection)
        self.database.known.verified = now
        return now

    def book_in(self, connection: Connection, budget: Budget) -> Book:
        return self.books_in(connection, [budget])[0]

    def books_in(self, connection: Connection, budgets: Sequence[Budget]) -> list[Book]:
        """The other budgets of the same people are read only if they have a limit, and once."""
        names = {name_key(each.terms.population): each.terms.population for each in budgets}
        limited = {
            key: self.population_in(connection, name)
            for key, name in names.items()
            if _limits_in(connection, name)
        }

        def book_of(budget: Budget) -> Book:
            if people := limited.get(name_key(budget.terms.population)):
                return people.book_of(budget)
            return self._keep(self._caught_up(connection, budget).under(None))

        return list(map(book_of, budgets))

    def population_in(self, connection: Connection, name: str) -> Population:
        theirs = (each for each in budgets_in(connection) if each.terms.is_for(name))
        books = [self._caught_up(connection, each) for each in theirs]
        people = Population(books, _limits_in(connection, name)).limited()
        for book in people.books:
            self._keep(book)
        return people

    def _keep(self, book: Book) -> Book:
        self.database.known.books[book.budget.stamp.id] = book
        return book

    def _caught_up(self, connection: Connection, budget: Budget) -> Book:
        known = self.database.known.books.get(budget.stamp.id) or Book(budget)
        book = _with_what_is_new(connection, known) if known.budget == budget else None
        book = book or _with_what_is_new(connection, Book(budget))  # A backup has been restored.
        assert book, "An empty book has nothing to lose."
        return book


def budgets_in(connection: Connection) -> list[Budget]:
    query = versions.select(connection, schema.budgets).order_by(schema.budgets.c.number)
    found = connection.execute(query)
    with reading_rows("a budget"):
        return list(map(rows.read_budget, found))


def _with_what_is_new(connection: Connection, book: Book) -> Book | None:
    budget = book.budget
    with reading_rows(f"an entry of {quoted(budget.terms.name)}"):
        entries = _since(connection, schema.entries, budget, book.entries, rows.read_entry)
        events = _since(connection, schema.events, budget, book.events, rows.read_event)
        return None if entries is None or events is None else book.after(entries, events)


def _since(
    connection: Connection,
    table: Table,
    budget: Budget,
    known: Sequence[_Numbered],
    read: Callable[[Row[Any]], _Numbered],
) -> list[_Numbered] | None:
    """The last one that is `known` is read too. None if it is no longer there."""
    if not versions.has_table(connection, table):
        return None if known else []
    query = versions.select(connection, table).filter_by(budget_id=budget.stamp.id)
    query = query.where(table.c.number >= len(known)).order_by(table.c.number)
    found = list(map(read, connection.execute(query).all()))
    if known and (not found or found.pop(0) != known[-1]):
        return None
    for number, each in enumerate(found, len(known) + 1):
        if each.number != number:
            kind = "entry" if table is schema.entries else "step"
            raise damaged(f"{kind} {number} of {quoted(budget.terms.name)} is missing")
    return found


def _limits_in(connection: Connection, population: str) -> list[Limit]:
    if not versions.has_table(connection, table := schema.limits):
        return []
    query = versions.select(connection, table).filter_by(
        population_id=rows.population_id(population)
    )
    with reading_rows(f"a limit for {quoted(population)}"):
        return list(map(rows.read_limit, connection.execute(query.order_by(table.c.number))))


def _count_by_budget(connection: Connection, *kinds: EventKind) -> Counter[str]:
    if not versions.has_table(connection, table := schema.events):
        return Counter()
    query = sql.select(table.c.budget_id, sql.func.count()).where(table.c.kind.in_(kinds))
    return Counter(dict(connection.execute(query.group_by(table.c.budget_id)).all()))
