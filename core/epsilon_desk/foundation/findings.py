"""An answer in words and rounded figures, the same for screens, reports and documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import Basis, Figure
from epsilon_desk.foundation.inputs import Inputs


class Status(StrEnum):
    PASS = "pass"
    MARGINAL = "marginal"
    FAIL = "fail"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    """The answer in a few words, then in one sentence."""

    status: Status
    label: str
    sentence: str


@dataclass(frozen=True)
class Highlight:
    """A number worth showing large, already rounded and written out."""

    label: str
    value: str
    note: str = ""
    basis: Basis = Basis.COMPUTED

    def __str__(self) -> str:
        return f"{self.label}: {self.value}"


@dataclass(frozen=True)
class Fix:
    """A change that turns the verdict into a pass: `inputs` replaces its part of the scenario."""

    label: str
    inputs: Inputs


@dataclass(frozen=True)
class Source:
    citation: str
    url: str = ""


@dataclass(frozen=True)
class Findings:
    verdict: Verdict
    highlights: tuple[Highlight, ...] = ()
    fixes: Sequence[Fix] = ()
    cautions: tuple[str, ...] = ()
    # How it was worked out.
    steps: Sequence[str] = ()
    assumptions: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    # Its rows in a CSV report.
    figures: Sequence[Figure] = ()


def offer(label: str, inputs: Inputs, **changes: object) -> list[Fix]:
    """The fix, unless it needs a value outside the product's limits."""
    try:
        return [Fix(label, inputs.edited(changes))]
    except InputError:
        return []
