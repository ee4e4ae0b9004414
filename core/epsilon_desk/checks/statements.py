"""What a check can say in an impact assessment, and the topics under which it says it."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from epsilon_desk.foundation.findings import Highlight, Verdict
from epsilon_desk.foundation.plot import Plot


class Topic(Enum):
    """Each value is a heading."""

    GUARANTEE = "The kind of guarantee"
    UNIT = "Who is protected"
    TOTAL = "The total over all uses"
    UNPROTECTED = "Releases without the guarantee"
    MECHANISM = "Mechanism, software and accounting"
    BOUNDS = "Bounds and categories"
    ERROR = "Error and bias"
    TRUST = "Release model and trust"
    SIDE_CHANNELS = "Side channels"
    RAW_DATA = "The raw data"
    CLAIM = "A vendor's claim"
    OTHER = "Other questions"
    RESIDUAL_RISK = "Residual risk"


class Finding(NamedTuple):
    """A verdict under its question, with the cautions that a reader of a document needs."""

    question: str
    verdict: Verdict
    cautions: tuple[str, ...]

    @property
    def in_short(self) -> Highlight:
        return Highlight(
            self.question, self.verdict.label, "read its cautions" if self.cautions else ""
        )


# Text is a paragraph, and highlights that follow one another share a table.
Statement = str | Highlight | Finding | Plot
Statements = Mapping[Topic, Sequence[Statement]]
