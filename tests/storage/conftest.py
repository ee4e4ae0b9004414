import os

import pytest

from epsilon_desk.storage.backends import VARIABLE
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger
from tests.postgres import find_programs, postgres


@pytest.fixture(scope="session")
def postgresql():
    if not find_programs():
        reason = "PostgreSQL's server programs were not found. Install them, or put initdb on PATH."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, monkeypatch):
    """An empty database of each kind, which is also the configured one."""
    if request.param == "postgresql":
        monkeypatch.setenv(VARIABLE, request.getfixturevalue("postgresql").new_database())
    return os.environ[VARIABLE]


@pytest.fixture
def connect():
    """Opens a ledger that knows nothing yet, as another process would."""
    databases = []

    def open_ledger(address, patience=8):
        databases.append(Database.at(address, patience))
        return Ledger(databases[-1])

    yield open_ledger
    for database in databases:
        database.backend.engine.dispose()


@pytest.fixture
def ledger(connect, address):
    return connect(address)
