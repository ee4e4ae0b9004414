"""What a release says about itself. All of it comes from the plan, and none from the rows."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from fractions import Fraction

from epsilon_desk.foundation.findings import Source
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import counted, listed, number, quoted, sentence_case, up
from epsilon_desk.ledger.entries import Budget, Cost
from epsilon_desk.release import private_bounds
from epsilon_desk.release.figures import Subject
from epsilon_desk.release.gaps import WIDEST_GAP
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Measure, Plan
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.queries import Query, Sums
from epsilon_desk.release.statistics.statistic import FEWEST_ROWS, MARGINS_IN_A_GROUP

SMALL_GROUP = "small group"
IMPOSSIBLE = "impossible"
NOT_STATUTORY = "These figures hold noise on purpose, so they are not for a statutory return."
BLANKING = "Blanks are for clarity, and can be worked out from totals. The noise is the protection."
MADE_UP = "Made up: the people and the budget are invented."
SOURCES = (Source("OpenDP, whose samplers and privacy maps are used", "https://docs.opendp.org"),)
_LONGEST_PURPOSE = 200
_MOST_NAMED = 10


def title(plan: Plan, only: Subject | None = None) -> str:
    """Such as "Mean and count of salary by department"."""
    parts = [f"{listed(each.statistics)} of {each.column or 'rows'}" for each in plan.measures]
    if only:
        parts = [f"{only.name} {'in' if only.is_gap else 'of'} {only.column or 'rows'}"]
    by = f" by {listed([each.column for each in plan.groupings])}" if plan.groupings else ""
    against = f", against {plan.gap}" if only and only.is_gap else ""
    return sentence_case(f"{'; '.join(parts)}{by}{against}")


def purpose(plan: Plan) -> str:
    """For the ledger, unless the user gives one."""
    return textwrap.shorten(title(plan), _LONGEST_PURPOSE, placeholder="…")


def cost(plan: Plan, budget: Budget) -> Cost:
    """With the words that the ledger keeps."""
    delta = f", δ = {number(plan.delta)}" if plan.delta else ""
    uncovered = f". ε does not cover its {listed(plan.from_data)}" if plan.from_data else ""
    kind = f", with {plan.noise.title()} noise" if Noise(plan).steps_of_a_row else ""
    return Noise(plan).cost(f"ε = {number(plan.epsilon)}{delta}{kind}{uncovered}", budget)


def uncovered(plan: Plan) -> Iterator[str]:
    parts: list[str] = [each for each in plan.from_data if each != "settings"]
    if "bounds" in parts and any(each.edges for each in plan.measures):
        parts.append("bins")
    if parts:
        yield f"The {listed(parts)} were taken from the data, and epsilon does not cover them."
    if "settings" in plan.from_data:
        yield (
            "The settings were chosen on the data, in a rehearsal on this same file. Epsilon does "
            "not cover that choice."
        )


def about_found_bounds(plan: Plan) -> Iterator[str]:
    for each in plan.measures:
        if each.has_private_bounds and each.bounds:
            low, high = map(number, each.bounds)
            missed = math.ceil(private_bounds.fewest_rows_in_a_tail(Noise(plan)))
            yield (
                f"The search put {each.column} between {low} and {high}. It can miss {missed:,} or "
                "so values beyond either end. If any are above, its means and sums are too low."
            )


def protection(plan: Plan, unit: str) -> str:
    if not plan.person:
        return f"One row per {unit} was assumed. Anyone with more rows is less protected."
    same, cap = (
        f"Rows with the same {plan.person} were taken as one {unit}",
        counted(plan.cap, "row"),
    )
    if plan.capping == "first rows":
        return f"{same}, and capped at the first {cap} in the file. Figures are over rows."
    return (
        f"{same}, who counts as {cap} at most: any more share that weight equally. The figures "
        f"describe rows, so a mean is for each row and not for each {unit}."
    )


def declarations(plan: Plan, unit: str) -> Iterator[str]:
    """For whoever confirms or approves the plan."""
    yield from uncovered(plan)
    yield protection(plan, unit)
    for grouping in plan.groupings:
        cells = counted(len(grouping.labels), grouping.kind.removesuffix("s"))
        first, last = (quoted(grouping.labels[at], 30) for at in (0, -1))
        is_listed = grouping.kind == "groups" or first == last
        names = _some_of(grouping.labels) if is_listed else f"{first} to {last}"
        yield f"{cells}: {names}."
    impossible = int((~Noise(plan).table.is_possible).sum())
    extras = {
        "With totals.": plan.with_totals,
        f"Gaps against {quoted(plan.gap, 30)}.": plan.gap,
        f"{counted(impossible, 'impossible cell')}.": impossible,
    }
    yield from filter(extras.__getitem__, extras)
    for measure in plan.measured:
        if measure.bounds:
            yield f"Bounds of {measure.column}: {' to '.join(map(number, measure.bounds))}."
    if plan.bounds_share:
        yield f"If no bounds are found, {number(plan.bounds_share)}% of ε is still spent."


def _some_of(labels: Sequence[str]) -> str:
    more = [f"{len(labels) - _MOST_NAMED:,} more"] if len(labels) > _MOST_NAMED else []
    return listed([*(quoted(each, 30) for each in labels[:_MOST_NAMED]), *more])


def statements(plan: Plan, unit: str) -> Iterator[str]:
    """They go wherever the figures go, so they spell out ε, which some programs garble."""
    yield from uncovered(plan)
    yield protection(plan, unit)
    for measure in plan.measured:
        yield from _about_bounds(measure)
    yield from about_found_bounds(plan)
    if closed := [each.column for each in plan.groupings if not each.has_others]:
        also = ", and is not in the totals" if plan.with_totals else ""
        yield f"Any row whose {listed(closed, 'or')} is not in the table was left out{also}."
    if plan.percent == "points":
        yield "Percentages were read as points: 3% as 3."
    if plan.similar_groups == "same":
        yield "A name that is nearly a listed group's was counted in that group."
    yield from _about_figures(plan)
    yield (
        "Each 95% interval covers the noise only, not clamping, capping or sampling: that is, not "
        "the bounds, the limit on a person's rows, or who happens to be in the file."
    )
    yield (
        f"The flag {SMALL_GROUP} means that the noisy figures suggest too few rows to rely on. A "
        "listed group is measured even if nobody is in it."
    )
    yield NOT_STATUTORY


def about_gaps(plan: Plan) -> str:
    return f"A gap of 10 means 10% less than {plan.gap}, and one of -10 means 10% more."


def _about_bounds(measure: Measure) -> Iterator[str]:
    how = ", which were found with noise, within epsilon" if measure.has_private_bounds else ""
    if measure.bounds and any(kind.definition.needs_bounds for kind in measure.statistics):
        low, high = map(number, measure.bounds)
        yield (
            f"Values of {measure.column} were cut to the bounds (clamped){how}: any below {low} or "
            f"above {high} counted as that bound. Missing ones were not used."
        )
    if measure.edges:
        yield (
            "A bin includes its lower edge. A value beyond the first or last edge is counted in "
            "the nearest bin."
        )


def _about_figures(plan: Plan) -> Iterator[str]:
    kinds = {kind for each in plan.measures for kind in each.statistics}
    if plan.with_totals and any(kind.definition.is_additive for kind in kinds):
        yield "Counts and sums were adjusted, after the noise, so that they add up to their totals."
    if StatisticKind.SHARE in kinds:
        yield f"Shares are in per cent of the total over {plan.groupings[-1].column}."
    if StatisticKind.MEDIAN in kinds:
        yield "A median is rounded to about a thousandth of the range between the bounds."
    if plan.gap:
        yield about_gaps(plan)
    if plan.impossible:
        yield f"A cell flagged {IMPOSSIBLE} was declared so beforehand, and has no noise."


def steps(noise: Noise) -> Iterator[str]:
    plan = noise.plan
    yield (
        f"One person counts as at most {counted(plan.cap, 'row')} in the whole file, and each row "
        "is in one cell at most. So all cells together cost one ε."
    )
    if plan.measuring == "separately":
        yield "Each statistic had an equal part of it. A mean was a noisy sum ÷ a noisy count."
        return
    if plan.bounds_share:
        yield (
            f"{number(plan.bounds_share)}% of it goes to noisy counts of the values between powers "
            "of two. The bounds span the bins whose count is above "
            f"{up(private_bounds.fewest_rows_in_a_bin(noise), digits=3)}, and their neighbours "
            f"while those are above {up(private_bounds.fewest_rows_in_a_tail(noise), digits=3)}."
        )
    yield from (_about_query(query, share, noise) for query, share in plan.shares.items())
    yield from dict.fromkeys(filter(None, (each.method for each in plan.statistics)))
    if plan.with_totals and noise.steps_of_a_row:
        yield (
            "Only the cells get that noise, and totals are their sums. The published counts are "
            "the nearest that are whole, not negative, and keep the noisy grand total."
        )
    yield (
        f"A figure is flagged if its noisy size is under {FEWEST_ROWS} rows, or under "
        f"{MARGINS_IN_A_GROUP} times the 95% error of that size. A median is flagged if its "
        "interval reaches further than a tenth of the range between the bounds, and a gap if its "
        f"interval spans more than {WIDEST_GAP} points."
    )


def _about_query(query: Query, share: Fraction, noise: Noise) -> str:
    goes = f"{'All' if share == 1 else share} of it goes to {query.name}."
    if not isinstance(query, Sums):
        return f"{goes} {number(noise.plan.interval_share)}% of that is for their intervals."
    spread = "scale" if noise.plan.noise == NoiseKind.LAPLACE else "standard deviation"
    return (
        f"{goes} Counted in rows, its {noise.plan.noise.title()} noise has a {spread} of "
        f"{up(noise.scale_of(query) * (1 - 1e-9))}."
    )
