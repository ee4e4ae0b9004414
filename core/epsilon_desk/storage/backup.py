"""A consistent copy of an SQLite database, taken while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from epsilon_desk.foundation.errors import InputError, StorageError
from epsilon_desk.storage.backends import OWNER_ONLY, SQLite
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger


def back_up(database: Database, target: Path) -> None:
    """Never overwrites, and leaves no copy that it could not read back."""
    if not isinstance(database.backend, SQLite):
        raise InputError("This command copies an SQLite database. For PostgreSQL, use pg_dump.")
    source = database.backend.path
    if not source or not source.exists():
        raise InputError(f"There is no database at {source} to back up.")
    try:
        target.touch(OWNER_ONLY, exist_ok=False)
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from None
    copy = Database(SQLite(target, patience=1))
    try:
        with database.reading() as connection, closing(sqlite3.connect(target)) as written:
            original = connection.connection.driver_connection
            assert original is not None
            original.backup(written)
        ledger = Ledger(copy)
        ledger.books(ledger.budgets())
    except (StorageError, sqlite3.Error) as error:
        target.unlink()
        raise StorageError(f"No backup was made. {error}") from None
