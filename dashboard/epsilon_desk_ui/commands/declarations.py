"""From the options of a release, in the order in which they were given, to its draft."""

from argparse import Namespace
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from epsilon_desk.foundation import strict_json
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.lists import on_one_line
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.release.drafts import files
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.drafts.grouping import GroupingDraft
from epsilon_desk.release.drafts.measure import MeasureDraft
from epsilon_desk.release.periods import MONTHS_IN
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.tables.naming import column_key
from epsilon_desk_ui.commands.flags import flag

Declared = Sequence[tuple[str, Any]]

# These may differ from a saved plan's, since they are about this file or this occasion.
OVERRIDES = ("epsilon", "decimal", "dates", "percent", "similar_groups", "similar_people")
_BOUNDS = {"bounds": "declared", "private_bounds": "private", "bounds_from_data": "data"}
_CELLS = ("groups", "bands", *MONTHS_IN, "groups_from_data")
_OF_A_COLUMN = [kind for kind in StatisticKind if kind.definition.needs_column]
# Each option that would be ignored without one of the others.
_NEEDS: dict[str, Sequence[str]] = {
    **dict.fromkeys((*_CELLS, "everyone_else", "with_totals", "gap", "impossible"), ("by",)),
    "cap": ("person",),
    "bins": [kind for kind in StatisticKind if kind.definition.has_bins],
    "bounds_share": ("private_bounds",),
    "interval_share": (StatisticKind.MEDIAN,),
    "private_bounds": _OF_A_COLUMN,
}


def draft_from(options: Namespace) -> Draft:
    overrides = {name: each for name in OVERRIDES if (each := getattr(options, name)) is not None}
    if options.plan:
        if extra := [name for name, _ in options.declared if name not in MONTHS_IN]:
            raise InputError(f"--plan holds the declarations, so leave out {flag(extra[0])}.")
        return _with_periods(saved_plan(options.plan, overrides), options.declared)
    if options.epsilon is None:
        raise InputError("Give --epsilon, or a saved --plan.")
    declared, given = options.declared, dict(options.declared)
    for name, others in _NEEDS.items():
        if name in given and not given.keys() & set(others):
            raise InputError(f"{flag(name)} needs {flag(others[0])}.")
    if "delta" in given and given.get("noise") != NoiseKind.GAUSSIAN:
        raise InputError("--delta needs --noise gaussian. Laplace noise has no δ.")
    return Draft.from_typed(
        {name: given[name] for name in Draft.fields() if name in given}
        | overrides
        | {
            "measures": _measures(declared),
            "groupings": _groupings(declared) or [GroupingDraft()],
            "with_totals": "with_totals" in given,
            "impossible": "\n".join(cell for name, cell in declared if name == "impossible"),
        }
    )


def saved_plan(path: Path, overrides: Mapping[str, object]) -> Draft:
    typed = Draft.from_typed(overrides).model_dump(include=set(overrides))
    try:
        with path.open("rb") as file:
            return files.from_file(file.read(strict_json.MOST_BYTES + 1)).edited(typed)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _with_periods(draft: Draft, declared: Declared) -> Draft:
    """Next month's file needs next month."""
    for kind, (first, last) in declared:
        dated = [at for at, each in enumerate(draft.groupings) if each.kind in MONTHS_IN]
        if len(dated) != 1:
            raise InputError(f"{flag(kind)} needs a plan that is grouped by exactly one date.")
        periods = {"kind": kind, "first": first, "last": last}
        draft = draft.edited(
            {f"groupings.{dated[0]}.{name}": each for name, each in periods.items()}
        )
    return draft


def _measures(declared: Declared) -> list[MeasureDraft]:
    own = _by_column(declared, _OF_A_COLUMN, (*_BOUNDS, "bins"))
    measures = [_measure(column, options) for column, options in own.items()]
    of_rows = [
        kind for kind in StatisticKind if kind in dict(declared) and kind not in _OF_A_COLUMN
    ]
    if not (measures or of_rows):
        offered = [flag(kind) for kind in sorted(StatisticKind, key=_OF_A_COLUMN.__contains__)]
        raise InputError(f"Say what to release: {listed(offered, 'or')}.")
    measures = measures or [MeasureDraft(statistics=())]
    # A count comes free with a mean or a sum.
    host = max(measures, key=lambda each: bool({"mean", "sum"} & set(each.statistics)))
    with_rows = host.edited({"statistics": [*host.statistics, *of_rows]})
    return [with_rows if each is host else each for each in measures]


def _measure(column: str, options: dict[str, Any]) -> MeasureDraft:
    statistics = [kind for kind in _OF_A_COLUMN if kind in options]
    source = _only_one(options, _BOUNDS, column)
    if not source and (needy := [each for each in statistics if each.definition.needs_bounds]):
        raise InputError(
            f"{flag(needy[0])} needs --bounds or --private-bounds for {quoted(column)}. With "
            "several columns, put each one's straight after it."
        )
    low, high = options.get("bounds", ("", ""))
    values = {"column": column, "statistics": statistics, "low": low, "high": high}
    bins = {"bins": options["bins"]} if "bins" in options else {}
    return MeasureDraft.from_typed(values | bins | {"bounds_from": _BOUNDS[source or "bounds"]})


def _groupings(declared: Declared) -> list[GroupingDraft]:
    named = [column_key(column) for name, column in declared if name == "by"]
    if repeated := [each for each in named if named.count(each) > 1]:
        raise InputError(f"{quoted(repeated[0])} is grouped by twice.")
    own = _by_column(declared, ["by"], (*_CELLS, "everyone_else"))
    return [_grouping(column, options) for column, options in own.items()]


def _grouping(column: str, options: dict[str, Any]) -> GroupingDraft:
    if not (kind := _only_one(options, _CELLS, column)):
        offered = listed(list(map(flag, _CELLS[:-1])), "or")
        raise InputError(f"--by needs {offered} straight after {quoted(column)}.")
    values = {"column": column, "has_others": "everyone_else" in options}
    if kind == "groups_from_data":
        return GroupingDraft.checked(values | {"is_from_data": True})
    if kind in MONTHS_IN:
        first, last = options[kind]
        return GroupingDraft.checked(values | {"kind": kind, "first": first, "last": last})
    return GroupingDraft.checked(values | {"kind": kind, kind: on_one_line(options[kind])})


def _by_column(
    declared: Declared, naming: Collection[str], following: Collection[str]
) -> dict[str, dict[str, Any]]:
    """Each option that is `following` goes with the last column named, or with the only one."""
    names = list(dict.fromkeys(column_key(words) for name, words in declared if name in naming))
    own: dict[str, dict[str, Any]] = {name: {} for name in names}
    latest = names[0] if len(names) == 1 else None
    for name, words in declared:
        if name in naming:
            own[latest := column_key(words)][name] = True
        elif name in following and names:
            if latest is None or (name in own[latest] and len(names) > 1):
                raise InputError(
                    f"With several columns, put each {flag(name)} straight after its own."
                )
            own[latest][name] = words
    return own


def _only_one(options: dict[str, Any], among: Collection[str], column: str) -> str:
    given = [name for name in among if name in options]
    if len(given) > 1:
        raise InputError(f"{quoted(column)} has both {flag(given[0])} and {flag(given[1])}.")
    return given[0] if given else ""
