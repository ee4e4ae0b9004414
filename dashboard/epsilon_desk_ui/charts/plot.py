"""A chart as four small tables (areas, lines, dots, labels) under one Vega-Lite specification.

Building a specification takes longer than all the rest of a rerun, and a changed one makes the
browser rebuild the chart. So it depends on the axes alone, and everything that a slider can move
is data. The description counts as specification, so it quotes no number; the page's text does.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from typing import Any, Literal

import altair as alt
import pyarrow as pa

from epsilon_desk.foundation.figures import Real

# Mid-tones that read on both themes and differ for colour-blind readers. Text takes the theme's.
INK = "currentColor"
BLUE, ORANGE, PURPLE, GREEN, GREY = "#1e8fb8", "#d9822b", "#a070d0", "#2e9e6b", "#87929d"
AMBER, RED = "#e0a526", "#d6564e"

_AXIS_STYLE: dict[str, Any] = {
    "labelOverlap": True,
    "labelSeparation": 6,
    "labelFlush": True,
    "grid": False,
    "domain": True,
    "ticks": True,
    "aria": False,
    "titlePadding": 8,
    "labelPadding": 4,
}
DAY = 86_400_000  # The browser counts time in milliseconds.

Point = tuple[Real, Real]
Align = Literal["left", "center", "right"]

_COLUMNS = {
    "areas": ("x", "x2", "y", "y2", "color", "opacity", "tip"),
    "lines": ("x", "y", "line", "order", "color", "width", "gap"),
    "dots": ("x", "y", "color", "size", "opacity", "tip", "is_person"),
    "labels": ("x", "y", "text", "align", "dx", "dy", "weight", "opacity"),
}
_PERSON = (
    "M0,-1A0.38,0.38 0 1 1 0,-0.24A0.38,0.38 0 1 1 0,-1Z"
    "M-0.7,1V0.5Q-0.7,-0.1 0,-0.1Q0.7,-0.1 0.7,0.5V1Z"
)
_TICK_LABEL = (
    "datum.value >= 1e12 || (datum.value > 0 && datum.value < 1e-4) ? format(datum.value, '~e') : "
    "datum.value >= 1e9 ? format(datum.value / 1e9, ',') + ' bn' : "
    "datum.value >= 1e6 ? format(datum.value / 1e6, ',') + ' million' : format(datum.value, ',')"
)
_DATE_LABEL = "utcFormat(datum.value, utcdate(datum.value) == 1 ? '%b %Y' : '%-d %b')"


@dataclass(frozen=True)
class Axis:
    """Hidden if it has no title; logarithmic if it has `log_ticks`, its ticks in each decade."""

    title: str = ""
    log_ticks: tuple[int, ...] = ()
    # Its values come from `on_calendar`.
    is_calendar: bool = False


def on_calendar(day: date) -> int:
    return (day - date(1970, 1, 1)).days * DAY


class Plot:
    """Draw in data coordinates. The axes span exactly the given ranges."""

    def __init__(
        self,
        x: Axis,
        x_range: Point,
        y: Axis,
        y_range: Point,
        description: str,
        height: int = 372,
    ) -> None:
        self.description, self.height = description, height
        self._axes, self.x_range, self.y_range = (x, y), x_range, y_range
        self.rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _COLUMNS}
        self.area(x_range, y_range, GREY, opacity=0)

    def area(
        self, xs: Point, ys: Point, color: str, *, opacity: float = 0.11, tip: str = ""
    ) -> None:
        self.rows["areas"].append((*map(float, (*xs, *ys)), color, float(opacity), tip))

    def line(
        self, points: Iterable[Point], color: str, *, width: float = 1.5, dashed: bool = False
    ) -> None:
        line = float(len(self.rows["lines"]))
        self.rows["lines"] += [
            (float(x), float(y), line, float(order), color, float(width), 4.0 if dashed else 0.0)
            for order, (x, y) in enumerate(points)
        ]

    def dot(self, point: Point, color: str, tip: str, *, size: float = 55) -> None:
        self.rows["dots"].append((*map(float, point), color, float(size), 1.0, tip, False))

    def person(self, point: Point, color: str, tip: str, *, opacity: float = 1) -> None:
        """A figure for an icon array. It shrinks with the chart, so that 22 fit in a row."""
        self.rows["dots"].append((*map(float, point), color, 0.0, float(opacity), tip, True))

    def tip(self, point: Point, tip: str) -> None:
        """An unseen target that gives a line a tooltip."""
        self.rows["dots"].append((*map(float, point), GREY, 500.0, 0.0, tip, False))

    def label(
        self,
        point: Point,
        text: str,
        align: Align = "left",
        *,
        dy: float = 0,
        strong: bool = False,
    ) -> None:
        dx = {"left": 7.0, "center": 0.0, "right": -7.0}[align]
        style = ("bold", 1.0) if strong else ("normal", 0.8)
        self.rows["labels"].append((*map(float, point), text, align, dx, float(dy), *style))

    def inward(self, x: Real) -> Align:
        """The alignment that makes a label at `x` run toward the middle of the chart."""
        left, right = self.x_range
        middle = math.sqrt(left * right) if self._axes[0].log_ticks else (left + right) / 2
        return "right" if x > middle else "left"

    def spec(self) -> dict[str, Any]:
        datasets = {name: _table(_COLUMNS[name], rows) for name, rows in self.rows.items()}
        return {**_specification(*self._axes), "datasets": datasets}

    def plain_spec(self) -> dict[str, Any]:
        """As `spec`, with its tables as plain JSON."""
        datasets = {
            name: [dict(zip(_COLUMNS[name], row, strict=True)) for row in rows]
            for name, rows in self.rows.items()
        }
        return {**_specification(*self._axes), "datasets": datasets}


def apart(heights: Sequence[float], gap: float, line_at: float) -> list[float]:
    """Heights for labels, moved down to stay `gap` apart and clear of a horizontal line."""
    placed, ceiling = list(heights), math.inf
    for index in sorted(range(len(heights)), key=lambda index: -heights[index]):
        ceiling = min(heights[index], ceiling - gap)
        if abs(ceiling - line_at) < gap / 2:
            ceiling = line_at - gap / 2
        placed[index] = ceiling
    return placed


def _table(columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> pa.Table:
    # Arrow is what reaches the browser; going through pandas would cost ten times as much.
    return pa.table({name: [row[index] for row in rows] for index, name in enumerate(columns)})


@lru_cache(maxsize=64)
def _specification(x_axis: Axis, y_axis: Axis) -> dict[str, Any]:
    x = alt.X(
        field="x", type="temporal" if x_axis.is_calendar else "quantitative", **_position(x_axis)
    )
    y = alt.Y(field="y", type="quantitative", **_position(y_axis))
    return {
        **_layers(),
        "encoding": {"x": x.to_dict(validate=False), "y": y.to_dict(validate=False)},
    }


@cache
def _layers() -> dict[str, Any]:
    def layer(name: str) -> alt.Chart:
        return alt.Chart(alt.NamedData(name))

    def own(*properties: str) -> dict[str, Any]:
        return {"aria": False} | {name: alt.ExprRef(f"datum.{name}") for name in properties}

    color = alt.Color("color:N", scale=None)
    chart = alt.layer(
        layer("areas")
        .mark_rect(**own("opacity"), tooltip=alt.ExprRef("datum.tip"))
        .encode(x2="x2:Q", y2="y2:Q", color=color),
        layer("lines")
        .mark_line(
            aria=False,
            strokeWidth=alt.ExprRef("datum.width"),
            strokeDash=alt.ExprRef("[4, datum.gap]"),
            strokeJoin="round",
        )
        .encode(color=color, detail="line:N", order="order:Q"),
        layer("labels")
        .mark_text(
            **own("align", "dx", "dy", "opacity"),
            fontWeight=alt.ExprRef("datum.weight"),
            fontSize=12.5,
            color=INK,
            limit=290,
        )
        .encode(text="text:N"),
        layer("dots")
        .mark_point(
            **own("opacity"),
            filled=True,
            shape=alt.ExprRef(f"datum.is_person ? '{_PERSON}' : 'circle'"),
            size=alt.ExprRef("datum.is_person ? pow(min(width / 20, 24), 2) : datum.size"),
            tooltip=alt.ExprRef("datum.tip"),
        )
        .encode(color=color),
    )
    specification: dict[str, Any] = chart.to_dict(validate=False)
    specification.pop("config", None)  # Altair's default size, which would override the page's.
    return specification


def _position(axis: Axis) -> dict[str, Any]:
    if axis.is_calendar:
        dates = alt.Axis(title=None, labelExpr=_DATE_LABEL, tickCount=6, **_AXIS_STYLE)
        return {"scale": alt.Scale(type="utc", nice=False), "axis": dates}
    scale = (
        alt.Scale(type="log", nice=False) if axis.log_ticks else alt.Scale(nice=False, zero=False)
    )
    if not axis.title:
        return {"scale": scale, "axis": None}
    ticks: dict[str, Any] = {"tickCount": 6}
    if axis.log_ticks:
        decades = range(-30, 40)
        ticks = {"values": [float(f"{first}e{n}") for n in decades for first in axis.log_ticks]}
    return {
        "scale": scale,
        "axis": alt.Axis(
            title=axis.title,
            labelExpr=_TICK_LABEL,
            **_AXIS_STYLE,
            **ticks,
        ),
    }
