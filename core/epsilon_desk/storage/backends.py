"""What differs between SQLite and PostgreSQL: connecting, locking, and naming a failure."""

import sqlite3
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

import platformdirs
import sqlalchemy as sql
from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import ArgumentError

from epsilon_desk.foundation.errors import StorageError
from epsilon_desk.storage.failures import damaged

VARIABLE = "EPSILON_DESK_DATABASE_URL"
OWNER_ONLY = 0o600
_CREATING = threading.Lock()

_LOCKED = "is locked by another program. Try again in a moment."
_READ_ONLY = "is read-only, so nothing can be recorded."
_UNREACHABLE = "cannot be reached."
_FULL = "has no room left on its disk."
_NOT_UTF8 = (
    "is not in UTF-8, so it cannot hold every name. "
    "Make one with createdb --encoding=UTF8 --template=template0."
)


class Backend(ABC):
    engine: Engine

    @abstractmethod
    def begin(self, connection: Connection, *, is_writing: bool) -> None:
        """Start a transaction. Only one that `is_writing` runs at a time, across all processes."""

    @abstractmethod
    def failure(self, error: BaseException) -> StorageError:
        """Our own words for a driver's error."""

    @property
    def exists(self) -> bool:
        """False for a file that the first use would make."""
        return True

    @property
    @abstractmethod
    def description(self) -> str:
        """Its kind and its place, for the operator. Never a password."""

    def check_intact(self, connection: Connection) -> None:  # noqa: B027 - a server checks itself
        pass

    def check_encoding(self, connection: Connection) -> None:  # noqa: B027 - SQLite's is Unicode
        pass


