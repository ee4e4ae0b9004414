"""Triggers that stop a slip in some other program from rewriting the record."""

from typing import NamedTuple

from sqlalchemy import Connection, Table, UniqueConstraint

_NEVER_CHANGED = "The ledger is never edited. Void an entry instead."
_ABORT = f"BEGIN SELECT RAISE(ABORT, '{_NEVER_CHANGED}'); END"
_FOR_EACH_SQLITE_TABLE = 3


class Fingerprint(NamedTuple):
    guarded_tables: int
    state: object


def refuse_changes(connection: Connection, table: Table) -> None:
    name, run = table.name, connection.exec_driver_sql
    if connection.dialect.name == "sqlite":
        for verb in ("update", "delete"):
            run(f"CREATE TRIGGER {name}_no_{verb} BEFORE {verb} ON {name} {_ABORT}")
        refuse_replacing(connection, table)
        return
    run(
        "CREATE OR REPLACE FUNCTION desk_refuse_change() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE EXCEPTION '{_NEVER_CHANGED}'; END $$"
    )
    run(
        f"CREATE TRIGGER {name}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON {name} "
        "EXECUTE FUNCTION desk_refuse_change()"
    )


def refuse_replacing(connection: Connection, table: Table) -> None:
    """SQLite's REPLACE removes any row with which it shares a key, and fires no delete trigger."""
    if connection.dialect.name != "sqlite":
        return
    unique = (each for each in table.constraints if isinstance(each, UniqueConstraint))
    keys = sorted([["rowid"], *(each.columns.keys() for each in (table.primary_key, *unique))])
    matches = (" AND ".join(f'"{name}" = NEW."{name}"' for name in key) for key in keys)
    is_taken = " OR ".join(f"EXISTS (SELECT 1 FROM {table.name} WHERE {each})" for each in matches)
    connection.exec_driver_sql(
        f"CREATE TRIGGER IF NOT EXISTS {table.name}_no_replace BEFORE INSERT ON {table.name} "
        f"WHEN {is_taken} {_ABORT}"
    )


def fingerprint(connection: Connection) -> Fingerprint:
    """Changes when any trigger is dropped or switched off, even if it is then put back."""
    run = connection.exec_driver_sql
    if connection.dialect.name == "sqlite":
        count = run("SELECT count(*) FROM sqlite_master WHERE type = 'trigger'").scalar_one()
        return Fingerprint(count // _FOR_EACH_SQLITE_TABLE, run("PRAGMA schema_version").scalar())
    found = run(
        "SELECT oid, xmin::text FROM pg_trigger WHERE starts_with(tgname, 'desk_') "
        "AND tgenabled <> 'D' AND pg_table_is_visible(tgrelid) ORDER BY oid"
    ).all()
    return Fingerprint(len(found), found)
