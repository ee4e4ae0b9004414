"""Tampering is found and named, on both databases."""

import pytest
import sqlalchemy as sql

from epsilon_desk.foundation.errors import (
    InputError,
    OverBudgetError,
    StorageError,
    UnverifiedError,
)
from epsilon_desk.ledger.seal import START, Place, Seal, digest_of, row_writer
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.services.requests import reject
from epsilon_desk.storage import chain, records, schema, verification
from epsilon_desk.storage.copying import copy
from epsilon_desk.storage.releases import find_release
from epsilon_desk.storage.saved_scenarios import ScenarioStore
from tests.ledger.books import TESTER, ask, limit, open_in, record, terms
from tests.release.making import release
from tests.storage.tampering import tamper

ROWS = 8
CUT_OFF = (
    "DELETE FROM desk_entries WHERE number = 3",
    f"DELETE FROM desk_chain WHERE position = {ROWS}",
)


@pytest.fixture
def budget(ledger):
    """With a row of every kind, and entry 3 last."""
    opened = open_in(ledger, terms(1, population="Équipe 😀"))
    limit(ledger, 5, "Équipe 😀")
    release(ledger, opened, "pay")
    reject(ledger, TESTER, opened, ask(ledger, opened, 0.1).number, "Not now")
    for epsilon in (0.3, 0.1):
        record(ledger, opened, epsilon)
    return opened


def test_the_hashes_are_a_stored_format():
    text = row_writer("bac")([True, "é", None])
    assert text == '{"a":"\\u00e9","b":1}'
    link = START.next(Place("desk_entries", "x", 1), digest_of(text))
    assert link.hash == digest_of(f"{'0' * 64},1,desk_entries,x,1,{digest_of(text)}")
    assert digest_of("abc").startswith("ba7816bf8f01cfea")


def test_a_seal_is_read_as_people_copy_it():
    seal = START.next(Place("t", "x", 1), "").seal
    for typed in (f" “{seal}”.\n", str(seal).upper(), str(seal).replace("-", "\u2013\n")):
        assert Seal.read(typed) == seal
    for typed in ("", str(seal)[:-1], seal.digits):
        with pytest.raises(InputError, match="is not a seal"):
            Seal.read(typed)


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        (
            "UPDATE desk_entries SET charged_loss = '0' WHERE number = 2",
            "Entry 2 of “Staff” has been edited",
        ),
        ("DELETE FROM desk_entries WHERE number = 3", "Entry 3 of “Staff” is missing"),
        ("UPDATE desk_budgets SET allowed_loss = '9'", "The budget “Staff” has been edited"),
        (
            "UPDATE desk_releases SET document = '{}'",
            "table released as entry 1 of “Staff” has been",
        ),
        (
            "DELETE FROM desk_events WHERE number = 2",
            "Step 2 in the requests of “Staff” is missing",
        ),
        ("UPDATE desk_limits SET epsilon = '50'", "Limit 1 for “Équipe 😀” has been edited"),
        (
            f"DELETE FROM desk_chain WHERE position = {ROWS}",
            "Entry 3 of “Staff” is not in the chain",
        ),
        ("DELETE FROM desk_chain WHERE position = 2", "link 2 of the chain is missing"),
        ("UPDATE desk_chain SET hash = 'x' WHERE position = 2", "altered, with link 2"),
    ],
)
def test_a_changed_row_is_named_and_nothing_more_is_spent(
    ledger, budget, connect, address, statement, fault
):
    tamper(ledger, statement)
    for each in (ledger, connect(address)):
        for attempt in (each.verify, lambda each=each: record(each, budget, 0.1)):
            with pytest.raises(UnverifiedError, match=fault):
                attempt()
    with pytest.raises(UnverifiedError):
        records.record_of(ledger, budget)


def test_an_earlier_seal_accepts_growth_but_no_cut_or_rewriting(ledger, budget):
    seal = ledger.seal()
    assert (seal.length, ledger.verify(START.seal)) == (ROWS, seal)
    tamper(ledger, *CUT_OFF)
    shorter = ledger.verify()
    with pytest.raises(UnverifiedError, match="cut off"):
        ledger.verify(seal)
    record(ledger, budget, 0.2)
    assert ledger.verify(shorter).length == ROWS
    with pytest.raises(UnverifiedError, match="rewritten"):
        ledger.verify(seal)


def test_a_whole_new_chain_over_an_edit_fails_only_against_a_seal(ledger, budget):
    def chain_again(connection):
        places = [each.place for each in chain.links(connection)]
        texts = dict(row for table in schema.RECORD for row in chain.rows_in(connection, table))
        connection.execute(schema.chain.delete())
        chain.store(connection, list(chain.linked(START, ((at, texts[at]) for at in places))))

    seal = ledger.seal()
    tamper(ledger, "UPDATE desk_entries SET purpose = 'Other' WHERE number = 1", chain_again)
    assert ledger.verify().length == ROWS
    with pytest.raises(UnverifiedError, match="rewritten"):
        ledger.verify(seal)


