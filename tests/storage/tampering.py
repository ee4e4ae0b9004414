"""What an administrator could do to a database."""

import sqlalchemy as sql

from epsilon_desk.storage import schema, triggers


def tamper(ledger, *statements):
    """The triggers are put back afterwards."""
    with ledger.database.backend.engine.begin() as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        for table in schema.APPEND_ONLY:
            for verb in ("update", "delete", "replace") if is_sqlite else ("change",):
                where = "" if is_sqlite else f" ON {table.name}"
                connection.exec_driver_sql(f"DROP TRIGGER {table.name}_no_{verb}{where}")
        for statement in statements:
            statement(connection) if callable(statement) else connection.execute(
                sql.text(statement)
            )
        for table in schema.APPEND_ONLY:
            triggers.refuse_changes(connection, table)
