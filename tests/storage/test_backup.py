"""Backup and restore, by the steps in docs/hosting.md."""

import shutil
from fractions import Fraction

from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.storage.saved_scenarios import ScenarioStore
from epsilon_desk_ui.cli import main
from tests.ledger.books import open_in, record, terms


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
