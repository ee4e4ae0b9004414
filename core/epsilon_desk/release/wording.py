"""What a release says about itself. All of it comes from the plan, and none from the rows."""

import textwrap
from collections.abc import Iterator

from epsilon_desk.foundation.findings import Source
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import counted, listed, number, sentence_case, up
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.statistic import FEWEST_ROWS, MARGINS_IN_A_GROUP

SMALL_GROUP = "small group"
MADE_UP = "Made up: the people and the budget are invented."
SOURCES = (Source("OpenDP, whose samplers and privacy maps are used", "https://docs.opendp.org"),)
_LONGEST_PURPOSE = 200


def title(plan: Plan, only: StatisticKind | None = None) -> str:
    """Such as "Mean and count of salary by department"."""
    kinds = (only,) if only else plan.statistics
    of = f" of {plan.column}" if any(each.definition.needs_column for each in kinds) else " of rows"
    return sentence_case(f"{listed(kinds)}{of}" + (f" by {plan.by}" if plan.by else ""))


def purpose(plan: Plan) -> str:
    """For the ledger, unless the user gives one."""
    return textwrap.shorten(title(plan), _LONGEST_PURPOSE, placeholder="…")


def description(plan: Plan) -> str:
    """For the ledger."""
    delta = f", δ = {number(plan.delta)}" if plan.delta else ""
    uncovered = f". ε does not cover its {listed(plan.from_data)}" if plan.from_data else ""
    return f"ε = {number(plan.epsilon)}{delta}, with {plan.noise.title()} noise{uncovered}"


def uncovered(plan: Plan) -> list[str]:
    parts = [
        *plan.from_data,
        *(["bins"] if "bounds" in plan.from_data and bool(plan.edges) else []),
    ]
    taken = f"The {listed(parts)} were taken from the data, and epsilon does not cover them."
    return [taken] if parts else []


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
        f"{same}, who counts as {cap} at most: any more share that weight equally. Figures are "
        "over weighted rows."
    )


def statements(plan: Plan, unit: str) -> Iterator[str]:
    """They go wherever the figures go, so they spell out ε, which some programs garble."""
    yield from uncovered(plan)
    yield protection(plan, unit)
    if plan.bounds and any(kind.definition.needs_bounds for kind in plan.statistics):
        low, high = map(number, plan.bounds)
        yield (
            f"Values were cut to the bounds (clamped): any below {low} or above {high} counted as "
            "that bound. Missing ones were not used."
        )
    if plan.percent == "points":
        yield "Percentages were read as points: 3% as 3."
    if plan.similar_groups == "same":
        yield "A name that is nearly a listed group's was counted in that group."
    if plan.edges:
        yield (
            "A bin includes its lower edge. A value beyond the first or last edge is counted in "
            "the nearest bin."
        )
    yield "Each 95% interval covers the noise only, not clamping, capping or sampling."
    yield (
        f"The flag {SMALL_GROUP} means that the noisy figures suggest too few rows to rely on. A "
        "listed group gets a figure even if nobody is in it."
    )


def steps(noise: Noise) -> Iterator[str]:
    plan = noise.plan
    loss = (
        "ε" if plan.noise == NoiseKind.LAPLACE else "zCDP ρ, which OpenDP converts to the ε and δ"
    )
    yield (
        f"One person counts as at most {counted(plan.cap, 'row')} in the whole file, and each row "
        f"is in one group at most. So all groups together cost one {loss}."
    )
    spread = "scale" if plan.noise == NoiseKind.LAPLACE else "standard deviation"
    for total, share in plan.shares.items():
        yield (
            f"{'All' if share == 1 else share} of it goes to {total.name}. One row moves that "
            f"by at most {up(total.sensitivity)}, and its {plan.noise.title()} noise has a "
            f"{spread} of {up(noise.scale_of(total) * (1 - 1e-9))}."
        )
    yield from filter(None, (kind.definition.method for kind in plan.statistics))
    yield (
        f"A figure is flagged if its noisy size is under {FEWEST_ROWS} rows, or under "
        f"{MARGINS_IN_A_GROUP} times the 95% error of that size."
    )
