"""A budget's record for signing or handing over, read at one moment and verified at that moment."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection

from epsilon_desk.foundation.errors import InputError, UnverifiedError
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.ledger.seal import Link, Seal
from epsilon_desk.sign_off.record import Proof, Record
from epsilon_desk.storage import chain, rows, schema, verification, versions
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.releases import numbers_with_figures, release_of


def record_of(ledger: Ledger, budget: Budget, only: int | None = None) -> Record:
    """`only` is the number of the one entry to sign for."""
    with ledger.database.reading() as connection:
        return _record(ledger, connection, budget, only)


def record_with_proof(ledger: Ledger, budget: Budget) -> tuple[Record, Proof]:
    owners = budget.stamp.id, rows.population_id(budget.terms.population)
    with ledger.database.reading() as connection:
        record, links = _record(ledger, connection, budget), verification.all_links(connection)
        texts = dict(
            row
            for table in schema.RECORD
            if versions.has_table(connection, table)
            for row in chain.rows_in(connection, table, table.c[0].in_(owners))
        )
    own = [texts[each.place] for each in links if each.place in texts]
    return record, Proof(links, own, _seals(record.book, links))


def sealed_entries(ledger: Ledger, budget: Budget) -> bytes:
    """As CSV. A record that does not verify can still be looked into, but gets no seals."""
    with ledger.database.reading() as connection:
        try:
            ledger.verify_in(connection)
            links = verification.all_links(connection)
        except UnverifiedError:
            links = []
        book = ledger.book_in(connection, budget)
    return entries_csv(book, _seals(book, links))


def _record(
    ledger: Ledger, connection: Connection, budget: Budget, only: int | None = None
) -> Record:
    seal = ledger.verify_in(connection).last.seal
    people = ledger.population_in(connection, budget.terms.population)
    book = people.book_of(budget)
    entry = None if only is None else book.entry(only)
    if entry and (standing := book.standing_of(entry)) != "spent":
        raise InputError(f"Entry {only} is not a spend to sign for: its status is “{standing}”.")
    stored = numbers_with_figures(connection, budget)
    made = (each for each in ([entry] if entry else book.entries) if each.number in stored)
    releases = {each.number: release_of(connection, budget, each) for each in made}
    return Record(book, people, releases, seal, date.today(), entry)


def _seals(book: Book, links: Sequence[Link]) -> dict[int, Seal]:
    """That of a release covers its figures, whose link comes after its entry's."""
    tables, key = (schema.entries.name, schema.releases.name), book.budget.stamp.id
    own = (each for each in links if each.place.owner == key and each.place.table in tables)
    return {each.place.number: each.seal for each in own}
