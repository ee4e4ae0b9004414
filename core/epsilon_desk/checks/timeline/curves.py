"""Total ε over time. A curve ends on the very RunOut that the verdict quotes."""

import math
from fractions import Fraction
from itertools import accumulate, groupby

from epsilon_desk.accounting.composition import Method
from epsilon_desk.checks.timeline.model import TimelineResult

_SAMPLES = 24
# Beyond this many, steps are too small to see and the samples alone trace them.
_MOST_STEPS_DRAWN = 40
# Keeps the chosen method's line from being squeezed against the axis.
_WIDEST_VIEW = 60


def days_worth_drawing(result: TimelineResult) -> Fraction:
    """Long enough to show the chosen method run out, and the others or the horizon if near."""
    horizon = Fraction(result.inputs.horizon)
    run_outs = (result.outlooks[method].run_out for method in result.inputs.methods_to_compare)
    ends = [each.days if each else horizon for each in run_outs]
    span = min(max(ends), horizon)
    if (chosen := result.chosen.run_out) and chosen.days:
        span = min(span, chosen.days * _WIDEST_VIEW)
        if chosen.days <= horizon * 3:
            span = max(span, chosen.days)
        if chosen.days >= horizon / 3:
            span = max(span, horizon)
    return (span or Fraction(1)) * Fraction(23, 20)


def curve(
    result: TimelineResult, method: Method, until: Fraction
) -> list[tuple[Fraction, Fraction]]:
    """(days, total ε) from the start, to the run-out or `until`, whichever is first."""
    inputs, schedule, run_out = result.inputs, result.schedule, result.outlooks[method].run_out
    tally, end = result.tallies[method], min(until, run_out.days) if run_out else until

    def total(days: Fraction, spends_before: int) -> tuple[Fraction, Fraction]:
        asked, runs = math.floor(days * inputs.queries_per_day), schedule.runs_before(spends_before)
        spent = schedule.epsilon_before(spends_before)
        if runs or asked:
            spent += tally.total(runs, asked, inputs.epsilon_per_query)
        return days, spent

    # Composed ε starts like √t, so samples crowd toward the start.
    samples = _SAMPLES // 3 if tally.is_joint(schedule.runs_before(math.ceil(end))) else _SAMPLES
    if len(steps := schedule.days_with_spends(math.ceil(end))) > _MOST_STEPS_DRAWN:
        steps = []
    elif not inputs.queries_per_day:
        samples = 1  # It is level between its steps.
    times = [end * Fraction(step, samples) ** 2 for step in range(samples + 1)]
    points = [total(days, math.ceil(days)) for days in times]
    points += [total(Fraction(day), day + made) for day in steps for made in (0, 1)]
    points.sort()
    if run_out and run_out.days <= until:
        points.append((run_out.days, run_out.epsilon))
    # A later total bounds an earlier one too, which irons out the accountant's round-off.
    totals = accumulate((each for _, each in reversed(points)), min)
    ironed = [(days, each) for (days, _), each in zip(reversed(points), totals, strict=True)]
    return [point for point, _ in groupby(reversed(ironed))]
