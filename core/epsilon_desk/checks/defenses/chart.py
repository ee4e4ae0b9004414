"""A waterfall from the undefended speed down to what is left, one row for each layer."""

from fractions import Fraction

from epsilon_desk.checks.defenses.model import DefenseResult
from epsilon_desk.foundation.figures import SCREEN_DIGITS, exact
from epsilon_desk.foundation.plot import BLUE, GREY, INK, ORANGE, Axis, Plot
from epsilon_desk.foundation.wording import down, number

_ROW_HEIGHT = 34


def defenses_plot(result: DefenseResult) -> Plot:
    inputs, left_over = result.inputs, result.current.throughput
    baseline, nothing = exact(inputs.baseline), Fraction(0)
    bars = [
        ("No defenses", number(inputs.baseline), nothing, baseline, GREY),
        *(
            (
                drop.layer.name,
                f"−{number(drop.shown(SCREEN_DIGITS))}",
                drop.after,
                drop.before,
                ORANGE,
            )
            for drop in result.drops
        ),
        ("With defenses", down(left_over), nothing, left_over, BLUE),
    ]
    right = max(inputs.baseline, inputs.target) * 1.02
    bottom, top = -len(bars) + 0.4, 1.1
    plot = Plot(
        Axis("Throughput (tokens a second)"),
        (0, right),
        Axis(),
        (bottom, top),
        "Each layer lowers throughput in turn; what is left is set against your target.",
        height=max(372, _ROW_HEIGHT * len(bars) + 80),
    )

    for row, (name, size, low, high, color) in enumerate(bars):
        total = color != ORANGE
        tip = f"{name}: {size} tokens/s"
        plot.area(
            (low, high), (-row - 0.3, -row + 0.3), color, opacity=0.5 if total else 0.9, tip=tip
        )
        if not total:
            plot.area((0, low), (-row - 0.3, -row + 0.3), GREY, opacity=0.1, tip=tip)
        if row:
            plot.line([(high, -row + 0.7), (high, -row + 0.3)], GREY, width=1)
        # Names start at the axis, clear of the target line, unless the bar itself is there.
        beside = not total and high < right / 2
        plot.label((high if beside else 0, -row), f"{name}: {size}", strong=total)

    target = inputs.target
    plot.line([(target, bottom), (target, top)], INK, width=1.2, dashed=True)
    plot.label((target, top), f"You need {number(target)}", plot.inward(target), dy=9, strong=True)
    return plot
