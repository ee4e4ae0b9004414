"""Adding to the ledger. A record is checked and written in one transaction."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import sqlalchemy as sql
from sqlalchemy import Connection

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Entry, Stamp
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.release.figures import Release, Released
from epsilon_desk.storage import rows, schema, versions
from epsilon_desk.storage.documents import RELEASE
from epsilon_desk.storage.ledger import Ledger, budgets_in
from epsilon_desk.storage.releases import release_of

MOST_BUDGETS = 500
_CHECK = "Check it. For a new request, reload the page or give a new request id."
_Add = Callable[[Sequence[Entry]], None]
# Gives the next entry for a book as it stands, or refuses.
_Admit = Callable[[Book, Stamp], Entry]


def add_book(ledger: Ledger, book: Book) -> Budget:
    """Store a whole book under a name that is not yet taken."""
    budget, key = book.budget, name_key(book.budget.terms.name)
    with ledger.database.writing() as connection:
        budgets = budgets_in(connection)
        for other in budgets:
            if other.stamp.id == budget.stamp.id and other.terms == budget.terms:
                return other
            if other.stamp.id == budget.stamp.id:
                raise InputError(f"An earlier attempt opened {quoted(other.terms.name)}. {_CHECK}")
            if name_key(other.terms.name) == key:
                raise InputError(f"A budget is already called {quoted(other.terms.name)}.")
        if len(budgets) >= MOST_BUDGETS:
            raise InputError(f"A ledger holds at most {MOST_BUDGETS} budgets.")
        versions.insert(connection, schema.budgets, [rows.budget_row(budget, len(budgets) + 1)])
        _insert(connection, budget, book.entries)
    return budget


def add_entry(ledger: Ledger, budget: Budget, stamp: Stamp, admit: _Admit) -> Entry:
    """Store the entry that `admit` gives, once for the stamp's request id."""
    number = sql.select(schema.entries.c.number)
    with adding_to(ledger, budget) as (connection, book, add):
        if earlier := connection.scalar(number.filter_by(budget_id=budget.stamp.id, id=stamp.id)):
            return _repeated(book, book.entry(earlier), admit)
        add([entry := admit(book, stamp)])
    return entry


def add_release(
    ledger: Ledger, budget: Budget, stamp: Stamp, admit: _Admit, release: Release
) -> Released:
    """Store figures with the entry that pays for them, or neither.

    A repeated request id gives the figures that it gave first, and `release` is dropped.
    """
    with adding_to(ledger, budget) as (connection, book, add):
        if entry := book.entry_with(stamp.id):
            first = release_of(connection, budget, entry) if entry.is_release else None
            if not first or not first.release.plan.asks_the_same_as(release.plan):
                raise InputError(
                    f"That request was entry {entry.number}, which asked for something else. For "
                    "a new release, reload the page or give a new request id."
                )
            return replace(first, is_repeat=True)
        add([entry := admit(book, stamp)])
        row = {"budget_id": budget.stamp.id, "number": entry.number}
        versions.insert(connection, schema.releases, [row | {"document": RELEASE.write(release)}])
    return Released(release, budget, entry)


@contextmanager
def adding_to(ledger: Ledger, budget: Budget) -> Iterator[tuple[Connection, Book, _Add]]:
    """A transaction, the book as it stands, and the way to add entries to it."""
    database = ledger.database
    if budget.stamp.id not in database.books:
        ledger.book(budget)  # The long first reading need not keep other writers waiting.
    added: list[Entry] = []

    def add(entries: Sequence[Entry]) -> None:
        _insert(connection, budget, entries)
        added.extend(entries)

    with database.writing() as connection:
        book = ledger.caught_up(connection, budget)
        yield connection, book, add
    database.books[budget.stamp.id] = book.after(added)


def _insert(connection: Connection, budget: Budget, entries: Sequence[Entry]) -> None:
    versions.insert(connection, schema.entries, [rows.entry_row(budget, e) for e in entries])


def _repeated(book: Book, first: Entry, admit: _Admit) -> Entry:
    """Success must mean that this very request is counted."""
    if book.standing_of(first) == "voided":
        raise InputError(f"An earlier attempt, entry {first.number}, has been voided. {_CHECK}")
    if admit(Book(book.budget).after(book.entries[: first.number - 1]), first.stamp) != first:
        raise InputError(f"An earlier attempt, entry {first.number}, has other details. {_CHECK}")
    return first