class SQLite(Backend):
    """With a rollback journal, so that the whole database is always the one file."""

    def __init__(self, path: Path | None, patience: float) -> None:
        """With no `path` it lives in memory, for as long as this object."""
        self.path, self._patience = path, patience
        self.engine = sql.create_engine(
            "sqlite://",
            creator=self._connect,
            # No file is held open, so one that is moved or replaced is noticed.
            poolclass=sql.NullPool if path else sql.QueuePool,
            **({} if path else {"pool_size": 1, "max_overflow": 0}),
        )

    @property
    def exists(self) -> bool:
        return not self.path or self.path.exists()

    @property
    def description(self) -> str:
        # Resolved, since Windows redirects the files of the Microsoft Store's Python.
        return f"SQLite, in {self.path.resolve() if self.path else 'memory'}"

    def _connect(self) -> sqlite3.Connection:
        # Closing any handle on a file drops this process's locks on it, so no other thread may
        # connect while it is being made.
        with _CREATING, suppress(FileExistsError):
            if self.path and not self.path.exists():
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self.path.touch(OWNER_ONLY, exist_ok=False)
        connection = sqlite3.connect(
            self.path or ":memory:",
            timeout=self._patience,
            isolation_level=None,
            check_same_thread=False,
        )
        # EXTRA also syncs the folder, without which a power cut could undo the last commit.
        # On macOS a plain fsync stops at the drive's cache.
        connection.executescript(
            "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"
        )
        return connection

    def begin(self, connection: Connection, *, is_writing: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if is_writing else "BEGIN")

    def check_intact(self, connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise damaged(f"{self.path} fails SQLite's own check")

    def failure(self, error: BaseException) -> StorageError:
        if isinstance(error, OSError):
            problem = f"cannot be opened: {error.strerror}."
        else:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            problem = {
                sqlite3.SQLITE_BUSY: _LOCKED,
                sqlite3.SQLITE_LOCKED: _LOCKED,
                sqlite3.SQLITE_READONLY: _READ_ONLY,
                sqlite3.SQLITE_FULL: _FULL,
                sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the path and its permissions.",
                sqlite3.SQLITE_IOERR: "cannot be read or written. Check its disk.",
            }.get(code, "")
        if not problem:
            return damaged(f"SQLite cannot use {self.path} ({error})")
        return StorageError(f"The database {self.path} {problem}")


class PostgreSQL(Backend):
    _WRITERS_LOCK = 0x65707364  # Any number that all our processes agree on.
    _BY_STATE = (
        (("55P03", "57014"), _LOCKED),
        (("25006",), _READ_ONLY),
        (("42501",), "does not let this account read or write Epsilon Desk's tables."),
        (("53100",), _FULL),
        (("22P05",), _NOT_UTF8),
        (("08", "57P"), _UNREACHABLE),
    )
    # A failure to connect carries no SQLSTATE.
    _BY_WORDS = (
        (
            ("root certificate file",),
            "needs the certificate of the authority that signed its own, and it cannot be read. "
            "Save it as ~/.postgresql/root.crt, or give its path as sslrootcert.",
        ),
        (("certificate verify failed",), "has a certificate that sslrootcert does not vouch for."),
        (("does not match host name",), "has a certificate for another host name."),
        (("does not support SSL",), "offers no TLS, which sslmode requires."),
        (("private key file", "certificate file"), "cannot use the file in sslcert or sslkey."),
        (("connection option", "invalid sslmode"), "has an option that PostgreSQL does not know."),
        (("authentication failed", "no password"), "refused the name or password."),
        (("pg_hba",), "has no line in pg_hba.conf for this account, machine and sslmode."),
        (("too many", "connection slots"), "has no connection to spare."),
        (("UTF8",), _NOT_UTF8),
        (("does not exist",), "does not exist, or has no such account."),
    )

    def __init__(self, url: URL, patience: float, given_in: str) -> None:
        self._patience, self._given_in = patience, given_in
        try:
            self.engine = sql.create_engine(
                url.set(drivername="postgresql+psycopg"),
                # A writer must see what was committed while it waited for the lock.
                isolation_level="READ COMMITTED",
                pool_pre_ping=True,
                pool_timeout=patience,
                connect_args={
                    "connect_timeout": max(2, round(patience)),
                    "tcp_user_timeout": round(3000 * patience),
                    "client_encoding": "utf8",
                },
            )
        except ImportError:
            raise StorageError(
                "PostgreSQL needs its driver. Install Epsilon Desk with its “postgres” extra."
            ) from None

    @property
    def description(self) -> str:
        return f"PostgreSQL, at the address in {self._given_in}"

    def check_encoding(self, connection: Connection) -> None:
        # SQL_ASCII converts nothing, so it hands back the UTF-8 that it was given.
        if connection.exec_driver_sql("SHOW server_encoding").scalar() not in ("UTF8", "SQL_ASCII"):
            raise self._that(_NOT_UTF8)

    def begin(self, connection: Connection, *, is_writing: bool) -> None:
        # A reader must see the rows and their chain as at one moment.
        snapshot = "" if is_writing else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;"
        connection.exec_driver_sql(
            f"{snapshot}SET LOCAL lock_timeout = {round(1000 * self._patience)};"
            # Frees the lock of a server that has frozen or lost its network.
            "SET LOCAL idle_in_transaction_session_timeout = '60s';"
            "SELECT set_config('synchronous_commit', 'on', true) "
            "WHERE current_setting('synchronous_commit') = 'off';"
            + (f"SELECT pg_advisory_xact_lock({self._WRITERS_LOCK})" if is_writing else ""),
            execution_options={"no_parameters": True},
        )

    def failure(self, error: BaseException) -> StorageError:
        """Quotes neither driver nor address: a mistyped one can put the password anywhere."""
        state = getattr(error, "sqlstate", None) or ""
        if state.startswith(("XX", "42P01", "42703")):
            return damaged(f"PostgreSQL reports error {state}")
        if state:
            known = (words for starts, words in self._BY_STATE if state.startswith(starts))
        else:
            said = str(error)
            known = (words for signs, words in self._BY_WORDS if any(s in said for s in signs))
        return self._that(next(known, f"reports error {state}." if state else _UNREACHABLE))

    def _that(self, problem: str) -> StorageError:
        return StorageError(f"The PostgreSQL database in {self._given_in} {problem}")


def default_path() -> Path:
    return platformdirs.user_data_path("epsilon-desk", appauthor=False) / "desk.sqlite3"


def backend_for(address: str, patience: float, given_in: str) -> Backend:
    """An empty `address` means the user's own file. Messages name where it was `given_in`."""
    if not address:
        return SQLite(default_path(), patience)
    try:
        url = sql.make_url(address)
        kind = url.get_backend_name()
        if kind in ("postgresql", "postgres") and "@" not in (url.host or ""):
            return PostgreSQL(url, patience, given_in)
    except (ArgumentError, ValueError):
        kind = ""
    if kind == "sqlite" and url.database not in (None, "", ":memory:") and not url.query:
        return SQLite(Path(str(url.database)).expanduser().absolute(), patience)
    raise StorageError(
        f"{given_in} must look like postgresql://name:password@host/database or "
        "sqlite:///path/to/file. In a password, write @ as %40 and / as %2F."
    )
