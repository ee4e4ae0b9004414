"""A waterfall from the undefended speed down to what is left, one row for each layer."""

from fractions import Fraction

from epsilon_desk.checks.defenses.model import DefenseResult
from epsilon_desk.foundation.figures import SCREEN_DIGITS, exact
from epsilon_desk.foundation.plot import BLUE, GHOST, GREY, INK, ORANGE, Axis, Plot
from epsilon_desk.foundation.wording import down, number

_ROW_HEIGHT = 34


def defenses_plot(result: DefenseResult, pinned: DefenseResult | None = None) -> Plot:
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
    was = (pinned.current.throughput, pinned.inputs.target) if pinned else ()
    right = float(max(inputs.baseline, inputs.target, *was)) * 1.02
    rows = len(bars) + bool(pinned)
    bottom, top = -rows + 0.4, 1.1
    plot = Plot(
        Axis("Throughput (tokens a second)"),
        (0, right),
        Axis(),
        (bottom, top),
        "Each layer lowers throughput in turn; what is left is set against your target.",
        height=max(372, _ROW_HEIGHT * rows + 80),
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

    if was:
        (speed, needed), row = was, len(bars)
        text = f"Pinned: {down(speed)}, needing {number(float(needed))}"
        plot.area((0, speed), (-row - 0.3, -row + 0.3), GREY, opacity=0.25, tip=text)
        plot.line([(needed, bottom), (needed, top)], GHOST, width=5)
        plot.label((0, -row), text)

    target = inputs.target
    plot.line([(target, bottom), (target, top)], INK, width=1.2, dashed=True)
    plot.label((target, top), f"You need {number(target)}", plot.inward(target), dy=9, strong=True)
    return plot
