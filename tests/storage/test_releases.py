"""Releases and imports are stored whole or not at all."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sql

from epsilon_desk.foundation.errors import InputError, OverBudgetError, StorageError
from epsilon_desk.ledger.spend_rows import read_spends
from epsilon_desk.services.ledger import import_spends, void
from epsilon_desk.storage import schema
from epsilon_desk.storage.releases import find_release
from epsilon_desk.tables.reading import Reading
from tests.ledger.books import TESTER, TODAY, open_in, terms
from tests.release.making import release


def stored_count(ledger):
    with ledger.database.reading() as connection:
        return connection.scalar(sql.select(sql.func.count()).select_from(schema.releases))


def test_one_request_is_charged_once_and_always_gives_the_same_figures(ledger, connect, address):
    budget = open_in(ledger, terms(1))
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: release(connect(address), budget, "one"), range(4))
    assert others == [first] * 3
    assert sum(each.is_repeat for each in (first, *others)) == 3
    assert find_release(connect(address), budget, "one") == first
    assert release(ledger, budget, "two").release != first.release
    assert release(ledger, budget, "one") == first
    with pytest.raises(OverBudgetError):
        release(ledger, budget, "three")
    with pytest.raises(InputError, match="asked for something else"):
        release(ledger, budget, "one", epsilon=0.1)
    with pytest.raises(InputError, match="no release"):
        find_release(ledger, budget, "three")
    assert len(ledger.book(budget).entries) == stored_count(ledger) == 2


def test_a_release_cannot_be_voided_or_edited(ledger):
    budget = open_in(ledger, terms(1))
    release(ledger, budget, "one")
    with pytest.raises(InputError, match="cannot be voided"):
        void(ledger, TESTER, budget, 1, "Regret")
    with pytest.raises(StorageError), ledger.database.writing() as connection:
        connection.execute(schema.releases.delete())


def test_figures_that_cannot_be_stored_are_not_charged(ledger):
    budget = open_in(ledger, terms(1))
    with ledger.database.writing() as connection:
        connection.exec_driver_sql("ALTER TABLE desk_releases RENAME COLUMN document TO other")
    with pytest.raises(StorageError):
        release(ledger, budget, "one")
    assert ledger.book(budget).entries == ()


def test_an_import_is_all_or_nothing_even_when_two_race(ledger, connect, address):
    def take_in(text):
        spends = read_spends(Reading(text, {}), TODAY)
        return len(import_spends(connect(address), TESTER, budget, spends).new)

    budget = open_in(ledger, terms(1))
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(take_in, [b"purpose,epsilon\nA,0.3\nA,0.3"] * 2)) == [0, 2]
    with pytest.raises(OverBudgetError):
        take_in(b"purpose,epsilon\nB,0.3\nC,0.3")
    assert len(ledger.book(budget).entries) == 2
