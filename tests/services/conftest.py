import pytest

from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger


@pytest.fixture
def ledger():
    return Ledger(Database.in_memory())
