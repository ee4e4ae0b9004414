"""Error against group size, on logarithmic axes, where every ε is a straight line."""

import math
from fractions import Fraction

from epsilon_desk.checks.scaling.model import MARGINAL_FACTOR, ScalingResult
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.plot import AMBER, BLUE, GREEN, GREY, RED, Align, Axis, Plot, Point
from epsilon_desk.foundation.wording import amount_up, number, people

_OFF_THE_LINE = {"left": -12, "right": 14}


def scaling_plot(result: ScalingResult, pinned: ScalingResult | None = None) -> Plot:
    inputs, current, epsilon = result.inputs, result.current, result.guarantee.epsilon
    unit, acceptable = inputs.judged_unit, inputs.acceptable
    ghost = pinned if pinned and pinned.inputs.judged_unit == unit else None
    shown = [current, result.worst, *([ghost.current] if ghost else [])]
    left = min(10, *(each.people for each in shown))
    right = max(10**6, *(10 * each.people for each in shown))
    bottom = min(acceptable / 100, *(float(each.judged) / 5 for each in shown))
    top = max(acceptable * 1000, *(float(each.judged) * 5 for each in shown))
    plot = Plot(
        Axis("People in the group", log_ticks=(1,)),
        (left, right),
        Axis(f"Typical error ({unit})" if unit else "Typical error", log_ticks=(1,)),
        (bottom, top),
        "Error falls as the group grows and as ε rises, from unusable through marginal to useful.",
        height=300,
    )

    def line_inside(error_of_one: Fraction) -> list[tuple[float, float]]:
        """The ends of the part of error = error_of_one / people that lies inside the chart."""
        product = float(error_of_one)
        first, last = max(left, product / top), min(right, product / bottom)
        return [(size, product / size) for size in (first, last)] if first < last else []

    _draw_zones(plot, (left, bottom), (right, top), acceptable, unit)
    side = _side_away_from(ghost, result) or plot.inward(inputs.people / 10)
    if ghost:
        size, judged = ghost.current.people, ghost.current.judged
        away: Align = "left" if side == "right" else "right"
        text, trail = amount_up(judged, unit), line_inside(judged * size)
        plot.ghost((size, judged), text, trail, (away, _OFF_THE_LINE[away]))

    for each, error_of_one in result.curves:
        if not (ends := line_inside(error_of_one)):
            continue
        mine = each == epsilon
        plot.line(ends, BLUE if mine else GREY, width=3 if mine else 1.2, dashed=not mine)
        if mine or not 0.3 < each / epsilon < 3.3:
            plot.label(_along(ends[0], ends[1], 0.88), f"ε = {number(each)}", dy=-6, strong=mine)
        sizes = (10**power for power in range(12) if ends[0][0] <= 10**power <= ends[1][0])
        for size in sizes if mine else ():
            error = error_of_one / size
            plot.tip((size, error), f"{people(size)}: off by {amount_up(error, unit)}")

    for rank, (group, its) in enumerate(result.own_groups):
        if group.people <= right and its.judged >= bottom:
            there, text = (group.people, its.judged), f"{group.name}: {amount_up(its.judged, unit)}"
            plot.dot(there, BLUE, text)
            if not rank:
                plot.label(there, text, plot.inward(group.people / 10), dy=-10)

    here, error = (inputs.people, current.judged), amount_up(current.judged, unit)
    plot.dot(here, BLUE, f"Your group of {people(inputs.people)}: off by {error}", size=170)
    plot.label(here, f"Your group: {error}", side, dy=_OFF_THE_LINE[side], strong=True)
    return plot


def _draw_zones(plot: Plot, lowest: Point, highest: Point, acceptable: float, unit: str) -> None:
    (left, bottom), (right, top) = lowest, highest
    marginal = exact(acceptable) * MARGINAL_FACTOR
    plot.area((left, right), (bottom, acceptable), GREEN)
    plot.label((left, bottom), f"Useful: up to {amount_up(acceptable, unit)}", dy=-12)
    plot.area((left, right), (acceptable, marginal), AMBER)
    plot.label((right, marginal), f"Marginal: up to {amount_up(marginal, unit)}", "right", dy=13)
    plot.area((left, right), (marginal, top), RED)
    plot.label((right, top), "Unusable", "right", dy=13)


def _side_away_from(ghost: ScalingResult | None, result: ScalingResult) -> Align | None:
    """The alignment that puts a label on the side of its line that faces away from the ghost's."""
    own, other = (each.current.judged * each.current.people for each in (result, ghost or result))
    return None if own == other else "right" if own < other else "left"


def _along(start: Point, end: Point, share: float) -> Point:
    """The point a `share` of the way between two others, on logarithmic axes."""
    x, y = (a * math.pow(b / a, share) for a, b in zip(start, end, strict=True))
    return x, y
