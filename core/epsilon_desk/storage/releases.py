"""Stored releases. One is written in the transaction that charges for it, or not at all."""

import sqlalchemy as sql
from sqlalchemy import Connection

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.entries import Budget, Cost, Details, Entry
from epsilon_desk.release.figures import Release, Released
from epsilon_desk.storage import schema
from epsilon_desk.storage.ledger import Ledger


def charge_and_store(
    ledger: Ledger, budget: Budget, release: Release, cost: Cost, details: Details, request_id: str
) -> Released:
    """A repeated `request_id` gives the figures that it gave first, and `release` is dropped."""
    stamp = ledger.stamp(request_id)
    with ledger.adding_to(budget) as (connection, book, add):
        if entry := book.entry_with(stamp.id):
            first = _stored(connection, budget, entry) if entry.is_release else None
            if not first or not first.release.plan.asks_the_same_as(release.plan):
                raise InputError(
                    f"That request was entry {entry.number}, which asked for something else. For "
                    "a new release, reload the page or give a new request id."
                )
            return first
        entry = admission.spending(book, stamp, cost, details, is_release=True)
        add([entry])
        schema.upgrade(connection)
        row = {"budget_id": budget.stamp.id, "number": entry.number}
        connection.execute(schema.releases.insert(), row | {"document": release.model_dump_json()})
    return Released(release, budget, entry)


def find_release(ledger: Ledger, budget: Budget, request_id: str) -> Released:
    entry = ledger.book(budget).entry_with(request_id)
    if not entry or not entry.is_release:
        raise InputError("This budget has no release with that request id.")
    with ledger.database.reading() as connection:
        return _stored(connection, budget, entry)


def _stored(connection: Connection, budget: Budget, entry: Entry) -> Released:
    table = schema.releases
    query = sql.select(table.c.document).filter_by(budget_id=budget.stamp.id, number=entry.number)
    has_table = schema.checked_version(connection) > 1
    if not has_table or (document := connection.scalar(query)) is None:
        raise InputError(f"The figures of entry {entry.number} are not in this database.")
    try:
        return Released(Release.model_validate_json(document), budget, entry)
    except ValueError:
        raise schema.damaged(f"the release of entry {entry.number} cannot be read") from None
