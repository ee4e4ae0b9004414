"""What a document is made of, whatever it is written into."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from epsilon_desk.checks.statements import Statement
from epsilon_desk.foundation.findings import Source
from epsilon_desk.sign_off.listings import Listing


class Reply(NamedTuple):
    """The officer's own words. With none, it is a gap."""

    question: str
    text: str
    hint: str = ""


class Assumption(NamedTuple):
    text: str


Block = Statement | Reply | Assumption | Source | Listing


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]


def runs(blocks: Iterable[Block]) -> Iterator[tuple[str, list[Block]]]:
    """Neighbours of one kind, with its name: figures that follow each other are one table."""
    for kind, run in groupby(blocks, type):
        yield kind.__name__, list(run)


def filled(parts: Mapping[str, Iterable[Block]]) -> list[Section]:
    """By title. One with nothing in it is left out."""
    sections = (Section(title, tuple(blocks)) for title, blocks in parts.items())
    return [each for each in sections if each.blocks]
