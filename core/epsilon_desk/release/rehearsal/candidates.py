"""Other settings that are worth trying. Each kind comes mildest first."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from epsilon_desk.foundation.lists import joined_list, split_numbers
from epsilon_desk.foundation.wording import counted, listed, number, quoted
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.periods import MONTHS_IN, label_of
from epsilon_desk.release.plan import OTHERS, Bounds, Grouping, Plan
from epsilon_desk.release.statistics.queries import Values
from epsilon_desk.release.statistics.statistic import in_units

_CAPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)
# The share of the values that is cut at each end.
_TAILS = (0, 0.001, 0.01, 0.025)
_GROUPS_NAMED = 3


class Candidate(NamedTuple):
    """`changes` are to the draft, by path."""

    label: str
    changes: Mapping[str, object]

    @property
    def is_about_bounds(self) -> bool:
        return any(path.startswith("measures.") for path in self.changes)


def kinds_of_candidate(draft: Draft, plan: Plan, rows: PlacedRows) -> list[list[Candidate]]:
    kinds = [
        _caps(plan, rows),
        *(_bounds(draft, plan, rows, at) for at in range(len(plan.measures))),
    ]
    places = (at for at, each in enumerate(draft.groupings) if each.column)
    for axis, place in enumerate(places):
        grouping, own = plan.groupings[axis], rows.listed[axis][rows.are_used]
        sizes = np.bincount(own + 1, minlength=len(grouping.listed) + 1)[1:].astype(float)
        coarser = {"groups": _merged_groups, "bands": _merged_bands}.get(grouping.kind, _periods)
        kinds.append(_regrouped(plan, axis, place, coarser(grouping, sizes, plan.gap)))
    return list(filter(None, map(list, kinds)))


def _caps(plan: Plan, rows: PlacedRows) -> Iterator[Candidate]:
    if not plan.person:
        return
    most_rows = np.bincount(rows.people[rows.are_used]).max(initial=1)
    for cap in _CAPS[: np.searchsorted(_CAPS, most_rows) + 1]:
        if cap != plan.cap:
            yield Candidate(f"Set the cap to {counted(cap, 'row')}", {"cap": cap})


def _bounds(draft: Draft, plan: Plan, rows: PlacedRows, index: int) -> Iterator[Candidate]:
    own, measure = draft.measures[index], plan.measures[index]
    # Bins that divide the bounds would move with them, and make it another table.
    if not own.needs_bounds or (own.needs_bins and len(split_numbers(own.bins)) < 2):
        return
    values = rows.values[measure.column][rows.are_used]
    if not len(values := values[~np.isnan(values)]):
        return
    found = (_rounded_outward(*np.quantile(values, [tail, 1 - tail])) for tail in _TAILS)
    for low, high in dict.fromkeys(each for each in found if each != measure.bounds):
        changes = {"low": low, "high": high, "bounds_from": "declared"}
        yield Candidate(
            f"Bound {quoted(measure.column, 30)} by {number(low)} and {number(high)}",
            {f"measures.{index}.{name}": each for name, each in changes.items()},
        )


def _rounded_outward(low: float, high: float) -> Bounds:
    """To between a fiftieth and a fifth of the range, so that neither is someone's own value."""
    power = np.floor(math.log10((high - low or abs(high) or 1) / 5))
    steps = math.floor(low / 10**power), math.ceil(high / 10**power)
    first, last = in_units(np.array([steps[0], max(steps[1], steps[0] + 1)], float), power)
    return float(first), float(last)


class _Coarser(NamedTuple):
    label: str
    changes: Mapping[str, object]
    # Those that no longer stand for the same rows.
    lost_labels: tuple[str, ...]


def _regrouped(plan: Plan, axis: int, place: int, found: Iterator[_Coarser]) -> Iterator[Candidate]:
    """A cell that was impossible may not be so once it is merged with another."""
    for label, changes, lost in found:
        kept = (each for each in plan.impossible if each[axis] not in lost)
        impossible = "\n".join(" | ".join(name or "*" for name in cell) for cell in kept)
        own = {f"groupings.{place}.{name}": each for name, each in changes.items()}
        yield Candidate(label, own | {"impossible": impossible})


def _merged_groups(grouping: Grouping, sizes: Values, reference: str) -> Iterator[_Coarser]:
    rising = [grouping.listed[at] for at in np.argsort(sizes, kind="stable")]
    small = [each for each in rising if each != reference][: len(rising) // 2 + 1]
    count = 1 if grouping.has_others else 2
    while count <= min(len(small), len(rising) - 1):
        merged, count = small[:count], math.ceil(1.5 * count)
        names = listed([quoted(each, 24) for each in merged])
        if len(merged) > _GROUPS_NAMED:
            names = f"the {len(merged):,} smallest groups of {quoted(grouping.column, 24)}"
        kept = joined_list(each for each in grouping.listed if each not in set(merged))
        changes = {"groups": kept, "has_others": True}
        yield _Coarser(f"Merge {names} into “{OTHERS}”", changes, (*merged, OTHERS))


def _merged_bands(grouping: Grouping, sizes: Values, _: str) -> Iterator[_Coarser]:
    if len(sizes) < 3:
        return
    smallest = int(sizes.argmin())
    pairs = (at for at in (smallest - 1, smallest) if 0 <= at < len(sizes) - 1)
    first = min(pairs, key=lambda at: sizes[at] + sizes[at + 1])
    merged = grouping.listed[first : first + 2]
    starts = "; ".join(map(number, np.delete(grouping.edges, first + 1).tolist()))
    yield _Coarser(f"Merge {listed([*map(quoted, merged)])}", {"bands": starts}, merged)


def _periods(grouping: Grouping, _: Values, __: str) -> Iterator[_Coarser]:
    """Only where whole ones cover just the same time."""
    start, end = int(grouping.edges[0]), int(grouping.edges[-1])
    for kind, months in MONTHS_IN.items():
        is_longer = months > MONTHS_IN[grouping.kind] and end - start > months
        if is_longer and not (start % months or end % months):
            first, last = label_of(start, kind), label_of(end - 1, kind)
            changes = {"kind": kind, "first": first, "last": last}
            yield _Coarser(f"Use {kind} instead of {grouping.kind}", changes, grouping.listed)
