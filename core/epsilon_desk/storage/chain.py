"""The stored chain, and the rows that it covers as the driver gives them, sound or not."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection, Select, Table

from epsilon_desk.ledger.seal import START, Link, Place, digest_of, row_writer
from epsilon_desk.storage import schema

_LINKS = sql.select(schema.chain)


def links(connection: Connection, since: int = 0) -> list[Link]:
    position = schema.chain.c.position
    return _read(connection, _LINKS.where(position >= since).order_by(position))


def last_link(connection: Connection) -> Link:
    found = _read(connection, _LINKS.order_by(schema.chain.c.position.desc()).limit(1))
    return found[0] if found else START


def link_at(connection: Connection, place: Place) -> Link | None:
    query = _LINKS.filter_by(table_name=place.table, owner=place.owner, number=place.number)
    return next(iter(_read(connection, query)), None)


def extend(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Adds a link for each new row."""
    owner, text = table.c[0].name, row_writer(names := table.c.keys())
    texts = (
        (Place(table.name, row[owner], row["number"]), text([row.get(name) for name in names]))
        for row in rows
    )
    store(connection, list(linked(last_link(connection), texts)))


def store(connection: Connection, new: Sequence[Link]) -> None:
    names = schema.chain.c.keys()
    values = ((each.position, *each.place, each.digest, each.hash) for each in new)
    if new:
        rows = [dict(zip(names, each, strict=True)) for each in values]
        connection.execute(schema.chain.insert(), rows)


def linked(last: Link, texts: Iterable[tuple[Place, str]]) -> Iterator[Link]:
    for place, text in texts:
        yield (last := last.next(place, digest_of(text)))


def rows_in(
    connection: Connection, table: Table, *conditions: sql.ColumnElement[bool]
) -> Iterator[tuple[Place, str]]:
    """Each one's place and text."""
    found = connection.execute(sql.select(sql.text("*")).select_from(table).where(*conditions))
    names = list(found.keys())
    owner, number = names.index(table.c[0].name), names.index("number")
    text = row_writer(names)
    for row in map(tuple, found.all()):
        yield Place(table.name, row[owner], row[number]), text(row)


def first_links(connection: Connection, tables: Sequence[Table]) -> list[Link]:
    """For a database from before the chain. By time, so that a later row lengthens the same one."""
    texts = dict(row for table in tables for row in rows_in(connection, table))
    budgets = sql.select(*schema.budgets.c["id", "number", "recorded_at"]).order_by("number")
    of_each = [_history(connection, *budget) for budget in connection.execute(budgets).all()]
    merged = heapq.merge(*of_each, key=lambda pair: pair[0])
    return list(linked(START, ((place, texts[place]) for _, place in merged if place in texts)))


def _history(connection: Connection, key: str, number: int, at: str) -> list[tuple[str, Place]]:
    query = sql.select(*schema.entries.c["number", "recorded_at"]).filter_by(budget_id=key)
    return [
        (str(at), Place(schema.budgets.name, key, number)),
        *(
            (str(row.recorded_at), Place(table.name, key, row.number))
            for row in connection.execute(query.order_by("number"))
            for table in (schema.entries, schema.releases)
        ),
    ]


def _read(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Link]:
    return [
        Link(position, Place(table, owner, number), digest, str(hashed))
        for position, table, owner, number, digest, hashed in connection.execute(query).all()
    ]
