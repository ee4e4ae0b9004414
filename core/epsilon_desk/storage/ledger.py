"""The stored ledger. An entry is checked and written in one transaction."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy import Connection

from epsilon_desk.foundation.errors import AccessError, InputError
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import REQUEST_ID, Budget, Entry, Stamp, new_id
from epsilon_desk.ledger.importing import Import, compare
from epsilon_desk.ledger.spend_rows import Spends
from epsilon_desk.ledger.terms import Terms, name_key
from epsilon_desk.storage import rows, schema
from epsilon_desk.storage.database import Database

MOST_BUDGETS = 500
_CHECK = "Check it. For a new request, reload the page or give a new request id."
_Add = Callable[[Sequence[Entry]], None]
_UNREADABLE = (ValueError, TypeError, AttributeError)


@dataclass(frozen=True)
class Ledger:
    """As one `author` may use it."""

    database: Database
    author: str
    may_write: bool = True

    def budgets(self) -> list[Budget]:
        """In the order of their opening."""
        with self.database.reading() as connection:
            return _budgets(connection)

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
            return [self._caught_up(connection, each) for each in budgets]

    def among_same_people(
        self, budget: Budget, budgets: Iterable[Budget]
    ) -> tuple[Book, list[Book]]:
        """Its book, and those of all `budgets` for the same people, itself included."""
        people = name_key(budget.terms.population)
        theirs = [each for each in budgets if name_key(each.terms.population) == people]
        books = self.books(theirs)
        return books[theirs.index(budget)], books

    def open(self, terms: Terms, request_id: str = "") -> Budget:
        return self.restore(Book.opened(terms, self.stamp(request_id)))

    def restore(self, book: Book) -> Budget:
        """Store a whole book under a name that is not yet taken."""
        budget, key = book.budget, name_key(book.budget.terms.name)
        with self._writing() as connection:
            budgets = _budgets(connection)
            for other in budgets:
                if other.stamp.id == budget.stamp.id and other.terms == budget.terms:
                    return other
                if other.stamp.id == budget.stamp.id:
                    raise InputError(
                        f"An earlier attempt opened {quoted(other.terms.name)}. {_CHECK}"
                    )
                if name_key(other.terms.name) == key:
                    raise InputError(f"A budget is already called {quoted(other.terms.name)}.")
            if len(budgets) >= MOST_BUDGETS:
                raise InputError(f"A ledger holds at most {MOST_BUDGETS} budgets.")
            connection.execute(schema.budgets.insert(), rows.budget_row(budget, len(budgets) + 1))
            _insert(connection, budget, book.entries)
        return budget

    def record(
        self, budget: Budget, make: Callable[[Book, Stamp], Entry], request_id: str = ""
    ) -> Entry:
        """Store the entry that `make` gives for the book as it stands, once for a `request_id`."""
        stamp, table = self.stamp(request_id), schema.entries
        with self.adding_to(budget) as (connection, book, add):
            earlier = connection.scalar(
                sql.select(table.c.number).filter_by(budget_id=budget.stamp.id, id=stamp.id)
            )
            if earlier:
                return _repeated(book, book.entry(earlier), make)
            add([entry := make(book, stamp)])
        return entry

    def take_in(
        self,
        budget: Budget,
        spends: Spends,
        corrections: Mapping[int, int] | None = None,
        *,
        already_happened: bool,
    ) -> Import:
        """Store all that the book does not have yet, or none."""
        with self.adding_to(budget) as (_, book, add):
            found = compare(spends, book, self.author, corrections)
            add(found.admitted(already_happened=already_happened))
        return found

    @contextmanager
    def adding_to(self, budget: Budget) -> Iterator[tuple[Connection, Book, _Add]]:
        """A transaction, the book as it stands, and the way to add entries to it."""
        if budget.stamp.id not in self.database.books:
            self.book(budget)  # The long first reading need not keep other writers waiting.
        added: list[Entry] = []

        def add(entries: Sequence[Entry]) -> None:
            _insert(connection, budget, entries)
            added.extend(entries)

        with self._writing() as connection:
            book = self._caught_up(connection, budget)
            yield connection, book, add
        self.database.books[budget.stamp.id] = book.after(added)

    def last_seen(self, budget: Budget) -> Book:
        """Asks the database nothing, so that no failure can hide a write that succeeded."""
        return self.database.books[budget.stamp.id]

    def stamp(self, request_id: str) -> Stamp:
        return Stamp(self.author, REQUEST_ID.check(request_id or new_id()))

    def _writing(self) -> AbstractContextManager[Connection]:
        if not self.may_write:
            raise AccessError("You may read the ledger, but not add to it.")
        return self.database.writing()

    def _caught_up(self, connection: Connection, budget: Budget) -> Book:
        """Reads only what is new, and the last known entry to be sure that it is still there."""
        table, key = schema.entries, budget.stamp.id
        book = self.database.books.get(key) or Book(budget)
        query = sql.select(table).filter_by(budget_id=key).order_by(table.c.number)
        with _reading_rows(f"an entry of {quoted(budget.terms.name)}"):
            since = connection.execute(query.where(table.c.number >= len(book.entries)))
            found = list(map(rows.read_entry, since))
            if book.entries and found[:1] == [book.entries[-1]]:
                del found[0]
            elif book.entries:  # A backup has been restored.
                book, found = Book(budget), list(map(rows.read_entry, connection.execute(query)))
        for number, entry in enumerate(found, len(book.entries) + 1):
            if entry.number != number:
                raise schema.damaged(f"entry {number} of {quoted(budget.terms.name)} is missing")
        book = self.database.books[key] = book.after(found)
        return book


def _budgets(connection: Connection) -> list[Budget]:
    found = connection.execute(sql.select(schema.budgets).order_by(schema.budgets.c.number))
    with _reading_rows("a budget"):
        return list(map(rows.read_budget, found))


def _insert(connection: Connection, budget: Budget, entries: Sequence[Entry]) -> None:
    if entries:
        connection.execute(schema.entries.insert(), [rows.entry_row(budget, e) for e in entries])


def _repeated(book: Book, first: Entry, make: Callable[[Book, Stamp], Entry]) -> Entry:
    """Success must mean that this very request is counted."""
    if book.standing_of(first) == "voided":
        raise InputError(f"An earlier attempt, entry {first.number}, has been voided. {_CHECK}")
    if make(Book(book.budget).after(book.entries[: first.number - 1]), first.stamp) != first:
        raise InputError(f"An earlier attempt, entry {first.number}, has other details. {_CHECK}")
    return first


@contextmanager
def _reading_rows(what: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE:
        raise schema.damaged(f"{what} cannot be read") from None
