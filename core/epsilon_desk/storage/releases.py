"""Reading stored releases."""

from dataclasses import replace

import sqlalchemy as sql
from sqlalchemy import Connection

from epsilon_desk.foundation.errors import InputError, UnverifiedError
from epsilon_desk.ledger.entries import Budget, Entry
from epsilon_desk.ledger.seal import Place
from epsilon_desk.release.figures import Released
from epsilon_desk.storage import schema, verification, versions
from epsilon_desk.storage.documents import RELEASE
from epsilon_desk.storage.failures import reading_rows
from epsilon_desk.storage.ledger import Ledger


def find_release(ledger: Ledger, budget: Budget, request_id: str) -> Released:
    entry = ledger.book(budget).entry_with(request_id)
    if not entry or not entry.is_release:
        raise InputError("This budget has no release with that request id.")
    with ledger.database.reading() as connection:
        released = release_of(connection, budget, entry)
        try:
            ledger.verify_new_in(connection)
        except UnverifiedError:
            return replace(released, seal=None)
        return released


def numbers_with_figures(connection: Connection, budget: Budget) -> set[int]:
    """Version 1 could mark an entry as a release, but kept no figures."""
    if not versions.has_table(connection, table := schema.releases):
        return set()
    return set(connection.scalars(sql.select(table.c.number).filter_by(budget_id=budget.stamp.id)))


def release_of(connection: Connection, budget: Budget, entry: Entry) -> Released:
    table = schema.releases
    query = sql.select(table.c.document).filter_by(budget_id=budget.stamp.id, number=entry.number)
    document = connection.scalar(query) if versions.has_table(connection, table) else None
    if document is None:
        raise InputError(f"The figures of entry {entry.number} are not in this database.")
    link = verification.link_at(connection, Place(table.name, budget.stamp.id, entry.number))
    with reading_rows(f"the release of entry {entry.number}"):
        return Released(RELEASE.read(document), budget, entry, link.seal if link else None)
