"""The databases of earlier releases, and how a later one would grow."""

import json
import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
import sqlalchemy as sql

from epsilon_desk.foundation.errors import StorageError
from epsilon_desk.foundation.migrations import Migrations
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.release import wording
from epsilon_desk.storage import rows, schema, versions
from epsilon_desk.storage.documents import RELEASE, TERMS
from epsilon_desk.storage.releases import find_release
from epsilon_desk.storage.saved_scenarios import ScenarioStore
from tests.ledger.books import open_in, record, terms
from tests.release.making import release

FIXTURES = Path(__file__).parents[1] / "fixtures/database"
# Each version is the one before and these releases, by budget and request id.
RELEASES = {
    2: [("Released", "laplace"), ("Released", "gaussian")],
    3: [("Released", "weights")],
    4: [("Versioned", "versioned")],
}


@pytest.fixture(params=range(1, versions.newest() + 1))
def version(address, own_database, request):
    if address.startswith("sqlite"):
        shutil.copy(FIXTURES / f"v{request.param}.sqlite3", own_database)
    else:
        server, dump = request.getfixturevalue("postgresql"), f"v{request.param}.postgresql.sql"
        shutil.copy(FIXTURES / dump, server.folder)
        server.run("psql", "-q", "-v", "ON_ERROR_STOP=1", "-f", dump, address)
    return request.param


def version_in(ledger):
    with ledger.database.reading() as connection:
        return versions.checked_version(connection)


def structure(ledger):
    with ledger.database.reading() as connection:
        found = sql.inspect(connection)
        return {
            table: {(c["name"], str(c["type"]), c["nullable"]) for c in found.get_columns(table)}
            for table in found.get_table_names()
        }


def as_first_stored(release):
    """With one column and one list of groups."""
    (measure,), groupings = release["plan"]["measures"], release["plan"]["groupings"]
    (grouping,) = groupings or [{"column": "", "listed": ["all"]}]
    same = ("statistic", "bin", "value", "low", "high", "is_small")
    return {
        "plan": release["plan"]
        | measure
        | {"by": grouping["column"], "groups": grouping["listed"]},
        "results": [
            {name: each[name] for name in same} | {"group": "".join(each["groups"]) or "all"}
            for each in release["results"]
        ],
    }


def assert_whole(ledger, version):
    added, filtered, *_ = ledger.budgets()
    for budget in (added, filtered):
        exported = (FIXTURES / f"v1-{budget.terms.rule}.csv").read_bytes()
        assert entries_csv(ledger.book(budget)) == exported
    assert ledger.book(added).left("South").loss == Fraction("3.5")
    assert filtered.rule.written(ledger.book(filtered).spent.on().loss) == "81.77%"
    (saved,) = ScenarioStore(ledger.database, "writer@example.org").read().scenarios
    assert (saved.name, saved.scaling.people) == ("Small team", 77)
    for since in range(2, version + 1):
        for budget, name in RELEASES[since]:
            stored = find_release(ledger, ledger.budget(budget), name).release
            expected = json.loads((FIXTURES / f"v{since}-{name}.json").read_text())
            values = stored.model_dump(mode="json")
            if expected.get("version", 1) < 3:
                values = as_first_stored(values)
            assert values["results"] == expected["results"]
            assert values["plan"].items() >= expected["plan"].items()
            if stored.plan.person:
                words = "capped at the first" if since == 2 else "share that weight"
                assert words in wording.protection(stored.plan, "person")


def test_an_older_database_opens_whole_and_a_spend_leaves_its_version(version, ledger):
    assert_whole(ledger, version)
    assert record(ledger, ledger.budget("Staff"), 3.5, group="South").number == 10
    assert version_in(ledger) == version


