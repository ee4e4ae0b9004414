"""What an assessment is made of, whatever it is written into."""

from dataclasses import dataclass
from typing import NamedTuple

from epsilon_desk.checks.statements import Statement
from epsilon_desk.foundation.findings import Source


class Reply(NamedTuple):
    """The officer's own words. With none, it is a gap."""

    question: str
    text: str
    hint: str = ""


class Assumption(NamedTuple):
    text: str


Block = Statement | Reply | Assumption | Source


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
