"""What happens to a budget beside its entries: requests, decisions, refusals and its closing."""

from dataclasses import dataclass
from typing import Literal

from epsilon_desk.ledger.entries import Cost, Details, Stamp

# An exception is a spend that was recorded after it happened, with a reason.
EventKind = Literal["requested", "approved", "rejected", "refused", "exception", "closed"]


@dataclass(frozen=True, slots=True)
class Asked:
    """What someone wants to spend. For a release, `plan` is the text of its plan file."""

    cost: Cost
    details: Details
    group: str = ""
    plan: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    """Numbered from 1 in its budget. `request` and `entry` are those that it is about."""

    number: int
    kind: EventKind
    stamp: Stamp
    request: int | None = None
    entry: int | None = None
    reason: str = ""
    asked: Asked | None = None


@dataclass(frozen=True, slots=True)
class FiledRequest:
    """Numbered from 1 in its budget."""

    number: int
    asked: Asked
    stamp: Stamp
    decision: Event | None = None

    @property
    def reservation(self) -> int | None:
        """The planned entry that its approval made."""
        return self.decision.entry if self.decision else None


@dataclass(frozen=True)
class Attempt:
    """What stays on the record if the budget refuses."""

    stamp: Stamp
    asked: Asked | None = None
    request: int | None = None
    # What was tried, where neither of those says.
    about: str = ""
