"""The tables, and their version.

Amounts are decimal text, since SQLite has no exact type. To change a table, raise VERSION and add
the step that upgrades the last one; tests/fixtures/database holds a database of each.
"""

import sqlalchemy as sql
from sqlalchemy import Boolean, Column, Connection, Date, ForeignKey, Integer, Table, Text

from epsilon_desk.foundation.errors import StorageError

VERSION = 3

_tables = sql.MetaData()
versions = Table("desk_version", _tables, Column("version", Integer, nullable=False))

budgets = Table(
    "desk_budgets",
    _tables,
    Column("id", Text, primary_key=True),
    Column("number", Integer, nullable=False, unique=True),
    Column("name_key", Text, nullable=False, unique=True),
    Column("terms", Text, nullable=False),
    Column("allowed_loss", Text, nullable=False),
    Column("allowed_delta", Text, nullable=False),
    Column("renyi_order", Text),
    Column("recorded_by", Text, nullable=False),
    Column("recorded_at", Text, nullable=False),
)

entries = Table(
    "desk_entries",
    _tables,
    Column("budget_id", ForeignKey(budgets.c.id), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("team", Text, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("group_name", Text, nullable=False),
    Column("description", Text),
    Column("mechanism", Text),
    Column("epsilon", Text),
    Column("delta", Text),
    Column("charged_loss", Text),
    Column("charged_delta", Text),
    Column("closes", Integer),
    Column("is_over_budget", Boolean, nullable=False),
    Column("is_release", Boolean, nullable=False),
    Column("recorded_by", Text, nullable=False),
    Column("recorded_at", Text, nullable=False),
    sql.UniqueConstraint("budget_id", "id"),
    sql.UniqueConstraint("budget_id", "closes"),
)

releases = Table(
    "desk_releases",
    _tables,
    Column("budget_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("document", Text, nullable=False),
    sql.ForeignKeyConstraint(["budget_id", "number"], [entries.c.budget_id, entries.c.number]),
)

scenarios = Table(
    "desk_scenarios",
    _tables,
    Column("owner", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("document", Text, nullable=False),
)

_ADDED_IN = {releases.name: 2}
_NEVER_CHANGED = "The ledger is never edited. Void an entry instead."


def version_of(connection: Connection) -> int | None:
    """None if the database has none of our tables yet."""
    present = set(sql.inspect(connection).get_table_names()) & set(_tables.tables)
    if not present:
        return None
    version = checked_version(connection) if versions.name in present else None
    expected = {name for name in _tables.tables if _ADDED_IN.get(name, 1) <= (version or 1)}
    if not expected <= present:
        raise damaged("a table is missing")
    return version


def checked_version(connection: Connection) -> int:
    found = connection.scalars(sql.select(versions.c.version)).all()
    if len(found) != 1 or not isinstance(found[0], int) or found[0] < 1:
        raise damaged("it does not state its version")
    if found[0] > VERSION:
        raise StorageError(
            f"The database was written by a newer Epsilon Desk: it has version {found[0]}, and "
            f"this one reads up to {VERSION}. It has not been touched. Upgrade Epsilon Desk."
        )
    return found[0]


def create(connection: Connection) -> None:
    _tables.create_all(connection)
    connection.execute(versions.insert().values(version=VERSION))
    _make_append_only(connection, budgets, entries, releases)


def upgrade(connection: Connection) -> None:
    """Version 1 lacks the releases. Version 2 has the same tables, with less in each plan."""
    version = checked_version(connection)
    if version == 1:
        releases.create(connection)
        _make_append_only(connection, releases)
    if version < VERSION:
        connection.execute(versions.update().values(version=VERSION))


def damaged(cause: str) -> StorageError:
    return StorageError(
        f"The database is damaged: {cause}. Keep a copy of it, and restore the latest backup."
    )


def _make_append_only(connection: Connection, *tables: Table) -> None:
    """Triggers stop a slip in some other program from rewriting the record."""
    for statement in _triggers(connection.dialect.name, [each.name for each in tables]):
        connection.exec_driver_sql(statement)


def _triggers(dialect: str, names: list[str]) -> list[str]:
    if dialect == "sqlite":
        return [
            f"CREATE TRIGGER {name}_no_{verb} BEFORE {verb} ON {name} "
            f"BEGIN SELECT RAISE(ABORT, '{_NEVER_CHANGED}'); END"
            for name in names
            for verb in ("update", "delete")
        ]
    return [
        "CREATE OR REPLACE FUNCTION desk_refuse_change() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE EXCEPTION '{_NEVER_CHANGED}'; END $$",
        *(
            f"CREATE TRIGGER {name}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON {name} "
            "EXECUTE FUNCTION desk_refuse_change()"
            for name in names
        ),
    ]
