"""Total ε over time under each composition method, up to the moment the budget runs out."""

from fractions import Fraction

from epsilon_desk.checks.timeline.curves import curve, days_worth_drawing
from epsilon_desk.checks.timeline.explanation import lifespan
from epsilon_desk.checks.timeline.inputs import METHOD_NAMES
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.plot import BLUE, GREY, INK, ORANGE, PURPLE, RED, Axis, Plot
from epsilon_desk.foundation.wording import duration, number, time_unit, up

_COLORS = {"basic": BLUE, "advanced": ORANGE, "optimal": PURPLE}


def timeline_plot(result: TimelineResult, pinned: TimelineResult | None = None) -> Plot:
    inputs, until = result.inputs, days_worth_drawing(result)
    ghost = curve(pinned, pinned.inputs.method, until) if pinned else []
    unit, length = time_unit(until)
    right, budget = until / length, exact(inputs.budget)
    ceiling = max(budget, exact(inputs.epsilon_already_spent), *(total for _, total in ghost[-1:]))
    top = ceiling * Fraction(27, 20)
    plot = Plot(
        Axis(f"{unit.capitalize()}s from the start"),
        (0, right),
        Axis("Total privacy loss ε"),
        (0, top),
        "Total ε rises with each spend, until it meets the budget.",
    )

    if (run_out := result.chosen.run_out) and run_out.days < until:
        plot.area((run_out.days / length, right), (0, budget), RED, opacity=0.08)
        plot.label((right, 0), "Refused", "right", dy=-11)
    plot.line([(0, budget), (right, budget)], INK, width=1, dashed=True)
    plot.label((right, budget), f"Budget {number(inputs.budget)}", "right", dy=-9)
    if inputs.horizon <= until:
        horizon = inputs.horizon / length
        plot.line([(horizon, 0), (horizon, budget)], GREY, width=1.2, dashed=True)
        plot.label((horizon, 0), "Must last until here", plot.inward(horizon), dy=-29)

    if pinned:
        trail = [(days / length, total) for days, total in ghost]
        plot.ghost(trail[-1], lifespan(pinned.chosen), trail)

    methods = inputs.methods_to_compare
    # The chosen method goes last, so that it lies on top where the curves coincide.
    for method in sorted(methods, key=lambda method: method == inputs.method):
        chosen, color = method == inputs.method, _COLORS[method]
        name = METHOD_NAMES[method] if inputs.has_a_choice_of_method else "Your plan"
        points = curve(result, method, until)
        plot.line(
            [(days / length, total) for days, total in points], color, width=3 if chosen else 1.6
        )
        for days, total in points[:: max(1, len(points) // 8)] if chosen else ():
            tip = f"{name}: ε = {up(total)} after {duration(days)}"
            plot.tip((days / length, total), tip)

        end, total = points[-1][0] / length, points[-1][1]
        text = f"{name}: {lifespan(result.outlooks[method])}"
        height = ceiling * (Fraction(13, 10) - Fraction(17, 200) * methods.index(method))
        if end < right:
            plot.line([(end, total), (end, height)], color, width=1)
            plot.dot((end, total), color, text, size=130 if chosen else 55)
        plot.dot((end, height), color, text, size=30)
        plot.label((end, height), text, plot.inward(end), strong=chosen)
    return plot
