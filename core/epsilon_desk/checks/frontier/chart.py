"""Accuracy against ε, with the corner in which both demands are met."""

import math

from epsilon_desk.checks.frontier.model import KNEE, FrontierResult
from epsilon_desk.foundation.plot import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    Axis,
    Plot,
    Point,
    apart,
)
from epsilon_desk.foundation.wording import down, number

_COLORS = (BLUE, ORANGE, PURPLE, GREY, GREEN, AMBER)


def frontier_plot(result: FrontierResult, pinned: FrontierResult | None = None) -> Plot:
    limit, required = result.guarantee.epsilon, result.inputs.required_accuracy
    drawn = [each for each in (result.series, *result.compared) if each.points]
    epsilons = [limit, *(epsilon for each in drawn for epsilon, _ in each.points)]
    accuracies = [required, *(accuracy for each in drawn for _, accuracy in each.points)]
    ghost, trail = _ghost(pinned) if pinned else ("", [])
    epsilons += [float(epsilon) for epsilon, _ in trail]
    accuracies += [float(accuracy) for _, accuracy in trail]
    left, right = min(0.1, min(epsilons) / 1.5), max(30, max(epsilons) * 2)
    bottom = max(0, 10 * math.floor((min(accuracies) - 5) / 10))
    headroom = (100 - bottom) * 0.08
    top = 100 + headroom
    metrics = " or ".join(dict.fromkeys(each.metric for each in drawn)) or "accuracy"
    plot = Plot(
        Axis("Privacy loss ε (left is more private)", log_ticks=(1, 3)),
        (left, right),
        Axis(f"{metrics[0].upper()}{metrics[1:]} (%)"),
        (bottom, top),
        "Accuracy at each ε, against the accuracy that you need and your limit on ε.",
    )

    plot.area(KNEE, (bottom, top), GREY, opacity=0.13)
    plot.label((KNEE[0], bottom), "Knee: gains often slow", dy=-10)
    plot.area((left, limit), (required, top), GREEN, opacity=0.14)
    plot.line([(left, required), (right, required)], INK, width=1, dashed=True)
    plot.line([(limit, bottom), (limit, top)], INK, width=1, dashed=True)
    plot.label((left, required), f"You need {number(required)}%", dy=11)
    plot.label((limit, top), f"Your limit: ε = {number(limit)}", plot.inward(limit), dy=10)
    if limit > 7 * left and required < top - 3 * headroom:
        plot.label((left, required), "Both met here", dy=-10)

    if trail:
        plot.ghost(trail[-1], ghost, [(left, trail[0][1]), *trail])

    ends = [each.points[-1][1] + headroom / 2 for each in drawn]
    heights = apart(ends, gap=(top - bottom) * 0.06, line_at=required)
    for series, color, height in zip(drawn, _COLORS, heights, strict=False):
        judged = series is result.series
        plot.line(series.points, color, width=3 if judged else 1.8)
        for epsilon, accuracy in series.points:
            tip = f"{series.name}: {number(accuracy)}% at ε = {number(epsilon)} ({series.basis})"
            plot.dot((epsilon, accuracy), color, tip)
        key, level = right / 1.15, max(bottom, height)
        plot.line([(key, level), (right, level)], color, width=4)
        plot.label((key, level), series.name, "right", strong=judged)

    if (reached := result.accuracy_at_limit) is not None:
        plot.dot((limit, reached), BLUE, f"{down(reached)}% at your limit", size=170)
    return plot


def _ghost(pinned: FrontierResult) -> tuple[str, list[Point]]:
    """From the corner of her demands to the accuracy that is reached there, if that is known."""
    limit, reached = pinned.guarantee.epsilon, pinned.accuracy_at_limit
    corner: Point = (limit, pinned.inputs.required_accuracy)
    if reached is None:
        return f"ε = {number(limit)}", [corner]
    return f"{down(reached)}% at ε = {number(limit)}", [corner, (limit, reached)]
