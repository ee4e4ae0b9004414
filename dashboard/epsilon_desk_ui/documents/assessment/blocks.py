"""What an assessment is made of, whatever it is written into."""

from dataclasses import dataclass
from typing import NamedTuple

from epsilon_desk.foundation.findings import Highlight, Source, Verdict
from epsilon_desk_ui.charts.plot import Plot


class Finding(NamedTuple):
    question: str
    verdict: Verdict
    cautions: tuple[str, ...]

    @property
    def in_short(self) -> Highlight:
        return Highlight(
            self.question, self.verdict.label, "read its cautions" if self.cautions else ""
        )


class Reply(NamedTuple):
    """The officer's own words. With none, it is a gap."""

    question: str
    text: str
    hint: str = ""


class Assumption(NamedTuple):
    text: str


# Text is a paragraph, and highlights that follow one another share a table.
Block = str | Highlight | Finding | Reply | Plot | Assumption | Source


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
