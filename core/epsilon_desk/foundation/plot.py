"""A chart as a plain description: two axes, and four small tables (areas, lines, dots, labels).

Whatever a slider can move belongs in the tables. The description stays as it is during a drag,
so it quotes no number; the page's text does.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

from epsilon_desk.foundation.direction import contained
from epsilon_desk.foundation.figures import Real

# Mid-tones that read on both themes and differ for colour-blind readers. Text takes the theme's.
INK = "currentColor"
BLUE, ORANGE, PURPLE, GREEN, GREY = "#1e8fb8", "#d9822b", "#a070d0", "#2e9e6b", "#87929d"
AMBER, RED = "#e0a526", "#d6564e"
GHOST = f"{GREY}70"  # See-through.

DAY = 86_400_000  # The browser counts time in milliseconds.

Point = tuple[Real, Real]
Align = Literal["left", "center", "right"]

COLUMNS = {
    "areas": ("x", "x2", "y", "y2", "color", "opacity", "tip"),
    "lines": ("x", "y", "line", "order", "color", "width", "gap"),
    "dots": ("x", "y", "color", "size", "opacity", "tip", "is_person"),
}


@dataclass(frozen=True)
class Axis:
    """Hidden if it has no title; logarithmic if it has `log_ticks`, its ticks in each decade."""

    title: str = ""
    log_ticks: tuple[int, ...] = ()
    # Its values come from `on_calendar`.
    is_calendar: bool = False
    # If only these days have a tick, with the d3 format of their labels.
    days: tuple[date, ...] = ()
    day_format: str = ""


class Label(NamedTuple):
    """`dy` is in pixels. Whoever draws it may move it further, to keep it clear of another."""

    x: float
    y: float
    text: str
    align: Align
    dy: float
    is_strong: bool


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
        self.axes, self.x_range, self.y_range = (x, y), x_range, y_range
        self.rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in COLUMNS}
        self.labels: list[Label] = []
        self.area(x_range, y_range, GREY, opacity=0)

    def area(
        self, xs: Point, ys: Point, color: str, *, opacity: float = 0.11, tip: str = ""
    ) -> None:
        self.rows["areas"].append((*map(float, (*xs, *ys)), color, float(opacity), contained(tip)))

    def line(
        self, points: Iterable[Point], color: str, *, width: float = 1.5, dashed: bool = False
    ) -> None:
        line = float(len(self.rows["lines"]))
        self.rows["lines"] += [
            (float(x), float(y), line, float(order), color, float(width), 4.0 if dashed else 0.0)
            for order, (x, y) in enumerate(points)
        ]

    def dot(self, point: Point, color: str, tip: str, *, size: float = 55) -> None:
        self.rows["dots"].append(
            (*map(float, point), color, float(size), 1.0, contained(tip), False)
        )

    def person(self, point: Point, color: str, tip: str, *, opacity: float = 1) -> None:
        """A figure for an icon array. It shrinks with the chart, so that 22 fit in a row."""
        self.rows["dots"].append(
            (*map(float, point), color, 0.0, float(opacity), contained(tip), True)
        )

    def tip(self, point: Point, tip: str) -> None:
        """An unseen target that gives a line a tooltip."""
        self.rows["dots"].append((*map(float, point), GREY, 500.0, 0.0, contained(tip), False))

    def ghost(
        self,
        point: Point,
        text: str,
        trail: Iterable[Point] = (),
        label: tuple[Align, float] | None = None,
    ) -> None:
        """A pinned position, and the line that it lay on. Draw it first, so that it lies below."""
        self.line(trail, GHOST, width=5)
        self.dot(point, GHOST, f"Pinned: {text}", size=330)
        align, dy = label or (self.inward(point[0]), 16)
        self.label(point, f"Pinned: {text}", align, dy=dy)

    def label(
        self,
        point: Point,
        text: str,
        align: Align = "left",
        *,
        dy: float = 0,
        strong: bool = False,
    ) -> None:
        x, y = point
        self.labels.append(Label(float(x), float(y), contained(text), align, dy, strong))

    def inward(self, x: Real) -> Align:
        """The alignment that makes a label at `x` run toward the middle of the chart."""
        left, right = self.x_range
        middle = math.sqrt(left * right) if self.axes[0].log_ticks else (left + right) / 2
        return "right" if x > middle else "left"


def apart(heights: Sequence[float], gap: float, line_at: float) -> list[float]:
    """Heights for labels, moved down to stay `gap` apart and clear of a horizontal line."""
    placed, ceiling = list(heights), math.inf
    for index in sorted(range(len(heights)), key=lambda index: -heights[index]):
        ceiling = min(heights[index], ceiling - gap)
        if abs(ceiling - line_at) < gap / 2:
            ceiling = line_at - gap / 2
        placed[index] = ceiling
    return placed
