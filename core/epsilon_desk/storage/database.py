"""Transactions. Whatever goes wrong in one comes out as a StorageError."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache

from sqlalchemy import Connection as Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from epsilon_desk.ledger.book import Book
from epsilon_desk.storage import schema, versions
from epsilon_desk.storage.backends import VARIABLE, Backend, SQLite, backend_for
from epsilon_desk.storage.verification import Verified

PATIENCE_SECONDS = 8


@dataclass
class Known:
    """What this process has learnt of a database."""

    is_ready: bool = False
    verified: Verified | None = None
    # The latest that it has seen of each budget, by its id.
    books: dict[str, Book] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Database:
    """Nothing is opened or created until it is first used."""

    backend: Backend
    known: Known = field(default_factory=Known)
    guard: Callable[[Connection], None] | None = None

    @classmethod
    def at(
        cls, address: str, patience: float = PATIENCE_SECONDS, given_in: str = VARIABLE
    ) -> "Database":
        return cls(backend_for(address, patience, given_in))

    @classmethod
    def in_memory(cls) -> "Database":
        return cls(SQLite(None, PATIENCE_SECONDS))

    def guarded_by(self, guard: Callable[[Connection], None]) -> "Database":
        """The same database. Each transaction starts with `guard`, which raises to refuse it."""
        return replace(self, guard=guard)

    def reading(self) -> AbstractContextManager[Connection]:
        return self._checked(is_writing=False)

    def writing(self) -> AbstractContextManager[Connection]:
        """No other writer runs until this one has committed. An exception undoes all of it."""
        return self._checked(is_writing=True)

    def check_writable(self) -> None:
        """By a write that changes nothing."""
        with self.writing() as connection:
            self.backend.check_encoding(connection)
            connection.execute(schema.versions.update().values(version=schema.versions.c.version))

    @contextmanager
    def _checked(self, *, is_writing: bool) -> Iterator[Connection]:
        if not self.known.is_ready:
            self._prepare()
        with self._transaction(is_writing=is_writing) as connection:
            # Every time: a newer Epsilon Desk may upgrade the database while this one runs.
            versions.checked_version(connection)
            if self.guard:
                self.guard(connection)
            yield connection

    def _prepare(self) -> None:
        with self._transaction(is_writing=False) as connection:
            version = versions.version_of(connection)
            self.backend.check_intact(connection)
        if version is None:
            with self._transaction(is_writing=True) as connection:
                if versions.version_of(connection) is None:  # Unless another process was first.
                    self.backend.check_encoding(connection)
                    versions.create(connection)
        self.known.is_ready = True

    @contextmanager
    def _transaction(self, *, is_writing: bool) -> Iterator[Connection]:
        try:
            with self.backend.engine.begin() as connection:
                self.backend.begin(connection, is_writing=is_writing)
                yield connection
        except (SQLAlchemyError, OSError) as error:
            self.known.is_ready = False
            cause = error.orig if isinstance(error, DBAPIError) else None
            raise self.backend.failure(cause or error) from None


def configured() -> Database:
    """The one that the operator has named, or else the user's own."""
    return _shared(os.environ.get(VARIABLE, "").strip())


@cache
def _shared(address: str) -> Database:
    return Database.at(address)
