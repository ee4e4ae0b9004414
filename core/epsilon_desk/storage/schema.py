"""The tables as they are today. Amounts are decimal text, since SQLite has no exact type."""

import sqlalchemy as sql
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, Table, Text

metadata = sql.MetaData()
versions = Table("desk_version", metadata, Column("version", Integer, nullable=False))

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
    metadata,
    Column("budget_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("document", Text, nullable=False),
    sql.ForeignKeyConstraint(["budget_id", "number"], [entries.c.budget_id, entries.c.number]),
)

scenarios = Table(
    "desk_scenarios",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("document", Text, nullable=False),
)

APPEND_ONLY = (budgets, entries, releases)
