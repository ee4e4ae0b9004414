"""One subject's figures laid out for a reader: the last grouping across, and the rest down."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from epsilon_desk.release.explanation import labels_of
from epsilon_desk.release.figures import Result
from epsilon_desk.release.plan import Plan

# With more than this, a grouping goes down the page too.
MOST_ACROSS = 40


class Row(NamedTuple):
    labels: tuple[str, ...]
    results: list[Result]


@dataclass(frozen=True)
class Pivot:
    """With nothing `across`, each row has one result."""

    down: tuple[str, ...]
    across: tuple[str, ...]
    rows: list[Row]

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
            return cls(headings, (), [Row(labels_of(each), [each]) for each in results])
        rows = (list(results[start : start + width]) for start in range(0, len(results), width))
        across = tuple(labels_of(each)[-1] for each in results[:width])
        return cls(headings[:-1], across, [Row(labels_of(each[0])[:-1], each) for each in rows])


def _outer(result: Result) -> tuple[str, ...]:
    return result.groups if result.bin else result.groups[:-1]
