"""Error against group size, on logarithmic axes, where every ε is a straight line."""

import math
from fractions import Fraction

from epsilon_desk.checks.scaling.model import MARGINAL_FACTOR, ScalingResult
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.plot import AMBER, BLUE, GREEN, GREY, RED, Axis, Plot, Point
from epsilon_desk.foundation.wording import amount_up, number, people


def scaling_plot(result: ScalingResult) -> Plot:
    inputs, current, epsilon = result.inputs, result.current, result.guarantee.epsilon
    unit, acceptable = inputs.judged_unit, exact(inputs.acceptable)
    worst_marginal = acceptable * MARGINAL_FACTOR
    left = Fraction(min(10, result.worst.people))
    right = Fraction(max(10**6, 10 * inputs.people))
    bottom = min(acceptable / 100, current.judged / 5)
    top = max(acceptable * 1000, result.worst.judged * 5)
    plot = Plot(
        Axis("People in the group", log_ticks=(1,)),
        (left, right),
        Axis(f"Typical error ({unit})" if unit else "Typical error", log_ticks=(1,)),
        (bottom, top),
        "Error falls as the group grows and as ε rises, from unusable through marginal to useful.",
    )

    for name, color, low, high in (
        (f"Useful: up to {amount_up(acceptable, unit)}", GREEN, bottom, acceptable),
        (f"Marginal: up to {amount_up(worst_marginal, unit)}", AMBER, acceptable, worst_marginal),
        ("Unusable", RED, worst_marginal, top),
    ):
        plot.area((left, right), (low, high), color)
        if color == GREEN:
            plot.label((left, low), name, dy=-12)
        else:
            plot.label((right, high), name, "right", dy=13)

    for each, error_of_one in result.curves:
        # The part of the line error = error_of_one / people that lies inside the chart.
        first, last = max(left, error_of_one / top), min(right, error_of_one / bottom)
        if first >= last:
            continue
        ends = [(size, error_of_one / size) for size in (first, last)]
        mine = each == epsilon
        plot.line(ends, BLUE if mine else GREY, width=3 if mine else 1.2, dashed=not mine)
        if mine or not 0.3 < each / epsilon < 3.3:
            plot.label(_along(ends[0], ends[1], 0.88), f"ε = {number(each)}", dy=-6, strong=mine)
        for size in (10**power for power in range(12) if first <= 10**power <= last):
            error = amount_up(error_of_one / size, unit)
            tip = f"{people(size)} at ε = {number(each)}: off by {error}"
            plot.tip((size, error_of_one / size), tip)

    for rank, (group, its) in enumerate(result.own_groups):
        if group.people <= right and its.judged >= bottom:
            there, text = (group.people, its.judged), f"{group.name}: {amount_up(its.judged, unit)}"
            plot.dot(there, BLUE, text)
            if not rank:
                plot.label(there, text, plot.inward(group.people / 10), dy=-10)

    here, error = (inputs.people, current.judged), amount_up(current.judged, unit)
    plot.dot(here, BLUE, f"Your group of {people(inputs.people)}: off by {error}", size=170)
    side = plot.inward(inputs.people / 10)
    plot.label(here, f"Your group: {error}", side, dy=14 if side == "right" else -12, strong=True)
    return plot


def _along(start: Point, end: Point, share: float) -> Point:
    """The point a `share` of the way between two others, on logarithmic axes."""
    x, y = (a * math.pow(b / a, share) for a, b in zip(start, end, strict=True))
    return x, y
