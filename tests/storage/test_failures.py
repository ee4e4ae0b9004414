"""A database in trouble gives a clear message, without its password, and is left as it was."""

import os
import sqlite3
import sys
import traceback
from contextlib import closing

import pytest
import sqlalchemy as sql

from epsilon_desk.foundation.errors import StorageError
from epsilon_desk.storage import backends, database, schema, versions
from epsilon_desk.storage.ledger import Ledger
from tests.launching import free_port
from tests.ledger.books import open_in, record, terms
from tests.postgres import PASSWORD


def refusal_of(attempt):
    with pytest.raises(StorageError) as caught:
        attempt()
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


@pytest.fixture
def file(own_database, connect):
    ledger = connect(f"sqlite:///{own_database}")
    budget = open_in(ledger, terms(10))
    for _ in range(3):
        record(ledger, budget, 0.1)
    return own_database


def spend_in(ledger):
    return lambda: record(ledger, ledger.budget("Staff"), 0.1)


def test_locked(ledger, connect, address):
    open_in(ledger, terms())
    impatient = connect(address, patience=0.1)
    with ledger.database.writing():
        assert "is locked by another program" in refusal_of(spend_in(impatient))
    assert spend_in(impatient)().number == 1


def test_a_newer_schema_is_refused_even_by_a_running_server(ledger, connect, address):
    open_in(ledger, terms())
    with ledger.database.writing() as connection:
        connection.execute(schema.versions.update().values(version=versions.newest() + 1))
    for each in (ledger, connect(address)):
        assert "newer Epsilon Desk" in refusal_of(spend_in(each))


def test_a_newer_file_is_untouched(file, connect):
    with closing(sqlite3.connect(file)) as other:
        other.executescript("UPDATE desk_version SET version = 99; DROP TABLE desk_scenarios")
    before = file.read_bytes()
    assert "has version 99" in refusal_of(spend_in(connect(f"sqlite:///{file}")))
    assert file.read_bytes() == before


def test_a_missing_table_is_not_made_anew(ledger, connect, address):
    open_in(ledger, terms())
    with ledger.database.writing() as connection:
        connection.execute(sql.text("DROP TABLE desk_releases"))
        connection.execute(sql.text("DROP TABLE desk_entries"))
    assert "damaged" in refusal_of(spend_in(ledger))
    assert "a table is missing" in refusal_of(spend_in(connect(address)))


@pytest.mark.parametrize(
    "harm",
    [
        lambda content: b"Name,Salary\n" * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
    ],
    ids=["another file", "cut off", "overwritten"],
)
def test_a_damaged_file(file, connect, harm):
    file.write_bytes(damaged := harm(file.read_bytes()))
    assert "is damaged" in refusal_of(spend_in(connect(f"sqlite:///{file}")))
    assert file.read_bytes() == damaged


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DELETE FROM desk_entries WHERE number = 2", "entry 2 of “Staff” is missing"),
        ("UPDATE desk_entries SET charged_loss = '-5'", "an entry of “Staff” cannot be read"),
        ("UPDATE desk_entries SET day = 'soon'", "an entry of “Staff” cannot be read"),
        ("UPDATE desk_budgets SET terms = '{}'", "a budget cannot be read"),
    ],
)
def test_rows_that_make_no_sense(file, connect, statement, cause):
    with closing(sqlite3.connect(file)) as other:
        for (name,) in other.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            other.execute(f"DROP TRIGGER {name}")
        other.executescript(statement)
    ledger = connect(f"sqlite:///{file}")
    assert cause in refusal_of(lambda: ledger.book(ledger.budget("Staff")))
    assert refusal_of(spend_in(ledger))


def test_a_read_only_file_can_still_be_read(file, connect):
    # Permissions would not stop root. SQLite writes no file with this in its header.
    content = bytearray(file.read_bytes())
    content[18] = 3
    file.write_bytes(content)
    ledger = connect(f"sqlite:///{file}")
    assert "is read-only" in refusal_of(spend_in(ledger))
    assert len(ledger.book(ledger.budget("Staff")).entries) == 3


def test_a_read_only_server_can_still_be_read(postgresql, connect):
    address = postgresql.new_database()
    budget = open_in(connect(address), terms())
    postgresql.execute(
        f"ALTER DATABASE {address.split('/')[-1]} SET default_transaction_read_only = on"
    )
    assert "is read-only" in refusal_of(spend_in(connect(address)))
    assert connect(address).budgets() == [budget]


def test_a_path_that_cannot_be_a_file(file, connect):
    for path in (file / "inside", file.parent):
        assert "cannot be opened" in refusal_of(connect(f"sqlite:///{path}").budgets)


def test_a_server_that_crashes_and_returns_has_lost_nothing(postgresql, connect):
    ledger = connect(postgresql.new_database())
    record(ledger, open_in(ledger, terms()), 0.1)
    postgresql.crash()
    try:
        assert "cannot be reached" in refusal_of(spend_in(ledger))
    finally:
        postgresql.start()
    assert spend_in(ledger)().number == 2


@pytest.mark.parametrize("encoding", ["LATIN1", "WIN1252"])
def test_a_new_database_must_be_utf_8(postgresql, connect, encoding):
    postgresql.execute(f"CREATE DATABASE {encoding} ENCODING {encoding} TEMPLATE template0")
    assert "is not in UTF-8" in refusal_of(connect(postgresql.address(encoding.lower())).budgets)


def test_sqlite_asks_macos_to_flush_the_drive(file, connect):
    with connect(f"sqlite:///{file}").database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_wrong_password_database_or_port(postgresql, connect):
    right = postgresql.address("postgres")
    for address, cause in (
        (right.replace(PASSWORD, f"{PASSWORD}2"), "refused the name or password"),
        (postgresql.address("absent"), "does not exist"),
        (right.replace(str(postgresql.port), str(free_port())), "cannot be reached"),
        (f"{right}?sslmode=require", "offers no TLS"),
        (f"{right}?sslmode=verify_full", "an option that"),
    ):
        assert cause in refusal_of(connect(address).budgets)


@pytest.mark.parametrize(
    "address",
    [
        f"mysql://desk:{PASSWORD}@127.0.0.1/desk",
        f"postgresql://desk:{PASSWORD}/desk",
        f"desk {PASSWORD}",
        "sqlite://",
    ],
)
def test_an_address_that_makes_no_sense_is_not_quoted(address):
    assert "must look like" in refusal_of(lambda: database.Database.at(address))


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "“postgres” extra" in refusal_of(lambda: database.Database.at("postgres://localhost/x"))


@pytest.mark.skipif(sys.platform != "linux", reason="The data folder is set as on Linux.")
def test_the_default_is_a_private_file_in_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    previous = os.umask(0)
    try:
        open_in(Ledger(database.Database.at("")), terms())
    finally:
        os.umask(previous)
    path = backends.default_path()
    assert path == tmp_path / "epsilon-desk/desk.sqlite3"
    assert [each.stat().st_mode & 0o777 for each in (path.parent, path)] == [0o700, 0o600]
