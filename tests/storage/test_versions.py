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
from epsilon_desk.ledger.export import entries_csv, requests_csv, steps_csv
from epsilon_desk.ledger.seal import Seal
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.release import wording
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.services.ledger import seal
from epsilon_desk.storage import rows, saved_scenarios, schema, sign_outs, versions
from epsilon_desk.storage.copying import copy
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
    5: [("Guarded", "approved")],
    6: [],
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
    if version >= 5:
        book = ledger.book(ledger.budget("Guarded"))
        assert requests_csv(book) == (FIXTURES / "v5-requests.csv").read_bytes()
        assert steps_csv(book) == (FIXTURES / "v5-steps.csv").read_bytes()
        assert (book.budget.terms.needs_approval, book.left().loss) == (True, Fraction("0.7"))
        assert [each.terms.name for each in ledger.waiting()] == ["Guarded"]
        assert ledger.budget("Closed") not in ledger.working()
    with ledger.database.reading() as connection:
        assert sign_outs.has_ended(connection, "3f9a1c2b7d4e5f60", 1798600000) is (version >= 6)


def test_an_older_database_opens_whole_and_a_spend_stores_the_chain_that_it_had(
    version, ledger, connect, address
):
    assert_whole(ledger, version)
    seals = json.loads((FIXTURES / "seals.json").read_text())
    seal = Seal.read(seals[f"{version} {address.partition(':')[0]}"])
    assert (ledger.verify(), version_in(ledger)) == (seal, version)
    assert record(ledger, ledger.budget("Staff"), 3.5, group="South").number == 10
    assert version_in(ledger) == versions.newest()
    assert connect(address).verify(seal).length == seal.length + 1
    with pytest.raises(StorageError), ledger.database.writing() as connection:
        connection.execute(sql.text("REPLACE INTO desk_budgets SELECT * FROM desk_budgets"))


def test_an_older_database_is_copied_as_it_is(version, ledger, connect, tmp_path):
    target = connect(f"sqlite:///{tmp_path / 'copy'}")
    assert copy(ledger.database, target.database) == ledger.verify() == target.verify()
    assert_whole(target, version)
    assert version_in(ledger) == version


def test_a_sign_out_upgrades_it_and_ends_no_later_sign_in(version, ledger):
    for began in (100, 200, 150):
        sign_outs.end(ledger.database, "ana", began)
    assert version_in(ledger) == versions.newest()
    with ledger.database.reading() as connection:
        asked = (("ana", 1), ("ana", 200), ("ana", 201), ("bob", 1))
        ended = [sign_outs.has_ended(connection, *each) for each in asked]
    assert ended == [True, True, False, False]


def test_an_older_file_that_is_read_only_still_gives_its_seal(own_database, connect):
    content = bytearray((FIXTURES / "v2.sqlite3").read_bytes())
    content[18] = 3  # SQLite writes no file with this in its header.
    own_database.write_bytes(content)
    ledger = connect(f"sqlite:///{own_database}")
    assert str(seal(ledger)) == json.loads((FIXTURES / "seals.json").read_text())["2 sqlite"]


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
    is_public: bool = True


def test_a_new_field_takes_one_step(version, ledger, monkeypatch, request):
    migrations = Migrations(*TERMS.migrations.steps, lambda values: values | {"is_public": False})
    monkeypatch.setattr(rows, "TERMS", replace(TERMS, model=LaterTerms, migrations=migrations))
    rows.read_budget.cache_clear()
    request.addfinalizer(rows.read_budget.cache_clear)
    assert_whole(ledger, version)
    open_in(ledger, LaterTerms(name="New", epsilon=1))
    *older, new = (each.terms.is_public for each in ledger.budgets())
    assert (any(older), new) == (False, True)


def test_a_new_column_takes_one_step(version, ledger, monkeypatch):
    later = sql.MetaData()
    for table in schema.metadata.sorted_tables:
        table.to_metadata(later)
    scenarios = later.tables["desk_scenarios"]
    scenarios.append_column(sql.Column("colour", sql.Text))
    step = versions.SchemaStep(columns=(scenarios.c.colour,))
    monkeypatch.setattr(versions, "STEPS", (*versions.STEPS, step))
    monkeypatch.setattr(saved_scenarios, "scenarios", scenarios)

    assert_whole(ledger, version)
    assert version_in(ledger) == version
    ScenarioStore(ledger.database, "").change(lambda saved: saved.saving(Scenario()))
    assert version_in(ledger) == versions.newest()
    with ledger.database.reading() as connection:
        assert {row.colour for row in connection.execute(scenarios.select())} == {None}


def test_a_document_states_its_version():
    assert json.loads(TERMS.write(terms()))["version"] == 2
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
        (lambda values: values | {"version": 3, "more": 1}, "newer.*a budget in it has version 3"),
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
