import pytest

from epsilon_desk.foundation.errors import UnverifiedError
from epsilon_desk.services.upkeep import verify_ahead
from epsilon_desk.storage import rows, verification
from epsilon_desk.storage.database import Database, configured
from epsilon_desk.storage.ledger import Ledger
from tests.ledger.books import open_in, record, terms
from tests.storage.tampering import tamper


def test_it_makes_no_database_leaves_a_visit_little_to_do_and_finds_an_edit(
    own_database, monkeypatch
):
    verify_ahead()
    assert not own_database.exists()
    elsewhere, here = Ledger(Database.at(f"sqlite:///{own_database}")), Ledger(configured())
    budget = open_in(elsewhere, terms(1))
    for _ in range(3):
        record(elsewhere, budget, 0.1)
    verify_ahead()
    with monkeypatch.context() as patch:
        read, original = [], rows.read_entry
        patch.setattr(rows, "read_entry", lambda row: read.append(row.number) or original(row))
        patch.delattr(verification, "verify")
        assert (here.seal().length, len(here.book(budget).entries), read) == (4, 3, [3])
    tamper(elsewhere, "DELETE FROM desk_entries WHERE number = 3")
    with pytest.raises(UnverifiedError):
        verify_ahead()
