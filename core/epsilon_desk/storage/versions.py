"""The database's version, and the steps from each to the next.

An older database is used as it is until something is stored that it cannot hold. So one that is
read-only still opens, and an older server can share it for as long as possible.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Column, Connection, Select, Table
from sqlalchemy.schema import CreateColumn

from epsilon_desk.storage import chain, schema, triggers
from epsilon_desk.storage.failures import damaged, too_new


@dataclass(frozen=True)
class SchemaStep:
    """What one version adds to the one before."""

    tables: tuple[Table, ...] = ()
    # Each must allow NULL, which is what it holds in every older row.
    columns: tuple[Column[Any], ...] = ()
    # Those whose JSON an older Epsilon Desk would now take for damage.
    new_documents_in: tuple[Table, ...] = ()
    # Those that an older Epsilon Desk would add to wrongly.
    new_rules_for: tuple[Table, ...] = ()
    finish: Callable[[Connection], None] | None = None

    def changes(self, table: Table) -> bool:
        widened = (column.table for column in self.columns)
        return table in (*self.tables, *self.new_documents_in, *self.new_rules_for, *widened)


def _start_the_chain(connection: Connection) -> None:
    tables = (schema.budgets, schema.entries, schema.releases)
    chain.store(connection, chain.first_links(connection, tables))
    for table in tables:
        triggers.refuse_replacing(connection, table)


# The first turns version 1 into version 2. A step is frozen once it is released.
STEPS = (
    SchemaStep(tables=(schema.releases,)),
    SchemaStep(new_documents_in=(schema.releases,)),
    SchemaStep(new_documents_in=(schema.budgets, schema.releases)),
    SchemaStep(
        tables=(schema.events, schema.limits, schema.chain),
        new_rules_for=(schema.budgets, schema.entries, schema.releases),
        finish=_start_the_chain,
    ),
    SchemaStep(tables=(schema.sign_outs,), new_rules_for=schema.RECORD),
)


def newest() -> int:
    return len(STEPS) + 1


def version_of(connection: Connection) -> int | None:
    """None if the database has none of our tables yet."""
    present = set(sql.inspect(connection).get_table_names()) & set(schema.metadata.tables)
    if not present:
        return None
    if schema.versions.name not in present:
        raise damaged("a table is missing")
    version = checked_version(connection)
    for table in schema.metadata.sorted_tables:
        if has_table(connection, table) and table.name not in present:
            raise damaged("a table is missing")
    if schema.chain.name in present and not has_table(connection, schema.chain):
        raise damaged("it states a version from before its chain")
    return version


def checked_version(connection: Connection) -> int:
    """Every transaction starts with this, and the functions below go by what it found."""
    found: Sequence[object] = connection.scalars(sql.select(schema.versions.c.version)).all()
    version = found[0] if len(found) == 1 else None
    if not isinstance(version, int) or version < 1:
        raise damaged("it does not state its version")
    if version > newest():
        raise too_new("it", version, newest())
    connection.info["version"] = version
    return version


def create(connection: Connection) -> None:
    _create_tables(connection, schema.metadata.sorted_tables)
    connection.execute(schema.versions.insert().values(version=newest()))


def has_table(connection: Connection, table: Table) -> bool:
    return not any(table in step.tables for step in _pending(connection))


def select(connection: Connection, table: Table) -> Select[*tuple[Any, ...]]:
    """All of today's columns, whatever the database's version."""
    later = {column for step in _pending(connection) for column in step.columns}
    return sql.select(*(sql.null().label(c.name) if c in later else c for c in table.columns))


def insert(connection: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    """Upgrades the database first if it must, in the same transaction."""
    if not rows:
        return
    if any(step.changes(table) for step in _pending(connection)):
        upgrade(connection)
    connection.execute(table.insert(), rows)


def _pending(connection: Connection) -> Sequence[SchemaStep]:
    return STEPS[connection.info["version"] - 1 :]


def upgrade(connection: Connection) -> None:
    for step in _pending(connection):
        _create_tables(connection, step.tables)
        for column in step.columns:
            if has_table(connection, column.table):  # Otherwise it was just made, as it is today.
                definition = CreateColumn(column).compile(connection)
                connection.exec_driver_sql(f"ALTER TABLE {column.table.name} ADD {definition}")
        if step.finish:
            step.finish(connection)
    connection.execute(schema.versions.update().values(version=newest()))
    checked_version(connection)


def _create_tables(connection: Connection, tables: Sequence[Table]) -> None:
    for table in tables:
        table.create(connection)
        if table in schema.APPEND_ONLY:
            triggers.refuse_changes(connection, table)
