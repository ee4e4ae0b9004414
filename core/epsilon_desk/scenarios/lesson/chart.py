"""A lesson's chart, with the guess drawn across it."""

from typing import Any

from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.frontier.model import FrontierResult
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.curves import days_worth_drawing
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.plot import BLUE, GREY, RED, Axis, Plot
from epsilon_desk.foundation.wording import down, number, time_unit
from epsilon_desk.scenarios.lesson.cases import MINUTES_A_DAY, before_and_after
from epsilon_desk.scenarios.lesson.step import LessonStep


def guess_plot(step: LessonStep[Any], guess: float) -> Plot:
    """A guess beyond the chart is drawn at its edge, and says so."""
    result, value = step.result, exact(guess)
    plot = _two_tasks(result) if step.check is FRONTIER else step.check.chart(result)
    assert plot
    (left, right), (bottom, top) = plot.x_range, plot.y_range
    is_upright = step.check is not SCALING
    if step.check is TIMELINE:
        value /= MINUTES_A_DAY * time_unit(days_worth_drawing(result))[1]
    low, high = (left, right) if is_upright else (bottom, top)
    at = min(max(value, low), high)
    text = f"Your guess: {step.written(guess)}" + (" (off the chart)" if at != value else "")
    if is_upright:
        plot.line([(at, bottom), (at, top)], RED, width=2)
        plot.label((at, (bottom + top) / 2), text, plot.inward(at), dy=-16, strong=True)
    else:
        plot.line([(left, at), (right, at)], RED, width=2)
        plot.label((right / 100, at), text, "center", dy=10 if at > top / 2 else -9, strong=True)
    return plot


def _two_tasks(result: FrontierResult) -> Plot:
    """Not the frontier's own chart, which does not show accuracy without privacy."""
    epsilon = result.guarantee.epsilon
    plot = Plot(
        Axis("Accuracy (%)"),
        (0, 100),
        Axis(),
        (0, 6),
        "Privacy takes a little accuracy from the digit model, and much from the photo model.",
    )
    for task, series, top in (("Digits", result.compared[0], 5.8), ("Photos", result.series, 2.4)):
        labels = ("without privacy", f"at ε = {number(epsilon)}")
        bars = zip(labels, before_and_after(series, epsilon), (GREY, BLUE), strict=True)
        for row, (label, accuracy, color) in enumerate(bars):
            text, middle = f"{task} {label}: {down(accuracy)}%", top - row - 0.4
            plot.area((0, accuracy), (middle - 0.4, middle + 0.4), color, opacity=0.5, tip=text)
            plot.label((0, middle), text, strong=bool(row))
    return plot
