"""Reading the stored ledger. Only a service writes to it, through `recording`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.storage import rows, schema, versions
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.failures import damaged, reading_rows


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
            return [self.caught_up(connection, each) for each in budgets]

    def among_same_people(
        self, budget: Budget, budgets: Iterable[Budget]
    ) -> tuple[Book, list[Book]]:
        """Its book, and those of all `budgets` for the same people, itself included."""
        people = name_key(budget.terms.population)
        theirs = [each for each in budgets if name_key(each.terms.population) == people]
        books = self.books(theirs)
        return books[theirs.index(budget)], books

    def last_seen(self, budget: Budget) -> Book:
        """Asks the database nothing, so that no failure can hide a write that succeeded."""
        return self.database.books[budget.stamp.id]

    def caught_up(self, connection: Connection, budget: Budget) -> Book:
        """Reads only what is new, and the last known entry to be sure that it is still there."""
        table, key = schema.entries, budget.stamp.id
        book = self.database.books.get(key) or Book(budget)
        query = (
            versions.select(connection, table)
            .where(table.c.budget_id == key)
            .order_by(table.c.number)
        )
        with reading_rows(f"an entry of {quoted(budget.terms.name)}"):
            since = connection.execute(query.where(table.c.number >= len(book.entries)))
            found = list(map(rows.read_entry, since))
            if book.entries and found[:1] == [book.entries[-1]]:
                del found[0]
            elif book.entries:  # A backup has been restored.
                book, found = Book(budget), list(map(rows.read_entry, connection.execute(query)))
        for number, entry in enumerate(found, len(book.entries) + 1):
            if entry.number != number:
                raise damaged(f"entry {number} of {quoted(budget.terms.name)} is missing")
        book = self.database.books[key] = book.after(found)
        return book


def budgets_in(connection: Connection) -> list[Budget]:
    query = versions.select(connection, schema.budgets).order_by(schema.budgets.c.number)
    found = connection.execute(query)
    with reading_rows("a budget"):
        return list(map(rows.read_budget, found))
