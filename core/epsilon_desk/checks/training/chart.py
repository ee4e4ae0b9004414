"""ε as training goes on, and the noise that each limit on ε needs."""

from fractions import Fraction
from itertools import accumulate

from epsilon_desk.checks.training import curves
from epsilon_desk.checks.training.explanation import epsilon_text
from epsilon_desk.checks.training.model import TrainingResult
from epsilon_desk.foundation.figures import round_down
from epsilon_desk.foundation.plot import BLUE, GREY, INK, ORANGE, RED, Align, Axis, Plot
from epsilon_desk.foundation.wording import counted, number, up

# A limit further above the run than this would flatten its curve, and is left off the chart.
_FURTHEST_LIMIT = 5


def training_plot(result: TrainingResult) -> Plot:
    per_epoch, limit, cost = result.inputs.steps_per_epoch, result.guarantee.epsilon, result.cost
    points = curves.over_training(result)
    plain = curves.over_training_without_cap(result) if result.inputs.batch_cap else []
    right, highest = result.run.steps / per_epoch, max(each for _, each in points + plain)
    shows_limit = limit <= _FURTHEST_LIMIT * highest or not highest
    top = 1.2 * max(highest, limit if shows_limit else 0.0)
    crossing = result.steps_that_fit / per_epoch
    # A late crossing is labelled above the limit's line, so the line's own label goes below.
    is_late = crossing > right * Fraction(2, 5) and cost.epsilon > 1.15 * limit
    plot = Plot(
        Axis("Epochs of training"),
        (0, right),
        Axis("Privacy loss ε so far"),
        (0, top),
        "ε rises as training goes on, quickly at first and then more slowly.",
    )

    def draw(curve: list[tuple[int, float]], color: str, width: float, suffix: str = "") -> None:
        plot.line([(steps / per_epoch, each) for steps, each in curve], color, width=width)
        for steps, each in curve[1:]:
            tip = f"ε = {up(each, limit)} after {_span(steps, per_epoch)}{suffix}"
            plot.tip((steps / per_epoch, each), tip)

    if shows_limit:
        plot.area((0, right), (limit, top), RED, opacity=0.08)
        plot.line([(0, limit), (right, limit)], INK, width=1, dashed=True)
        text = f"Your limit: {number(limit)}"
        if limit < top / 4:  # The curve then crosses it at the far left.
            plot.label((right, limit), text, "right", dy=9 if limit > top / 20 else -9)
        else:
            plot.label((0, limit), text, dy=10 if is_late else -9)
    else:
        plot.label((0, top), f"Your limit of {number(limit)} is far above", dy=9)
    starts = accumulate(steps for _, steps in result.run.phases)
    for rank, steps in enumerate(list(starts)[:-1], 2):
        plot.line([(steps / per_epoch, 0), (steps / per_epoch, top)], GREY, width=1, dashed=True)
        start = steps / per_epoch
        plot.label((start, 0), f"Phase {rank} →", plot.inward(start), dy=19 - 15 * rank)
    if plain:
        draw(plain, ORANGE, 1.6, ", with no batch cap")
        text = f"Thin line, no batch cap: {up(cost.epsilon_without_cap)}"
        end = (right, cost.epsilon_without_cap)
        plot.dot(end, ORANGE, text, size=55)
        if abs(cost.epsilon - cost.epsilon_without_cap) > top / 6:
            plot.label(end, text, "right", dy=-12)
        else:  # No room between the curves.
            plot.label((right, cost.epsilon), text, "right", dy=-29)
    draw(points, BLUE, 3)

    ending = f"Whole run: ε = {epsilon_text(result)}"
    plot.dot((right, cost.epsilon), BLUE, ending, size=130)
    plot.label((right, cost.epsilon), ending, "right", dy=-14, strong=True)
    if not result.is_within_limit:
        text = f"Crossed at step {number(result.steps_that_fit + 1)}"
        plot.dot((crossing, limit), RED, text, size=130)
        side: Align = "right" if is_late or crossing > right * Fraction(3, 4) else "left"
        dy = -24 if limit < top / 12 else -12 if is_late else 16
        plot.label((crossing, limit), text, side, dy=dy, strong=True)
    return plot


def noise_plot(result: TrainingResult, needed: list[tuple[float, float]]) -> Plot:
    """`needed` pairs each limit on ε with its noise multiplier."""
    limit, planned = result.guarantee.epsilon, result.inputs.noise_multiplier
    limits, noises = [limit, *curves.LIMITS], [planned, *(noise for _, noise in needed)]
    left, right = min(limits) / 1.2, max(limits) * 1.2
    plot = Plot(
        Axis("Limit on ε", log_ticks=(1, 2, 5)),
        (left, right),
        Axis("Noise multiplier needed", log_ticks=(1, 2, 5)),
        (min(noises) / 1.5, max(noises) * 1.5),
        "The lower the limit on ε, the more noise is needed.",
    )
    plot.line([(left, planned), (right, planned)], INK, width=1, dashed=True)
    plot.label((left, planned), f"Your plan: {number(planned)}", dy=-9)
    plot.line(needed, BLUE, width=3)
    for point in needed:
        text = f"ε = {number(point[0])} needs {number(point[1])}"
        plot.dot(point, BLUE, text, size=170 if point[0] == limit else 55)
        if point[0] == limit:
            plot.label(point, text, plot.inward(limit / 3), dy=-15, strong=True)
    return plot


def _span(steps: int, per_epoch: Fraction) -> str:
    return f"{counted(round_down(steps / per_epoch, 3), 'epoch')} ({counted(steps, 'step')})"
