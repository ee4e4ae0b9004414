"""Moving everything into an empty database, of either kind."""

import sqlalchemy as sql
from sqlalchemy import Connection

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger.seal import Seal
from epsilon_desk.storage import chain, schema, verification, versions
from epsilon_desk.storage.backends import VARIABLE
from epsilon_desk.storage.database import Database

_COPIED = (*schema.RECORD, schema.scenarios, schema.sign_outs)


def copy(source: Database, target: Database) -> Seal:
    """The source is only read. The target gets all of it, with the same seal, or nothing."""
    if not source.backend.exists:
        raise InputError(f"There is no database to copy. Check {VARIABLE}.")
    with source.reading() as connection:
        seal = verification.verify(connection).last.seal
        links = verification.all_links(connection)
        contents = {
            table: connection.execute(versions.select(connection, table)).mappings().all()
            for table in _COPIED
            if versions.has_table(connection, table)
        }
    with target.writing() as connection:
        versions.upgrade(connection)
        _require_empty(connection)
        for table, rows in contents.items():
            versions.insert(connection, table, list(map(dict, rows)))
        chain.store(connection, links)
        verification.verify(connection, seal)
    return seal


def _require_empty(connection: Connection) -> None:
    if any(
        connection.scalar(sql.exists(each.select()).select()) for each in (*_COPIED, schema.chain)
    ):
        raise InputError(
            "That database already holds a ledger or saved scenarios, so nothing was copied. "
            "Give an empty one."
        )
