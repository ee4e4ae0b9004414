"""The figures of a release, as they are stored and shown."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from epsilon_desk.ledger.entries import Budget, Entry
from epsilon_desk.ledger.seal import Seal
from epsilon_desk.release.plan import Bounds, Plan, Stored
from epsilon_desk.release.statistics import StatisticKind


class Result(Stored):
    """One figure, with its 95% interval. None is no number, or no end."""

    # A label for each grouping, which is empty in a total over it.
    groups: tuple[str, ...]
    statistic: StatisticKind
    column: str
    is_gap: bool
    bin: tuple[float, float] | None
    value: float | None
    low: float | None
    high: float | None
    is_small: bool
    is_impossible: bool

    @property
    def subject(self) -> "Subject":
        return Subject(self.statistic, self.column, self.is_gap)

    def blanked(self) -> "Result":
        """Its flag follows from noisy figures, so this gives nothing away."""
        nothing = dict.fromkeys(("value", "low", "high"))
        return self.model_copy(update=nothing) if self.is_small else self


class Subject(NamedTuple):
    """What one table of a release is of."""

    statistic: StatisticKind
    column: str
    is_gap: bool

    @property
    def name(self) -> str:
        return f"{self.statistic} gap" if self.is_gap else self.statistic.value

    @property
    def unit(self) -> str:
        return "%" if self.is_gap or self.statistic == StatisticKind.SHARE else ""


class Release(Stored):
    plan: Plan
    # By column, those that were found privately.
    found_bounds: dict[str, Bounds]
    results: tuple[Result, ...]

    @property
    def plan_as_used(self) -> Plan:
        return self.plan.with_bounds(self.found_bounds)

    def tables(self, *, blanks_small: bool = False) -> dict[Subject, list[Result]]:
        results = map(Result.blanked, self.results) if blanks_small else self.results
        return {key: list(each) for key, each in groupby(results, lambda each: each.subject)}


@dataclass(frozen=True)
class Released:
    """A release with the entry that paid for it. Only such a one may be shown."""

    release: Release
    budget: Budget
    entry: Entry
    # That of the record up to these figures. None where it does not verify.
    seal: Seal | None = None
    # Whether a request has got it again, at no cost.
    is_repeat: bool = field(default=False, compare=False)
