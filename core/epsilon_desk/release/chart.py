"""A release's expected error, and its figures with their intervals."""

from collections.abc import Sequence

import numpy as np

from epsilon_desk.foundation.plot import AMBER, BLUE, GREY, ORANGE, Axis, Plot
from epsilon_desk.foundation.wording import number, quoted, up
from epsilon_desk.release import wording
from epsilon_desk.release.explanation import interval_of, name_of
from epsilon_desk.release.figures import Result
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.preview import Preview

_ROW_PIXELS = 46
_AXIS_PIXELS = 60


def preview_plot(preview: Preview) -> Plot:
    """An additive figure has one error at every size, so it is drawn as a share of the figure."""
    sizes, flagged = preview.sizes, preview.smallest_unflagged
    left, right = max(1, min(sizes[0], flagged) / 4), max(sizes[-1], flagged) * 4
    is_share = preview.leading.is_additive

    def height(rows: float) -> float:
        return 100 * preview.relative_error(rows) if is_share else preview.error(rows)

    bottom, top = height(right) / 2, height(left) * 3
    rows = "Rows" if preview.plan.person else "People"
    what = "bin" if preview.leading.has_bins else "group"
    plot = Plot(
        Axis(f"{rows} in a {what}", (1, 3)),
        (left, right),
        Axis(preview.leading.error_title, (1,)),
        (bottom, top),
        "The expected error falls as a group grows. Dots mark your estimates.",
        height=290,
    )
    plot.area((left, flagged), (bottom, top), AMBER)
    plot.label((left, bottom), "Flagged as small", dy=-12)
    plot.line([(size, height(size)) for size in np.geomspace(left, right, 60)], BLUE, width=2.5)
    unit = "%" if is_share else ""
    for size in sizes:
        text = f"{preview.rows_text(size)}: ± {up(height(size), digits=3)}{unit}"
        align = plot.inward(size)
        plot.dot((size, height(size)), BLUE, text, size=90)
        plot.label(
            (size, height(size)), text, align, dy=-12 if align == "left" else 12, strong=True
        )
    return plot


def results_plot(plan: Plan, results: Sequence[Result]) -> Plot:
    """Of one statistic."""
    kind = results[0].statistic
    low, high = min(each.low for each in results), max(each.high for each in results)
    if kind.definition.is_additive:
        low, high = min(low, 0), max(high, 0)
    pad = (high - low) / 25 or 1
    span = low - (pad if low else 0.0), high + pad
    plot = Plot(
        Axis(f"{wording.title(plan, kind)}, with 95% intervals"[:90]),
        span,
        Axis(),
        (-len(results), 0),
        "Each figure is a dot on a line that spans its 95% interval. The table has the numbers.",
        height=_AXIS_PIXELS + _ROW_PIXELS * len(results),
    )
    for index, each in enumerate(results):
        name, y = quoted(name_of(each, is_grouped=bool(plan.by)), 30)[1:-1], -index - 0.68
        color, tip = (
            ORANGE if each.is_small else BLUE,
            f"{name}: {number(each.value)} ({interval_of(each)})",
        )
        plot.area(span, (y - 0.17, y + 0.17), GREY, opacity=0.07, tip=tip)
        if kind.definition.is_additive:
            plot.area((0, each.value), (y - 0.17, y + 0.17), color, opacity=0.35, tip=tip)
        plot.line([(each.low, y), (each.high, y)], color, width=2, dashed=each.is_small)
        for end in (each.low, each.high):
            plot.line([(end, y - 0.15), (end, y + 0.15)], color, width=2)
        plot.dot((each.value, y), color, tip, size=50)
        flag = f" ({wording.SMALL_GROUP})" if each.is_small else ""
        plot.label((span[0], y + 0.38), f"{name}: {number(each.value)}{flag}", strong=not flag)
    return plot