def test_replace_is_refused_by_every_key(own_database, connect):
    ledger = connect(f"sqlite:///{own_database}")
    budget = open_in(ledger, terms(1))
    record(ledger, budget, 0.9)
    others = ", ".join(schema.entries.c.keys()[3:])
    for statement in (
        *(f"REPLACE INTO {name} SELECT * FROM {name}" for name in ("desk_budgets", "desk_chain")),
        f"REPLACE INTO desk_entries SELECT budget_id, number, 'new', {others} FROM desk_entries",
        f"REPLACE INTO desk_entries SELECT budget_id, 2, id, {others} FROM desk_entries",
        f"INSERT OR REPLACE INTO desk_entries (rowid, budget_id, number, id, {others}) "
        f"SELECT rowid, budget_id, 2, 'new', {others} FROM desk_entries",
    ):
        with (
            pytest.raises(StorageError, match="never edited"),
            ledger.database.writing() as connection,
        ):
            connection.execute(sql.text(statement))
    assert ledger.verify().length == 2


def test_a_row_slipped_in_past_the_triggers_stops_a_running_server(ledger, budget):
    with ledger.database.writing() as connection:
        void = connection.execute(schema.entries.select().filter_by(number=2)).one()._asdict()
        connection.execute(
            schema.entries.insert(), void | {"number": 4, "id": "x", "kind": "void", "closes": 2}
        )
    with pytest.raises(UnverifiedError, match="Entry 4 of “Staff” is not in the chain"):
        record(ledger, budget, 0.3)


def test_what_was_read_while_it_was_tampered_with_is_not_spent_from(
    ledger, budget, connect, address
):
    other, change = connect(address), "UPDATE desk_entries SET charged_loss = '{}' WHERE number = 2"
    tamper(ledger, change.format("0"))
    assert float(other.book(budget).left().loss) == 0.4
    assert b"seal" in records.sealed_entries(other, budget)
    assert find_release(other, budget, "pay").seal is None
    tamper(ledger, change.format("0.3"))
    with pytest.raises(OverBudgetError, match=r"remaining ε = 0.1"):
        record(other, budget, 0.4)


def test_while_a_trigger_is_missing_every_spend_checks_everything(ledger, budget, address):
    name = (
        "desk_entries_no_update"
        if address.startswith("sqlite")
        else "desk_entries_no_change ON desk_entries"
    )
    for statement in (f"DROP TRIGGER {name}", "UPDATE desk_entries SET charged_loss = '0'"):
        ledger.seal()
        with ledger.database.writing() as connection:
            connection.execute(sql.text(statement))
    with pytest.raises(UnverifiedError):
        record(ledger, budget, 0.1)


def test_a_spend_checks_only_the_rows_that_are_new(ledger, budget, monkeypatch):
    record(ledger, budget, 0.01)
    hashed = []
    monkeypatch.setattr(
        verification, "digest_of", lambda text: hashed.append(text) or digest_of(text)
    )
    record(ledger, budget, 0.01)
    assert len(hashed) == 1
    monkeypatch.setattr(verification, "TRUSTED_SECONDS", 0)
    ledger.seal()
    assert len(hashed) > ROWS


def test_claiming_an_older_version_does_not_switch_the_chain_off(ledger, budget, connect, address):
    tamper(ledger, "UPDATE desk_version SET version = 4")
    with pytest.raises(UnverifiedError, match="version from before its chain"):
        connect(address).verify()


def test_a_copy_there_and_back_has_the_same_seal_and_goes_on(
    ledger, budget, connect, postgresql, tmp_path
):
    ScenarioStore(ledger.database, "").change(lambda saved: saved.saving(Scenario()))
    there, back = connect(postgresql.new_database()), connect(f"sqlite:///{tmp_path / 'back'}")
    seal = copy(ledger.database, there.database)
    assert copy(there.database, back.database) == seal == ledger.verify() == back.verify()
    assert find_release(back, budget, "pay") == find_release(ledger, budget, "pay")
    assert ScenarioStore(back.database, "").read().scenarios == (Scenario(),)
    assert (record(there, budget, 0.1).number, there.verify(seal).length) == (4, ROWS + 1)
    for target in (back, ledger):
        with pytest.raises(InputError, match="already holds"):
            copy(ledger.database, target.database)


def test_a_record_that_does_not_verify_is_not_copied(ledger, budget, connect, tmp_path):
    tamper(ledger, CUT_OFF[0])
    with pytest.raises(UnverifiedError):
        copy(ledger.database, connect(f"sqlite:///{tmp_path / 'copy'}").database)
    assert not (tmp_path / "copy").exists()
