"""Whether the record agrees with its chain, and with an earlier seal."""

import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from sqlalchemy import Connection, Table

from epsilon_desk.foundation.errors import UnverifiedError
from epsilon_desk.foundation.wording import counted, quoted, sentence_case
from epsilon_desk.ledger.seal import START, Link, Place, Seal, digest_of
from epsilon_desk.storage import chain, schema, triggers, versions

# A running server checks each new row at once, and all the old ones again after this long.
TRUSTED_SECONDS = 300
_MOST_NAMED = 10
_NAMES = {
    schema.budgets.name: "the budget {owner}",
    schema.entries.name: "entry {number} of {owner}",
    schema.releases.name: "the table released as entry {number} of {owner}",
    schema.events.name: "step {number} in the requests of {owner}",
    schema.limits.name: "limit {number} for {owner}",
}


@dataclass(frozen=True)
class Verified:
    """How far a process has checked, and when it last checked everything."""

    last: Link
    fingerprint: triggers.Fingerprint
    at: float

    @property
    def is_stale(self) -> bool:
        return time.monotonic() - self.at > TRUSTED_SECONDS


def all_links(connection: Connection) -> list[Link]:
    """An older database has the chain that its upgrade will store."""
    if versions.has_table(connection, schema.chain):
        return chain.links(connection)
    return chain.first_links(connection, _tables(connection))


def link_at(connection: Connection, place: Place) -> Link | None:
    if versions.has_table(connection, schema.chain):
        return chain.link_at(connection, place)
    return next((each for each in all_links(connection) if each.place == place), None)


def verify(connection: Connection, seal: Seal | None = None) -> Verified:
    """Checks every row. Raises an UnverifiedError that names those at fault."""
    links = all_links(connection)
    texts = [row for table in _tables(connection) for row in chain.rows_in(connection, table)]
    faults = _in_words(list(_faults(START, links, texts)), texts)
    if seal:
        faults += _against(seal, links)
    if faults:
        raise UnverifiedError(" ".join(["The record does not verify.", *faults]))
    return Verified(
        links[-1] if links else START, triggers.fingerprint(connection), time.monotonic()
    )


def verify_since(connection: Connection, known: Verified) -> Verified | None:
    """Checks only what is new. None if there is any cause to check everything."""
    if triggers.fingerprint(connection) != known.fingerprint:
        return None
    if not versions.has_table(connection, schema.chain):
        return known if _count(connection) == known.last.position else None
    if known.fingerprint.guarded_tables < len(schema.APPEND_ONLY):
        return None
    new = chain.links(connection, since=known.last.position)
    if known.last != START and (not new or new.pop(0) != known.last):
        return None
    last = new[-1] if new else known.last
    if _count(connection) != last.position:
        return None
    if any(_faults(known.last, new, _rows_of(connection, new))):
        return None
    return replace(known, last=last)


def _tables(connection: Connection) -> list[Table]:
    return [each for each in schema.RECORD if versions.has_table(connection, each)]


def _count(connection: Connection) -> int:
    counts = " + ".join(f"(SELECT count(*) FROM {each.name})" for each in _tables(connection))
    return int(connection.exec_driver_sql(f"SELECT {counts}").scalar_one())


def _rows_of(connection: Connection, new: Sequence[Link]) -> Iterator[tuple[Place, str]]:
    tables = {each.name: each for each in schema.RECORD}
    for (name, owner), places in groupby(sorted(each.place for each in new), lambda p: p[:2]):
        if (table := tables.get(name)) is not None:
            is_new = table.c.number >= next(places).number
            yield from chain.rows_in(connection, table, table.c[0] == owner, is_new)


def _faults(
    last: Link, links: Sequence[Link], texts: Iterable[tuple[Place, str]]
) -> Iterator[tuple[Place, str]]:
    unlinked: dict[Place, str] = {}
    for place, text in texts:
        if place in unlinked:
            yield place, "is there twice"
        unlinked[place] = text
    for before, link in pairwise([last, *links]):
        stored = unlinked.pop(link.place, None)
        if link.position != before.position + 1:
            yield link.place, f"follows a gap: link {before.position + 1} of the chain is missing"
        elif link != before.next(link.place, link.digest):
            yield link.place, f"or the row before it has been altered, with link {link.position}"
        if stored is None:
            yield link.place, "is missing"
        elif digest_of(stored) != link.digest:
            yield link.place, "has been edited"
    yield from ((place, "is not in the chain, so it was added from outside") for place in unlinked)


def _against(seal: Seal, links: Sequence[Link]) -> list[str]:
    found = next((each for each in (START, *links) if each.position == seal.length), None)
    if not found:
        return [
            f"That seal covers {counted(seal.length, 'row')}, and the record has {len(links):,}: "
            "its end was cut off, or the seal is of another ledger."
        ]
    if found.seal != seal:
        return [
            f"Up to row {seal.length:,}, it does not give that seal. Check that the seal was "
            "copied correctly and is of this ledger. If so, the chain has been rewritten."
        ]
    return []


def _in_words(faults: Sequence[tuple[Place, str]], texts: Sequence[tuple[Place, str]]) -> list[str]:
    owners, more = _owners(texts) if faults else {}, len(faults) - _MOST_NAMED
    named = [f"{sentence_case(_name(at, owners))} {fault}." for at, fault in faults[:_MOST_NAMED]]
    return [*named, f"And {counted(more, 'more fault')}."] if more > 0 else named


def _name(place: Place, owners: Mapping[str, str]) -> str:
    owner = quoted(owners.get(place.owner, place.owner))
    return _NAMES.get(place.table, "a row of {owner}").format(number=place.number, owner=owner)


def _owners(texts: Iterable[tuple[Place, str]]) -> dict[str, str]:
    """Their names by their ids, as far as they can still be read."""
    names = {}
    for place, text in texts:
        with suppress(ValueError, LookupError, TypeError):
            if place.table == schema.budgets.name:
                names[place.owner] = json.loads(json.loads(text)["terms"])["name"]
            elif place.table == schema.limits.name:
                names[place.owner] = json.loads(text)["population"]
    return names
