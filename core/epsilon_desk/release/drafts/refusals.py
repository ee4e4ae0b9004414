"""What makes a plan impossible as a whole. Each refusal names its cause, before any charge."""

from collections import Counter
from collections.abc import Sequence

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import counted, listed, plain_key, quoted
from epsilon_desk.release.drafts.grouping import MOST_CELLS
from epsilon_desk.release.plan import Grouping, Measure, Plan
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.table import CellLayout
from epsilon_desk.tables.naming import column_key

MOST_GROUPINGS, MOST_MEASURES = 3, 8
# Over all statistics, bins and totals.
MOST_FIGURES = 200_000
# Each takes OpenDP a few milliseconds.
MOST_MEDIANS = 5000
_ANY = ("", "*")


def check_columns(measures: Sequence[Measure], by: Sequence[str], person: str) -> None:
    if len(by) > MOST_GROUPINGS:
        raise InputError(f"{len(by)} columns are grouped by; the limit is {MOST_GROUPINGS}.")
    if not 0 < len(measures) <= MOST_MEASURES:
        raise InputError(f"A release is about 1 to {MOST_MEASURES} columns, not {len(measures)}.")
    if person and column_key(person) in map(column_key, by):
        raise InputError("Each group would be one person. Group by another column.")
    of_rows = [
        kind for each in measures for kind in each.statistics if not kind.definition.needs_column
    ]
    for names, problem in (
        (map(column_key, by), "{} is grouped by twice."),
        (
            (each.column for each in measures if each.column),
            "{} is measured twice. List its figures together.",
        ),
        (of_rows, "The figure {} is of rows, so ask for it only once."),
    ):
        if repeated := [name for name, times in Counter(names).items() if times > 1]:
            raise InputError(problem.format(quoted(repeated[0])))


def check_table(plan: Plan) -> None:
    table = CellLayout(plan)
    if table.size > MOST_CELLS:
        sizes = " × ".join(f"{each:,}" for each in table.shape)
        product = f" ({sizes})" if len(table.shape) > 1 else ""
        raise InputError(
            f"The table has {table.size:,} cells{product}; the limit is {MOST_CELLS:,}."
        )
    if not table.is_possible.any():
        raise InputError("Every cell is declared impossible.")
    statistics, each_table = plan.statistics, table.cells_in.size
    if needy := [each.name for each in statistics if each.needs_groups and not plan.groupings]:
        raise InputError(f"A {needy[0]} needs groups. Choose a column to group by.")
    if (figures := each_table * sum(len(each.bins) for each in statistics)) > MOST_FIGURES:
        raise InputError(f"That makes {figures:,} figures; the limit is {MOST_FIGURES:,}.")
    medians = each_table * sum(each.name == StatisticKind.MEDIAN for each in statistics)
    if medians > MOST_MEDIANS:
        raise InputError(f"That makes {medians:,} medians; the limit is {MOST_MEDIANS:,}.")


def reference_group(typed: str, groupings: Sequence[Grouping], measures: Sequence[Measure]) -> str:
    if not typed:
        return ""
    compared = [
        each for each in measures if any(kind.definition.has_gaps for kind in each.statistics)
    ]
    if not groupings or not compared:
        raise InputError("A gap needs a mean or a median, and a column to group by.")
    last = groupings[-1]
    if not (label := _label(typed, last)):
        raise InputError(
            f"A gap against {quoted(typed)} needs that group in {quoted(last.column)}, the last "
            f"column that is grouped by. It has {_some_of(last)}."
        )
    if len(last.labels) < 2:
        raise InputError(f"A gap against {quoted(label)} needs a second group to compare.")
    if signed := [each.column for each in compared if each.bounds and each.bounds[0] < 0]:
        raise InputError(f"A gap in per cent needs {quoted(signed[0])} to have no bound below 0.")
    return label


def impossible_cells(typed: str, groupings: Sequence[Grouping]) -> tuple[tuple[str, ...], ...]:
    lines = filter(str.strip, typed.splitlines())
    return tuple(_cell(line.replace("\t", "|"), groupings) for line in lines)


def _cell(line: str, groupings: Sequence[Grouping]) -> tuple[str, ...]:
    """A label that several groupings have must stand in its own place."""
    names, cell = [each.strip() for each in line.split("|")], [""] * len(groupings)
    for place, name in enumerate(names):
        if name in _ANY:
            continue
        having = [at for at, each in enumerate(groupings) if _label(name, each)]
        if len(names) == len(groupings) and place in having:
            having = [place]
        problem = f"The impossible cell {quoted(line)} names {quoted(name)}, which"
        if not having:
            known = "; ".join(map(_some_of, groupings))
            raise InputError(f"{problem} is not one of the table's groups: {known}.")
        if len(having) > 1 or cell[having[0]]:
            columns = " | ".join(each.column for each in groupings)
            raise InputError(
                f"{problem} has no clear place. Write it as {columns}, with * for any."
            )
        cell[having[0]] = _label(name, groupings[having[0]])
    return tuple(cell)


def _label(typed: str, grouping: Grouping) -> str:
    key = plain_key(typed)
    return next((each for each in grouping.labels if plain_key(each) == key), "")


def _some_of(grouping: Grouping) -> str:
    named, others = [quoted(each, 30) for each in grouping.labels[:5]], grouping.labels[5:]
    return listed([*named, *([counted(len(others), "other")] if others else [])])
