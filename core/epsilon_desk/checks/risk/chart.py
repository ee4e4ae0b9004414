"""A hundred tries with and without the release; hits against false alarms; the range of ε."""

import math

from epsilon_desk.checks.risk.model import RiskResult, membership_curve
from epsilon_desk.checks.risk.sentences import success_text, window_text
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.plot import BLUE, GREEN, GREY, INK, ORANGE, Axis, Plot
from epsilon_desk.foundation.wording import number, up

_SIDE = 10
_SECOND_ARRAY = 11.5


def icon_array(result: RiskResult, pinned: RiskResult | None = None) -> Plot:
    """Part of a figure counts as a whole one in the worst case, and as none in the baseline."""
    case = result.case
    baseline, worst = case.attack.baseline, success_text(case)
    lucky, right = math.floor(baseline), math.ceil(case.success)
    plot = Plot(
        Axis(),
        (0, _SECOND_ARRAY + _SIDE),
        Axis(),
        (-1.1, 11.6),
        "Two arrays of 100 figures show how often an attacker is right: with no release on the "
        "left, and in the worst case with the release on the right.",
    )
    if pinned:
        _ghost(plot, pinned)
    for left, filled, title, count in (
        (0, lucky, "With no release", number(baseline)),
        (_SECOND_ARRAY, right, "With it, worst case", worst),
    ):
        middle = left + _SIDE / 2
        plot.label((middle, 11.2), title, "center")
        plot.label((middle, 10.55), f"Right {count} times in 100", "center", strong=True)
        for index in range(_SIDE**2):
            place = (left + index % _SIDE + 0.5, _SIDE - index // _SIDE - 0.5)
            if index < lucky:
                plot.person(place, BLUE, "Right by guessing alone")
            elif index < filled:
                plot.person(place, ORANGE, "Right because of the release, at worst")
            else:
                plot.person(place, GREY, "The attacker is wrong", opacity=0.25)
    gain = up(exact(float(worst.replace(",", ""))) - exact(baseline))
    for left, color, text in (
        (0, BLUE, "Right by guessing"),
        (_SECOND_ARRAY, ORANGE, f"{gain} more with it"),
    ):
        plot.dot((left + 0.5, -0.7), color, text, size=130)
        plot.label((left + 0.55, -0.7), text)
    return plot


def _ghost(plot: Plot, pinned: RiskResult) -> None:
    """A shadow behind the figures that were filled."""
    right, text = math.ceil(pinned.case.success), f"Pinned: {success_text(pinned.case)}"
    for row, before in enumerate(range(0, right, _SIDE)):
        across = (_SECOND_ARRAY, _SECOND_ARRAY + min(_SIDE, right - before))
        plot.area(across, (_SIDE - row - 1, _SIDE - row), GREY, opacity=0.28, tip=text)
    plot.label((_SECOND_ARRAY + _SIDE, -0.7), text, "right")


def membership_plot(result: RiskResult) -> Plot:
    points, alarms = membership_curve(result), result.case.inputs.false_alarms
    plot = Plot(
        Axis("False alarms: outsiders wrongly flagged (%)"),
        (0, 100),
        Axis("Hits: people in the data who are caught (%)"),
        (0, 100),
        "No attack can rise above the curve. With no release, hits equal false alarms.",
    )
    plot.line([(0, 0), (100, 100)], INK, width=1, dashed=True)
    plot.label((60, 60), "With no release", dy=10)
    plot.line(points, ORANGE, width=3)
    for point in points:
        plot.tip(point, f"At most {up(point[1])}% caught at {number(point[0])}% false alarms")
    heading = next(point for point in points if point[0] >= 40)
    plot.label(heading, "Worst case", "right", dy=-10 if heading[1] < 93 else 24)
    text = f"{up(result.caught)}% caught at {number(alarms)}%"
    plot.dot((alarms, result.caught), ORANGE, f"{text} false alarms", size=150)
    dy = -4 if result.caught < 10 else 26 if result.caught > 90 else 10
    plot.label((alarms, result.caught), f"  {text}", plot.inward(alarms), dy=dy, strong=True)
    return plot


def window_plot(result: RiskResult) -> Plot:
    window = result.window
    lowest, highest = window.lowest, window.highest
    ends = [lowest, highest or lowest]
    left, right = min(0.05, min(ends) / 3), max(20, max(ends) * 3)
    plot = Plot(
        Axis("Privacy loss ε", log_ticks=(1,)),
        (left, right),
        Axis(),
        (0, 3),
        "Low values of ε are private enough and high ones accurate enough. They may overlap.",
        height=230,
    )
    private = f"up to {number(highest)}" if highest else "none"
    both = (lowest, highest) if highest and window.is_open else None
    for row, text, span, color in (
        (2, f"Private enough: {private}", (left, highest) if highest else None, BLUE),
        (1, f"Accurate enough: from {number(lowest)}", (lowest, right), ORANGE),
        (0, f"Both: {window_text(result).lower()}", both, GREEN),
    ):
        heights = (row + 0.12, row + 0.52)
        plot.area((left, right), heights, GREY)
        if span:
            plot.area(span, heights, color, opacity=0.85, tip=text)
        plot.label((left, row + 0.72), text, strong=not row)
    return plot
