"""The chain of hashes over the record, and the seal that stands for it.

docs/formats.md is the specification. Nothing here may ever change.
"""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from json.encoder import encode_basestring_ascii as _json_text
from typing import NamedTuple

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import counted, quoted

CANNOT_PROVE = (
    "A seal shows that the record up to it has not been changed since, provided that you keep the "
    "seal where the ledger's keepers cannot reach it. It cannot show that every use of the data "
    "was recorded, that an entry, a name or a date was true when it was written, or that the "
    "noise was drawn honestly."
)
NOTHING_ADDED = "Nothing can be added to it. Keep a copy, and restore a backup that verifies."
_DIGITS, _IN_A_GROUP = 32, 8
_AS_TYPED = re.compile(rf"\W*([0-9]{{1,15}})\W+((?:[0-9a-f]\W*){{{_DIGITS}}})")


class Seal(NamedTuple):
    """The length of a chain, and the first 128 bits of its last hash."""

    length: int
    digits: str

    @classmethod
    def read(cls, typed: str) -> "Seal":
        if not (match := _AS_TYPED.fullmatch(typed.lower())):
            raise InputError(
                f"{quoted(typed)} is not a seal, which is a number and then four groups of eight "
                "letters and digits."
            )
        return cls(int(match[1]), re.sub(r"\W", "", match[2]))

    def __str__(self) -> str:
        groups = (self.digits[at : at + _IN_A_GROUP] for at in range(0, _DIGITS, _IN_A_GROUP))
        return "-".join([str(self.length), *groups])


class Place(NamedTuple):
    """Of a row. Its `owner` is a budget's id, or a population's."""

    table: str
    owner: str
    number: int


class Link(NamedTuple):
    position: int
    place: Place
    # Of the row's text. A chain can so be checked without showing the rows of other budgets.
    digest: str
    hash: str

    def next(self, place: Place, digest: str) -> "Link":
        position, (table, owner, number) = self.position + 1, place
        line = f"{self.hash},{position},{table},{owner},{number},{digest}"
        return Link(position, place, digest, digest_of(line))

    @property
    def seal(self) -> Seal:
        return Seal(self.position, self.hash[:_DIGITS])


START = Link(0, Place("", "", 0), "", "0" * 64)


def verified_text(seal: Seal, earlier: Seal | None) -> str:
    if not earlier:
        outcome = "Only an earlier seal can show that its end has not been cut off."
    elif added := seal.length - earlier.length:
        outcome = f"Since that seal it has only grown, by {counted(added, 'row')}."
    else:
        outcome = "Nothing has changed since that seal."
    return f"The record verifies, and its seal is {seal}. {outcome}"


def row_writer(columns: Sequence[str]) -> Callable[[Sequence[object]], str]:
    """Gives a row's text, which is the same from either database.

    An empty column is left out, so that more can be added. It is compact JSON with sorted keys,
    put together by hand since `json.dumps` would be half the work of verifying.
    """
    keys = [(f"{_json_text(name)}:", columns.index(name)) for name in sorted(columns)]

    def text(row: Sequence[object]) -> str:
        members = [
            key + (f"{value:d}" if isinstance(value, int) else _json_text(str(value)))
            for key, index in keys
            if (value := row[index]) is not None
        ]
        return f"{{{','.join(members)}}}"

    return text


def digest_of(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
