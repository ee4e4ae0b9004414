"""What a vendor's settings cost under each set of assumptions, against what they claim."""

import math

from epsilon_desk.checks.claims.model import ClaimResult
from epsilon_desk.checks.claims.questions import SYMBOLS
from epsilon_desk.checks.claims.readings import amount_text, rows
from epsilon_desk.foundation.plot import BLUE, GREY, INK, ORANGE, Axis, Plot

_FEWEST_ROWS = 4


def claim_plot(result: ClaimResult) -> Plot:
    check, shown = result.leading, list(rows(result))
    claimed = float(check.claimed) if check.claimed else None
    values = [claimed, *(row.amount.value for row in shown if row.amount)]
    finite = [each for each in values if each and each < math.inf] or [1]
    left, right = min(finite) / 5, max(finite) * 2
    bottom, top = -max(len(shown), _FEWEST_ROWS), 0.35
    plot = Plot(
        Axis(f"Privacy loss {SYMBOLS[check.measure]} (each mark is ten times the last)", (1,)),
        (left, right),
        Axis(),
        (bottom, top),
        "One bar for each set of assumptions, theirs first, against a line at their claim.",
    )
    for index, row in enumerate(shown):
        text, heights = f"{row.name}: {amount_text(row.amount)}", (-index - 0.86, -index - 0.5)
        plot.area((left, right), heights, GREY, tip=row.meaning)
        if row.amount:
            end = min(max(row.amount.value, left), right)
            opacity = 0.9 if row.amount.is_tight else 0.55
            color = ORANGE if index else BLUE
            plot.area((left, end), heights, color, opacity=opacity, tip=row.meaning)
        plot.label((left, -index - 0.28), text, strong=not index)
        if claimed:  # In pieces, so that it crosses the bars and not their labels.
            plot.line([(claimed, heights[0] - 0.12), (claimed, heights[1])], INK, width=2)
    if claimed:
        plot.line([(claimed, top), (claimed, 0)], INK, width=2)
        text = f"They claim {check.claimed}"
        plot.label((claimed, top), text, plot.inward(claimed), dy=8, strong=True)
    return plot
