"""Who has signed out. Every server reads it, since a cookie outlives its deletion in one tab."""

import sqlalchemy as sql
from sqlalchemy import Connection

from epsilon_desk.storage import versions
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.schema import sign_outs


def has_ended(connection: Connection, account: str, began: int) -> bool:
    if not versions.has_table(connection, sign_outs):
        return False
    ending = sql.exists().where(sign_outs.c.account == account, sign_outs.c.began >= began)
    return bool(connection.scalar(ending.select()))


def end(database: Database, account: str, began: int) -> None:
    """That sign-in, and all the account's earlier ones."""
    with database.writing() as connection:
        if has_ended(connection, account, began):
            return
        if versions.has_table(connection, sign_outs):
            connection.execute(sign_outs.delete().where(sign_outs.c.account == account))
        versions.insert(connection, sign_outs, [{"account": account, "began": began}])
