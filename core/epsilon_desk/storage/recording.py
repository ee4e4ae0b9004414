"""Adding to the ledger. Each action is checked, written and chained in one transaction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import sqlalchemy as sql
from sqlalchemy import Connection, Table

from epsilon_desk.foundation.errors import InputError, RefusedError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger import approval, decisions
from epsilon_desk.ledger.approval import Change
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Entry, Stamp
from epsilon_desk.ledger.events import Attempt
from epsilon_desk.ledger.limits import Limit, WantedLimit
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.release.figures import Release, Released
from epsilon_desk.storage import chain, rows, schema, versions
from epsilon_desk.storage.documents import RELEASE
from epsilon_desk.storage.failures import about_to_add
from epsilon_desk.storage.ledger import Ledger, budgets_in
from epsilon_desk.storage.releases import release_of

MOST_BUDGETS = 500
_CHECK = "Check it. For a new request, reload the page or give a new request id."
# Gives the next entry for a book as it stands, or refuses.
_Admit = Callable[[Book, Stamp], Entry]


@dataclass
class Transaction:
    """On one budget, whose `book` is as it stands."""

    connection: Connection
    book: Book

    def add(self, change: Change) -> None:
        approval.check(self.book, change)
        _insert(self.connection, self.book.budget, change)
        self.book = self.book.after(change.entries, change.events)


def add_book(ledger: Ledger, book: Book) -> Budget:
    """Store a whole book under a name that is not yet taken."""
    budget, key = book.budget, name_key(book.budget.terms.name)
    with _writing(ledger) as connection:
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
        _append(connection, schema.budgets, [rows.budget_row(budget, len(budgets) + 1)])
        _insert(connection, budget, Change(book.entries, book.events))
    return budget


def add_entry(
    ledger: Ledger, budget: Budget, attempt: Attempt, admit: _Admit, exception: str = ""
) -> Entry:
    """Store the entry that `admit` gives, once for the attempt's request id.

    `exception` is the reason for recording a spend that has already happened.
    """
    stamp = attempt.stamp
    number = sql.select(schema.entries.c.number).filter_by(budget_id=budget.stamp.id, id=stamp.id)
    with changing(ledger, budget, attempt) as transaction:
        book = transaction.book
        if earlier := transaction.connection.scalar(number):
            return _repeated(book, book.entry(earlier), admit)
        transaction.add(Change.recording(book, [entry := admit(book, stamp)], exception))
    return entry


def add_change(
    ledger: Ledger, budget: Budget, attempt: Attempt, decide: Callable[[Book, Stamp], Change]
) -> Book:
    with changing(ledger, budget, attempt) as transaction:
        transaction.add(decide(transaction.book, attempt.stamp))
    return transaction.book


def add_release(
    ledger: Ledger, budget: Budget, attempt: Attempt, admit: _Admit, release: Release
) -> Released:
    """Store figures with the entry that pays for them, or neither.

    A repeated request id gives the figures that it gave first, and `release` is dropped.
    """
    with changing(ledger, budget, attempt) as transaction:
        connection, book = transaction.connection, transaction.book
        if entry := book.entry_with(attempt.stamp.id):
            first = release_of(connection, budget, entry) if entry.is_release else None
            if not first or not first.release.plan.asks_the_same_as(release.plan):
                raise InputError(
                    f"That request was entry {entry.number}, which asked for something else. For "
                    "a new release, reload the page or give a new request id."
                )
            return replace(first, is_repeat=True)
        transaction.add(Change([entry := admit(book, attempt.stamp)]))
        row = {"budget_id": budget.stamp.id, "number": entry.number}
        _append(connection, schema.releases, [row | {"document": RELEASE.write(release)}])
        seal = chain.last_link(connection).seal
    return Released(release, budget, entry, seal)


def add_limit(ledger: Ledger, wanted: WantedLimit, stamp: Stamp) -> Limit:
    with _writing(ledger) as connection:
        people = ledger.population_in(connection, wanted.population)
        if (limit := people.next_limit(wanted, stamp)) != people.limit:
            _append(connection, schema.limits, [rows.limit_row(limit)])
    return limit


def store_the_chain(ledger: Ledger) -> None:
    """Upgrades an older database, so that a seal which is handed out rests on a stored chain."""
    with ledger.database.reading() as connection:
        if versions.has_table(connection, schema.chain):
            return
    with _writing(ledger) as connection:
        versions.upgrade(connection)


@contextmanager
def changing(ledger: Ledger, budget: Budget, attempt: Attempt) -> Iterator[Transaction]:
    """A refusal is put on the record before it is raised."""
    refusal = None
    with _writing(ledger, budget) as connection:
        transaction = Transaction(connection, ledger.book_in(connection, budget))
        try:
            yield transaction
        except RefusedError as error:
            refusal = error
            transaction.add(decisions.refusing(transaction.book, attempt, str(error)))
    ledger.database.known.books[budget.stamp.id] = transaction.book
    if refusal:
        raise refusal


@contextmanager
def _writing(ledger: Ledger, budget: Budget | None = None) -> Iterator[Connection]:
    """Nothing is added to a record that does not verify."""
    database = ledger.database
    with about_to_add():
        # The long first reading need not keep other writers waiting.
        if not database.known.verified or database.known.verified.is_stale:
            ledger.seal()
        if budget and budget.stamp.id not in database.known.books:
            ledger.book(budget)
        with database.writing() as connection:
            ledger.verify_new_in(connection)
            yield connection


def _insert(connection: Connection, budget: Budget, change: Change) -> None:
    _append(connection, schema.entries, [rows.entry_row(budget, each) for each in change.entries])
    _append(connection, schema.events, [rows.event_row(budget, each) for each in change.events])


def _append(connection: Connection, table: Table, new: Sequence[Mapping[str, object]]) -> None:
    if new:
        versions.insert(connection, table, new)
        chain.extend(connection, table, new)


def _repeated(book: Book, first: Entry, admit: _Admit) -> Entry:
    """Success must mean that this very request is counted."""
    if book.standing_of(first) == "voided":
        raise InputError(f"An earlier attempt, entry {first.number}, has been voided. {_CHECK}")
    again = admit(book.before(first), first.stamp)
    if replace(again, is_over_budget=first.is_over_budget) != first:
        raise InputError(f"An earlier attempt, entry {first.number}, has other details. {_CHECK}")
    return first