def test_a_new_budget_upgrades_it_and_loses_nothing(version, ledger, connect, address, tmp_path):
    budget = open_in(ledger, terms(1, name="New"))
    assert version_in(ledger) == versions.newest()
    made = release(ledger, budget, "new")
    assert find_release(connect(address), budget, "new") == made
    assert_whole(connect(address), version)
    with pytest.raises(StorageError), ledger.database.writing() as connection:
        connection.execute(schema.releases.delete())
    if address.startswith("sqlite"):
        assert structure(ledger) == structure(connect(f"sqlite:///{tmp_path / 'new'}"))


def test_an_upgrade_is_undone_with_the_write_that_needed_it(version, ledger):
    before = structure(ledger)
    with pytest.raises(StorageError), ledger.database.writing() as connection:
        versions.insert(connection, schema.budgets, [{"id": "has no terms"}])
    assert (version_in(ledger), structure(ledger)) == (version, before)


class LaterTerms(Terms):
    needs_approval: bool = True


def test_a_new_field_takes_one_step(version, ledger, monkeypatch, request):
    def add_approval(values):
        return values | {"needs_approval": False}

    migrations = Migrations(*TERMS.migrations.steps, add_approval)
    monkeypatch.setattr(rows, "TERMS", replace(TERMS, model=LaterTerms, migrations=migrations))
    rows.read_budget.cache_clear()
    request.addfinalizer(rows.read_budget.cache_clear)
    assert_whole(ledger, version)
    open_in(ledger, LaterTerms(name="New", epsilon=1))
    *older, new = (each.terms.needs_approval for each in ledger.budgets())
    assert (any(older), new) == (False, True)


def test_a_new_column_takes_one_step(version, ledger, monkeypatch):
    later = sql.MetaData()
    for table in schema.metadata.sorted_tables:
        table.to_metadata(later)
    entries, releases = later.tables["desk_entries"], later.tables["desk_releases"]
    for table in (entries, releases):
        table.append_column(sql.Column("seal", sql.Text))
    first, *others = versions.STEPS
    step = versions.SchemaStep(columns=(entries.c.seal, releases.c.seal))
    monkeypatch.setattr(versions, "STEPS", (replace(first, tables=(releases,)), *others, step))
    for name, value in {"metadata": later, "entries": entries, "releases": releases}.items():
        monkeypatch.setattr(schema, name, value)

    assert_whole(ledger, version)
    assert version_in(ledger) == version
    record(ledger, ledger.budget("Staff"), 0.1)
    assert version_in(ledger) == versions.newest()
    with ledger.database.reading() as connection:
        assert {row.seal for row in connection.execute(entries.select())} == {None}
        assert all(row.seal is None for row in connection.execute(releases.select()))


def test_a_document_states_its_version():
    assert json.loads(TERMS.write(terms()))["version"] == 1
    older = RELEASE.read((FIXTURES / "v2-laplace.json").read_text())
    assert json.loads(RELEASE.write(older))["version"] == 4
    assert RELEASE.read(RELEASE.write(older)) == older
    third = (FIXTURES / "release-v3.json").read_text()
    assert json.loads(RELEASE.write(RELEASE.read(third))) == json.loads(third) | {"version": 4}
    newest = (FIXTURES / f"release-v{RELEASE.migrations.version}.json").read_text()
    assert RELEASE.write(RELEASE.read(newest)) == newest.strip()


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda values: values | {"version": 2, "more": 1}, "newer.*a budget in it has version 2"),
        (lambda values: values | {"version": 0}, "damaged"),
        (lambda values: values | {"version": "1"}, "damaged"),
        (lambda values: {k: v for k, v in values.items() if k != "delta"}, "damaged"),
        (lambda values: [values], "damaged"),
    ],
)
def test_a_document_that_cannot_be_read_is_told_from_one_that_is_too_new(ledger, harm, message):
    row = rows.budget_row(open_in(ledger, terms()), 2) | {"id": "other", "name_key": "other"}
    row["terms"] = json.dumps(harm(json.loads(row["terms"])))
    with ledger.database.writing() as connection:
        versions.insert(connection, schema.budgets, [row])
    with pytest.raises(StorageError, match=message):
        ledger.budgets()
