"""The measured frontier, and a membership attack under its bound."""

import math
from collections.abc import Sequence

from epsilon_desk.foundation.figures import Real
from epsilon_desk.foundation.plot import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, Axis, Plot, apart
from epsilon_desk.foundation.wording import number
from epsilon_desk.trials.assessment import Audit, TrialResult
from epsilon_desk.trials.attack import FALSE_ALARMS, MeasuredAttack
from epsilon_desk.trials.sweep import SWEEP, Measurement
from epsilon_desk.trials.wording import METHODS, percent, percent_up, spread, task_text

# Room for the lines' names, as a multiple of the highest ε.
_MARGIN = 5


def frontier_plot(result: TrialResult) -> Plot:
    shows_auc, limit = result.demands.shows_auc, result.guarantee.epsilon

    def runs(measurement: Measurement) -> Sequence[Real]:
        return measurement.scores.aucs if shows_auc else measurement.scores.accuracies

    def mean(measurement: Measurement) -> Real:
        return (measurement.scores.auc or 0.5) if shows_auc else measurement.scores.accuracy

    baseline, commonest = mean(result.baseline), 0.5 if shows_auc else result.commonest_accuracy
    drawn = (*result.private, *result.pate)
    epsilons = [limit, *SWEEP, *(each.epsilon for each in drawn)]
    left, end = min(epsilons) / 1.3, max(epsilons) * 1.3
    shares = [baseline, commonest, *(run for each in drawn for run in runs(each))]
    bottom, highest = 5 * math.floor(20 * min(shares) - 0.2), 100 * float(max(shares))
    top = highest + max(1.0, (highest - bottom) * 0.12)
    plot = Plot(
        Axis("Privacy loss ε (left is more private)", log_ticks=(1, 3)),
        (left, end * _MARGIN),
        Axis(f"{'AUC' if shows_auc else 'Accuracy'} on held-out rows (%)"),
        (max(bottom, 0), top),
        "Measured results at each ε, with bars from the worst run to the best, between the model "
        "without privacy and the commonest answer.",
        height=340,
    )
    plot.area((left, limit), (max(bottom, 0), top), GREEN, opacity=0.1)
    plot.line([(limit, max(bottom, 0)), (limit, top)], INK, width=1, dashed=True)
    plot.label(
        (limit, top),
        f"Your limit: ε = {number(limit)}",
        "right" if limit > 6 * left else "left",
        dy=10,
    )

    levels = [
        ("Without privacy", baseline, GREY, False),
        ("Commonest answer", commonest, GREY, True),
    ]
    if not shows_auc and 100 * result.required_accuracy > bottom:
        levels.append(("You need", result.required_accuracy, PURPLE, True))
    names = []
    for name, level, color, dashed in levels:
        plot.line([(left, 100 * level), (end, 100 * level)], color, dashed=dashed)
        plot.tip((end, 100 * level), f"{name}: {percent(level)}")
        names.append((name, level, color))
    for series, color in ((result.pate, ORANGE), (result.private, BLUE)):
        plot.line([(each.epsilon, 100 * mean(each)) for each in series], color, width=2.5)
        for each in series:
            plot.line(
                [(each.epsilon, 100 * run) for run in (min(runs(each)), max(runs(each)))], color
            )
            tip = f"{task_text(each.task)}: {percent(mean(each))} (runs: {spread(runs(each))})"
            plot.dot((each.epsilon, 100 * mean(each)), color, tip)
        names += [(METHODS[each.task.method], mean(each), color) for each in series[-1:]]
    _name_lines(
        plot,
        [(name, 100 * float(level), color) for name, level, color in names],
        end,
        end * 1.2,
        top - bottom,
    )
    return plot


def attack_plot(audit: Audit, epsilon: float) -> Plot:
    """Heights are above guessing. On the usual diagonal, a small leak could not be seen."""
    bound = [100 * (hits - alarms) for alarms, hits in zip(FALSE_ALARMS, audit.bound, strict=True)]
    attacks = (
        ("Without privacy", audit.baseline, GREY, -0.6),
        ("With privacy", audit.private, BLUE, 0.6),
    )
    leads = [
        100 * (hits - each.false_alarms)
        for each in (*audit.private.curve, *audit.baseline.curve)
        for hits in (each.lowest, each.highest)
    ]
    bottom, top = min(0, *leads), 1.15 * max(*bound, *leads)
    bottom = min(bottom, -top / 8)
    plot = Plot(
        Axis("False alarms: outsiders wrongly flagged (%)"),
        (0, 100),
        Axis("Caught beyond guessing (points)"),
        (bottom, top),
        "How far the attack is ahead of guessing on each model, with confidence limits, under "
        "the most that any attack could reach on the private one.",
        height=300,
    )
    plot.line([(0, 0), (100, 0)], INK, width=1, dashed=True)
    plot.label((100, 0), "Guessing", "right", dy=10)
    points = [(100 * alarms, lead) for alarms, lead in zip(FALSE_ALARMS, bound, strict=True)]
    plot.line([(0, 0), *points, (100, 0)], PURPLE, width=2.5)
    for point, hits in zip(points, audit.bound, strict=True):
        plot.tip(point, f"No attack catches more than {percent_up(hits)} at {point[0]:.0f}%")
    for _, attack, color, aside in attacks:
        _draw_attack(plot, attack, color, aside)
    key = [
        (f"Bound at ε = {number(epsilon)}", PURPLE),
        *((name, color) for name, _, color, _ in attacks),
    ]
    for row, (name, color) in enumerate(key):
        height = top - (row + 0.5) * 0.08 * (top - bottom)
        plot.line([(97, height), (100, height)], color, width=4)
        plot.label((97, height), name, "right")
    return plot


def _draw_attack(plot: Plot, attack: MeasuredAttack, color: str, aside: float) -> None:
    """Moved `aside`, so that the two attacks' bars do not hide each other."""
    points = []
    for hits in attack.curve:
        x, guessing = 100 * hits.false_alarms + aside, hits.false_alarms
        plot.line([(x, 100 * (each - guessing)) for each in (hits.lowest, hits.highest)], color)
        points.append((x, 100 * (hits.measured - guessing)))
        limits = f"{percent(hits.lowest)} to {percent_up(hits.highest)}"
        plot.dot(
            points[-1],
            color,
            f"{percent_up(hits.measured)} caught ({limits}) at {guessing:.0%} false alarms",
        )
    plot.line(points, color)


def _name_lines(
    plot: Plot, names: Sequence[tuple[str, float, str]], end: float, start: float, span: float
) -> None:
    """Each name is joined to the end of its line, since they often end close together."""
    heights = apart([level for _, level, _ in names], gap=0.06 * span, line_at=math.inf)
    for (name, level, color), height in zip(names, heights, strict=True):
        plot.line([(end, level), (start, height)], color, width=1)
        plot.label((start, height), name, strong=color == BLUE)
