"""Reading stored releases."""

import sqlalchemy as sql
from sqlalchemy import Connection

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger.entries import Budget, Entry
from epsilon_desk.release.figures import Release, Released
from epsilon_desk.storage import schema
from epsilon_desk.storage.ledger import Ledger


def find_release(ledger: Ledger, budget: Budget, request_id: str) -> Released:
    entry = ledger.book(budget).entry_with(request_id)
    if not entry or not entry.is_release:
        raise InputError("This budget has no release with that request id.")
    with ledger.database.reading() as connection:
        return release_of(connection, budget, entry)


def release_of(connection: Connection, budget: Budget, entry: Entry) -> Released:
    table = schema.releases
    query = sql.select(table.c.document).filter_by(budget_id=budget.stamp.id, number=entry.number)
    has_table = schema.checked_version(connection) > 1
    if not has_table or (document := connection.scalar(query)) is None:
        raise InputError(f"The figures of entry {entry.number} are not in this database.")
    try:
        return Released(Release.model_validate_json(document), budget, entry)
    except ValueError:
        raise schema.damaged(f"the release of entry {entry.number} cannot be read") from None
