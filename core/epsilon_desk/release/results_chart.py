"""The chart that fits a released table: lines over time, a heat map, or bars with intervals."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from epsilon_desk.foundation.plot import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    RED,
    Axis,
    Plot,
    on_calendar,
)
from epsilon_desk.foundation.wording import quoted, sentence_case
from epsilon_desk.release import wording
from epsilon_desk.release.explanation import interval_of, labels_of, name_of, value_of
from epsilon_desk.release.figures import Result
from epsilon_desk.release.plan import Plan

_ROW_PIXELS, _AXIS_PIXELS, _TILE_PIXELS = 46, 60, 44
_MOST_BARS, _FEW_BARS, _MOST_TILES = 60, 12, 30
# Of the heat map's headings, on a phone.
_LETTERS_ACROSS = 46
_PERIODS = {"months": "%b %Y", "quarters": "%Y-Q%q", "years": "%Y"}
_COLORS = (BLUE, ORANGE, PURPLE, GREEN, RED, AMBER)


class Drawn(NamedTuple):
    """`note` says what it leaves to the table."""

    plot: Plot
    note: str = ""


def results_chart(plan: Plan, results: Sequence[Result]) -> Drawn | None:
    """Of one subject. A grouping of which `results` has one label is taken as given."""
    columns = zip(*map(labels_of, results), strict=True)
    varying = [at for at, labels in enumerate(columns) if len(set(labels)) > 1]
    cells = [each for each in results if all((*each.groups, "bin")[at] for at in varying)]
    drawn = [each for each in cells if each.value is not None and not each.is_impossible]
    if not drawn:
        return None
    varying = [at for at in varying if len({labels_of(each)[at] for each in drawn}) > 1]
    times = [at for at, each in enumerate(plan.groupings) if each.is_of_dates and at in varying]
    # With those that have no figure here, so that each keeps its colour.
    series = list(dict.fromkeys(_without(each, times[:1]) for each in cells))
    if times and len(series) <= len(_COLORS):
        return _lines(plan, drawn, times[0], varying, dict(zip(series, _COLORS, strict=False)))
    if len(varying) == 2 and len(drawn) > _FEW_BARS:
        return _heat_map(drawn, *varying)
    rest = f"The chart stops at {_MOST_BARS} figures." if len(drawn) > _MOST_BARS else ""
    return Drawn(_bars(drawn[:_MOST_BARS]), rest)


def _bars(results: Sequence[Result]) -> Plot:
    subject, span = results[0].subject, _span(results)
    plot = Plot(
        Axis(f"{sentence_case(subject.name)}{subject.unit and ' in %'}, with 95% intervals"),
        span,
        Axis(),
        (-len(results), 0),
        "Each figure is a dot on a line that spans its 95% interval. The table has the numbers.",
        height=_AXIS_PIXELS + _ROW_PIXELS * len(results),
    )
    for index, each in enumerate(results):
        y, tip, color = -index - 0.68, _tip(each), ORANGE if each.is_small else BLUE
        value, low, high = _within(each, span)
        plot.area(span, (y - 0.17, y + 0.17), GREY, opacity=0.07, tip=tip)
        if _starts_at_zero(each):
            plot.area((0, value), (y - 0.17, y + 0.17), color, opacity=0.35, tip=tip)
        plot.line([(low, y), (high, y)], color, width=2, dashed=each.is_small)
        for end in (low, high):
            plot.line([(end, y - 0.15), (end, y + 0.15)], color, width=2)
        plot.dot((value, y), color, tip, size=50)
        flag = f" ({wording.SMALL_GROUP})" if each.is_small else ""
        text = f"{_short(name_of(each))}: {value_of(each)}{flag}"
        plot.label((span[0], y + 0.38), text, strong=not flag)
    return plot


def _lines(
    plan: Plan,
    results: Sequence[Result],
    time: int,
    varying: Sequence[int],
    colors: Mapping[tuple[str, ...], str],
) -> Drawn:
    periods = plan.groupings[time]
    starts = tuple(date(int(each) // 12, int(each) % 12 + 1, 1) for each in periods.edges)
    x_of = dict(zip(periods.listed, map(on_calendar, starts), strict=False))
    lines: dict[str, list[Result]] = {}
    for each in results:
        if each.groups[time] in x_of:
            name = ", ".join(labels_of(each)[at] for at in varying if at != time)
            lines.setdefault(name, []).append(each)
    span, first, last = _span(results), min(x_of.values()), max(x_of.values())
    pad = (last - first) / 40 or 1
    plot = Plot(
        Axis(is_calendar=True, days=starts[:-1], day_format=_PERIODS[periods.kind]),
        (first - pad, last + pad),
        Axis(wording.title(plan, results[0].subject).partition(" by ")[0][:50]),
        span,
        "Each line follows a figure over time, with its 95% intervals. The table has the numbers.",
        height=340,
    )
    for name, line in lines.items():
        color = colors[_without(line[0], [time])]
        points = [(x_of[each.groups[time]], *_within(each, span)) for each in line]
        plot.line([(x, value) for x, value, _, _ in points], color, width=2.2)
        for each, (x, value, low, high) in zip(line, points, strict=True):
            plot.line([(x, low), (x, high)], f"{color}70", width=2, dashed=each.is_small)
            plot.dot((x, value), GREY if each.is_small else color, _tip(each), size=45)
        if name:
            plot.label((points[-1][0], points[-1][1]), _short(name), "right", dy=-13, strong=True)
    return Drawn(
        plot, "Grey dots are small groups." if any(each.is_small for each in results) else ""
    )


def _heat_map(results: Sequence[Result], down: int, across: int) -> Drawn:
    all_rows, all_columns = (
        list(dict.fromkeys(labels_of(each)[at] for each in results)) for at in (down, across)
    )
    rows, columns = all_rows[:_MOST_TILES], all_columns[:_MOST_TILES]
    shown = [
        each
        for each in results
        if labels_of(each)[down] in rows and labels_of(each)[across] in columns
    ]
    sound = [each for each in shown if not each.is_small] or shown
    least, most = (pick(sound, key=lambda each: each.value or 0) for pick in (min, max))
    low, high = least.value or 0, most.value or 0
    described = (
        "Each tile is a cell of the table, and is a stronger blue where its figure is higher."
    )
    height = _TILE_PIXELS * (len(rows) + 1)
    plot = Plot(
        Axis(), (0, len(columns)), Axis(), (-len(rows) - 0.4, 0.6), described, height=height
    )
    if len(columns) * (max(map(len, columns)) + 1) <= _LETTERS_ACROSS:
        for x, name in enumerate(columns):
            plot.label((x + 0.5, 0.3), name, "center", strong=True)
    else:
        plot.label((0, 0.3), f"{_short(columns[0], 20)} →", strong=True)
        plot.label((len(columns), 0.3), _short(columns[-1], 20), "right", strong=True)
    for y, name in enumerate(rows):
        plot.label((0, -y - 0.24), _short(name))
    for each in shown:
        x, y = columns.index(labels_of(each)[across]), -rows.index(labels_of(each)[down])
        depth = min(max(((each.value or 0) - low) / ((high - low) or 1), 0), 1)
        color, opacity = (GREY, 0.16) if each.is_small else (BLUE, 0.18 + 0.82 * depth)
        plot.area(
            (x + 0.02, x + 0.98), (y - 0.98, y - 0.45), color, opacity=opacity, tip=_tip(each)
        )
    note = f"The blue deepens from {value_of(least)} to {value_of(most)}. Grey is a small group."
    is_cut = (rows, columns) != (all_rows, all_columns)
    return Drawn(plot, f"{note} The chart stops at {_MOST_TILES} each way." if is_cut else note)


def _span(results: Sequence[Result]) -> tuple[float, float]:
    """A small group's gap can have a vast interval, which would squeeze all the rest."""
    sound = [each for each in results if not (each.is_gap and each.is_small)] or results
    ends = [end for each in sound for end in (each.value, each.low, each.high) if end is not None]
    ends += [0] if _starts_at_zero(results[0]) else []
    pad = (max(ends) - min(ends)) / 25 or 1
    return min(ends) - (pad if min(ends) else 0.0), max(ends) + pad


def _within(result: Result, span: tuple[float, float]) -> list[float]:
    left, right = span
    ends = zip((result.value, result.low, result.high), (left, left, right), strict=True)
    return [min(max(edge if end is None else end, left), right) for end, edge in ends]


def _starts_at_zero(result: Result) -> bool:
    return result.statistic.definition.is_additive or bool(result.subject.unit)


def _without(result: Result, places: Sequence[int]) -> tuple[str, ...]:
    return tuple(label for at, label in enumerate(labels_of(result)) if at not in places)


def _tip(result: Result) -> str:
    return f"{_short(name_of(result), 80)}: {value_of(result)} ({interval_of(result)})"


def _short(name: str, longest: int = 40) -> str:
    return quoted(name, longest)[1:-1]
