"""One subject's figures laid out for a reader: the last grouping across, and the rest down."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

from epsilon_desk.foundation.wording import number
from epsilon_desk.release.explanation import labels_of, value_of
from epsilon_desk.release.figures import Result
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics import StatisticKind

# With more than this, a grouping goes down the page too.
MOST_ACROSS = 40


class PivotRow(NamedTuple):
    labels: tuple[str, ...]
    results: list[Result]


@dataclass(frozen=True)
class Pivot:
    """With nothing `across`, each row has one result."""

    down: tuple[str, ...]
    across: tuple[str, ...]
    rows: list[PivotRow]

    @classmethod
    def of(cls, plan: Plan, results: Sequence[Result]) -> "Pivot":
        """`results` are in a release's own order."""
        first = results[0]
        headings = (
            *(each.column for each in plan.groupings),
            *([first.column] if first.bin else []),
        )
        outer = _outer(first)
        width = next((at for at, each in enumerate(results) if _outer(each) != outer), len(results))
        if len(headings) < 2 or not 1 < width <= MOST_ACROSS:
            return cls(headings, (), [PivotRow(labels_of(each), [each]) for each in results])
        rows = (list(results[start : start + width]) for start in range(0, len(results), width))
        across = tuple(labels_of(each)[-1] for each in results[:width])
        return cls(
            headings[:-1], across, [PivotRow(labels_of(each[0])[:-1], each) for each in rows]
        )

    @cached_property
    def decimals(self) -> int:
        """The same for every figure. A mean has as many as a usual interval gives meaning to."""
        results = [each for row in self.rows for each in row.results]
        if results[0].subject.unit:
            return 2
        sound = [each for each in results if not each.is_small] or results
        stored = max(len(number(each.value or 0).partition(".")[2]) for each in sound)
        width = median((each.high or 0) - (each.low or 0) for each in sound)
        if results[0].statistic != StatisticKind.MEAN or not width:
            return stored
        return min(stored, max(0, 1 - math.floor(math.log10(width))))

    def written(self, result: Result) -> str:
        if result.is_impossible or result.value is None:
            return value_of(result)
        return f"{result.value:,.{self.decimals}f}{result.subject.unit}"


def _outer(result: Result) -> tuple[str, ...]:
    return result.groups if result.bin else result.groups[:-1]
