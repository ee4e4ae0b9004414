"""Keeps a chart's labels apart and inside it, at every width.

Labels are placed for the narrowest chart of each band of widths. A wider chart only moves them
further apart. The browser picks the band.
"""

from collections.abc import Iterator
from math import log
from typing import Any, NamedTuple

from epsilon_desk.foundation.figures import Real
from epsilon_desk.foundation.plot import Axis, Label, Plot

# In pixels, without the axes.
BANDS = (215, 290, 420, 560)
LONGEST = 290
_LINE = 16
_AXIS_HEIGHT = 52
# Widths in pixels of the letters at 12.5 px, on the generous side.
_NARROW_LETTERS, _NARROW, _USUAL, _CAPITAL, _WIDEST = " .,:;'()iIjlftr", 3.9, 6.5, 8.2, 12.5
_BOLD = 1.07
# Documents use the widest band, and a wider font.
_ON_PAPER = 1.07
# In lines. Any further, and a label would seem to belong to something else.
_SHIFTS = (0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2, -2.5, 2.5, -3, 3)
COLUMNS = (
    *("x", "y", "text", "align", "weight"),
    *(f"{name}{band}" for band in BANDS for name in ("dx", "dy", "opacity")),
)


class _Box(NamedTuple):
    left: float
    right: float
    middle: float

    def overlaps(self, other: "_Box") -> bool:
        is_level = abs(self.middle - other.middle) < _LINE
        return is_level and self.left < other.right + 4 and other.left < self.right + 4


def rows(plot: Plot) -> list[tuple[Any, ...]]:
    """One row of `COLUMNS` for each label. One that has no room is hidden in that band."""
    placed = [_placed(plot, width) for width in BANDS]
    return [
        (
            *(label.x, label.y, label.text, label.align, "bold" if label.is_strong else "normal"),
            *(value for band in placed for value in band[index]),
        )
        for index, label in enumerate(plot.labels)
    ]


def for_the_band(name: str) -> str:
    """A Vega expression for the column that applies at the chart's present width."""
    narrowest, *others = BANDS
    choices = "".join(f"width >= {band} ? datum.{name}{band} : " for band in reversed(others))
    return f"{choices}datum.{name}{narrowest}"


def _placed(plot: Plot, width: int) -> dict[int, tuple[float, float, float]]:
    """By index: dx, dy and opacity. The strong ones choose first."""
    x_axis, y_axis = plot.axes
    height = plot.height - (_AXIS_HEIGHT if x_axis.title or x_axis.is_calendar else 0)
    taken: list[_Box] = []
    placed = {}
    for index, label in sorted(enumerate(plot.labels), key=lambda pair: not pair[1].is_strong):
        x = width * _share(x_axis, plot.x_range, label.x)
        y = height * (1 - _share(y_axis, plot.y_range, label.y))
        placed[index] = (0.0, 0.0, 0.0)
        for box, dx in _places(label, x, y, width, height):
            if not any(map(box.overlaps, taken)):
                taken.append(box)
                placed[index] = (
                    round(dx, 1),
                    round(box.middle - y, 1),
                    1.0 if label.is_strong else 0.8,
                )
                break
    return placed


def _places(
    label: Label, x: float, y: float, width: int, height: int
) -> Iterator[tuple[_Box, float]]:
    length = min(_length(label) * (_ON_PAPER if width == BANDS[-1] else 1), LONGEST, width)
    start = x - length * {"left": 0, "center": 0.5, "right": 1}[label.align]
    gap = {"left": 7, "center": 0, "right": -7}[label.align]
    left = min(max(start + gap, 0), width - length)
    for shift in _SHIFTS:
        middle = y + label.dy + shift * _LINE
        if not shift or 0 <= middle <= height - _LINE / 2:
            yield _Box(left, left + length, middle), float(left - start)


def _share(axis: Axis, span: tuple[Real, Real], value: float) -> float:
    low, high = map(float, span)
    if axis.log_ticks:
        return log(value / low) / log(high / low)
    return (value - low) / (high - low) if high != low else 0


def _length(label: Label) -> float:
    return sum(map(_letter_width, label.text)) * (_BOLD if label.is_strong else 1)


def _letter_width(letter: str) -> float:
    if letter in _NARROW_LETTERS:
        return _NARROW
    if letter in "mwMW%@" or letter > "\u2e80":  # From there on, the scripts of East Asia.
        return _WIDEST
    return _CAPITAL if letter.isupper() else _USUAL
