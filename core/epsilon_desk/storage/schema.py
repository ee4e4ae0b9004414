"""The tables as they are today. Amounts are decimal text, since SQLite has no exact type."""

import sqlalchemy as sql
from sqlalchemy import BigInteger, Boolean, Column, Date, ForeignKey, Integer, Table, Text

metadata = sql.MetaData()
versions = Table("desk_version", metadata, Column("version", Integer, nullable=False))


def _cost_columns() -> list[Column[str]]:
    names = ("description", "mechanism", "epsilon", "delta", "charged_loss", "charged_delta")
    return [Column(name, Text) for name in names]


budgets = Table(
    "desk_budgets",
    metadata,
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
    metadata,
    Column("budget_id", ForeignKey(budgets.c.id), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("team", Text, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("group_name", Text, nullable=False),
    *_cost_columns(),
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
    metadata,
    Column("budget_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("document", Text, nullable=False),
    sql.ForeignKeyConstraint(["budget_id", "number"], [entries.c.budget_id, entries.c.number]),
)

# From `day` to `plan` is what was asked, in a request or a refusal.
events = Table(
    "desk_events",
    metadata,
    Column("budget_id", ForeignKey(budgets.c.id), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("request", Integer),
    Column("entry", Integer),
    Column("reason", Text, nullable=False),
    Column("day", Date),
    Column("team", Text),
    Column("purpose", Text),
    Column("group_name", Text),
    *_cost_columns(),
    Column("plan", Text),
    Column("recorded_by", Text, nullable=False),
    Column("recorded_at", Text, nullable=False),
)

limits = Table(
    "desk_limits",
    metadata,
    Column("population_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("population", Text, nullable=False),
    Column("unit", Text, nullable=False),
    Column("epsilon", Text),
    Column("delta", Text),
    Column("reason", Text, nullable=False),
    Column("recorded_by", Text, nullable=False),
    Column("recorded_at", Text, nullable=False),
)

chain = Table(
    "desk_chain",
    metadata,
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("table_name", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("digest", Text, nullable=False),
    Column("hash", Text, nullable=False),
    sql.UniqueConstraint("owner", "table_name", "number"),
)

scenarios = Table(
    "desk_scenarios",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("document", Text, nullable=False),
)

# A sign-in that began at or before `began`, in seconds by the provider's clock, has ended.
sign_outs = Table(
    "desk_sign_outs",
    metadata,
    Column("account", Text, primary_key=True),
    Column("began", BigInteger, nullable=False),
)

# What the chain covers. A row is placed by its first column and its number.
RECORD = (budgets, entries, releases, events, limits)
APPEND_ONLY = (*RECORD, chain)
