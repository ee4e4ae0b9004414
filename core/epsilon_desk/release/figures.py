"""The figures of a release, as they are stored and shown."""

from dataclasses import dataclass, field

from epsilon_desk.ledger.entries import Budget, Entry
from epsilon_desk.release.plan import Plan, Stored
from epsilon_desk.release.statistics import StatisticKind


class Result(Stored):
    """One figure, with its 95% interval."""

    group: str
    statistic: StatisticKind
    bin: tuple[float, float] | None
    value: float
    low: float
    high: float
    is_small: bool


class Release(Stored):
    plan: Plan
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Released:
    """A release with the entry that paid for it. Only such a one may be shown."""

    release: Release
    budget: Budget
    entry: Entry
    # Whether a request has got it again, at no cost.
    is_repeat: bool = field(default=False, compare=False)
