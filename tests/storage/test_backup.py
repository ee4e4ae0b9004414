"""Backup and restore, by the steps in docs/hosting.md, and the databases of earlier releases."""

import json
import shutil
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from epsilon_desk.foundation.errors import StorageError
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.release import wording
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.storage import schema
from epsilon_desk.storage.releases import find_release
from epsilon_desk.storage.saved_scenarios import ScenarioStore
from epsilon_desk_ui.cli import main
from tests.ledger.books import open_in, record, terms
from tests.release.making import release

FIXTURES = Path(__file__).parents[1] / "fixtures/database"


def fill(ledger):
    budget = open_in(ledger, terms(1))
    record(ledger, budget, 0.25)
    ScenarioStore(ledger.database, "").change(lambda each: each.saving(Scenario()))
    return budget, entries_csv(ledger.book(budget))


def test_an_sqlite_backup_is_restored_by_copying_it_back(own_database, connect, tmp_path):
    ledger, copy = connect(f"sqlite:///{own_database}"), tmp_path / "copy.sqlite3"
    budget, exported = fill(ledger)
    with ledger.database.writing():
        assert main(["backup", str(copy)]) == 0
    assert copy.stat().st_mode == own_database.stat().st_mode
    record(ledger, budget, 0.5)

    shutil.copy(copy, own_database)
    other = connect(f"sqlite:///{own_database}")
    assert entries_csv(other.book(budget)) == exported
    assert ScenarioStore(other.database, "").read().scenarios == (Scenario(),)
    # A process that was left running does not go on from what it remembers.
    record(other, budget, 0.7)
    assert ledger.book(budget).left().loss == Fraction("0.05")


def test_no_backup_overwrites_a_file_or_keeps_a_damaged_one(
    own_database, connect, tmp_path, capsys
):
    copy = tmp_path / "copy"
    assert main(["backup", str(copy)]) == 2
    fill(connect(f"sqlite:///{own_database}"))
    assert main(["backup", str(own_database)]) == 2
    own_database.write_bytes(own_database.read_bytes()[:9000])
    assert main(["backup", str(copy)]) == 2
    assert not copy.exists()
    causes = ("no database", "File exists", "No backup was made")
    assert all(map(str.__contains__, capsys.readouterr().err.splitlines(), causes))


def test_a_postgresql_dump_is_restored_into_an_empty_database(postgresql, connect):
    first, second = postgresql.new_database(), postgresql.new_database()
    budget, exported = fill(connect(first))
    postgresql.run("pg_dump", "--format=custom", "--file=desk.dump", first)
    postgresql.run(
        "pg_restore", "--single-transaction", "--no-owner", f"--dbname={second}", "desk.dump"
    )
    restored = connect(second)
    assert entries_csv(restored.book(budget)) == exported
    assert ScenarioStore(restored.database, "").read().scenarios == (Scenario(),)
    assert record(restored, budget, 0.75).number == 2


@pytest.fixture(params=["v1", "v2", "v3"])
def version(address, own_database, request):
    """Version 2 is version 1 with one more budget, which has two releases. Version 3 has three."""
    if address.startswith("sqlite"):
        shutil.copy(FIXTURES / f"{request.param}.sqlite3", own_database)
    else:
        server, dump = request.getfixturevalue("postgresql"), f"{request.param}.postgresql.sql"
        shutil.copy(FIXTURES / dump, server.folder)
        server.run("psql", "-q", "-v", "ON_ERROR_STOP=1", "-f", dump, address)
    return request.param


def test_a_stored_database_opens_whole_and_takes_more(version, ledger, connect, address):
    added, filtered, *others = ledger.budgets()
    for budget in (added, filtered):
        assert (
            entries_csv(ledger.book(budget))
            == (FIXTURES / f"v1-{budget.terms.rule}.csv").read_bytes()
        )
    assert ledger.book(added).left("South").loss == Fraction("3.5")
    assert filtered.rule.written(ledger.book(filtered).spent.on().loss) == "81.77%"
    assert record(ledger, added, 3.5, group="South").number == 10
    (saved,) = ScenarioStore(ledger.database, "writer@example.org").read().scenarios
    assert (saved.name, saved.scaling.people) == ("Small team", 77)
    assert len(others) == (version != "v1")
    names = ["v2-laplace", "v2-gaussian", *["v3-weights"] * (version == "v3")]
    for budget, name in product(others, names):
        stored = find_release(ledger, budget, name[3:]).release
        assert stored.model_dump(mode="json", exclude_unset=True) == json.loads(
            (FIXTURES / f"{name}.json").read_text()
        )
        if stored.plan.person:
            words = "capped at the first" if name < "v3" else "share that weight"
            assert words in wording.protection(stored.plan, "person")

    # The first release upgrades an older version.
    made = release(ledger, budget := open_in(ledger, terms(1, name="New")), "new")
    assert find_release(connect(address), budget, "new") == made
    with ledger.database.reading() as connection:
        assert schema.checked_version(connection) == schema.VERSION
    with pytest.raises(StorageError), ledger.database.writing() as connection:
        connection.execute(schema.releases.delete())
