"""A rehearsal in words. With the options that a summary uses, none gives a cell's true value."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import counted, listed, number, quoted, sentence_case
from epsilon_desk.release.cells import MUCH_CAPPED
from epsilon_desk.release.figures import Subject
from epsilon_desk.release.look.asking import share
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.distortions import FEWEST_COMPARED, Distortion
from epsilon_desk.release.rehearsal.errors import RUNS, Cause
from epsilon_desk.release.rehearsal.fixes import MUCH_LESS, MeasuredFix
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.release.table import CellLayout

QUESTION = "Will this table be any good?"
INTERNAL = "Internal, not for publication"
NOT_PRIVATE = "A rehearsal reads the true figures and is not private. It spends and stores nothing."
LAST_YEARS_FILE = (
    "Rehearse on last year's file if you can: a release from the file that was rehearsed must "
    "note that its settings were chosen on the data."
)
_MOST_DISTORTIONS = 2


def verdict(found: Assessment) -> Verdict:
    good, epsilon = found.good, found.rehearsal.plan.epsilon
    has_gaps = any(each.subject.is_gap for each in found.rehearsal.tables)
    gaps = f", or {counted(good.gaps_within, 'point')} for a gap" if has_gaps else ""
    usable = number(found.usable) if found.usable else "none"
    which = f"{usable} of your {found.figures:,} figures would"
    if found.figures == 1:
        which = "your figure would" if found.usable else "your figure would not reliably"
    sentence = f"At ε = {number(epsilon)}, {which} be within {number(good.within)}%{gaps}."
    if epsilon > good.epsilon_limit:
        return Verdict(Status.FAIL, f"Above your limit of {number(good.epsilon_limit)}", sentence)
    if found.is_sound:
        return Verdict(Status.PASS, "Good enough", sentence)
    if found.is_good_enough:
        return Verdict(Status.MARGINAL, "Good enough, with a warning", sentence)
    if found.usable_share >= 0.5:
        return Verdict(Status.MARGINAL, "Partly usable", sentence)
    return Verdict(Status.FAIL, "Not good enough", sentence)


def cautions(found: Assessment, *, with_sizes: bool = True) -> Iterator[str]:
    """Beside the bounds, the size of a distortion could tell a true value."""
    rehearsal, plan = found.rehearsal, found.rehearsal.plan
    if failed := rehearsal.failed_runs:
        yield f"In {failed} of {RUNS} runs no bounds were found, so nothing would be released."
    if rehearsal.nameless_share >= MUCH_CAPPED:
        nameless = sentence_case(share(rehearsal.nameless_share, 1))
        yield f"{nameless} of the rows have no {quoted(plan.person)}, and are left out."
    if rehearsal.capped_share >= MUCH_CAPPED:
        yield (
            f"The cap of {counted(plan.cap, 'row')} for each {quoted(plan.person)} removes "
            f"{share(rehearsal.capped_share, 1)} of the rows."
        )
    for each in found.distortions[:_MOST_DISTORTIONS]:
        yield _about_distortion(each, plan, with_sizes=with_sizes)
    if with_sizes:
        yield from islice(_about_gaps(found), 1)


def why_not_usable(found: Assessment, *, names_the_empty: bool = True) -> str:
    """Empty if all are. Beside a map, how many are truly 0 could tell which."""
    spoilt = found.spoilt_by.copy()
    if not names_the_empty:
        spoilt[Cause.NOISE] += spoilt.pop(None, 0)
    parts = [
        f"{count:,} mainly because of {cause}"
        if cause
        else f"{count:,} because {'it is' if count == 1 else 'they are'} truly 0 or empty"
        for cause, count in (+spoilt).most_common()
    ]
    return f"Not usable: {listed(parts)}." if parts else ""


def effect(fix: MeasuredFix, before: Assessment) -> str:
    after = fix.after
    parts = [f"{after.usable:,} of {after.figures:,} usable"]
    is_closer = after.usual_miss < MUCH_LESS * before.usual_miss < math.inf
    if is_closer and after.usable_share < before.usable_share + 0.1:
        parts.append(f"{math.floor(100 * (1 - after.usual_miss / before.usual_miss))}% less error")
    if after.distortions:
        parts.append("still distorted" if before.distortions else "but distorted")
    elif before.distortions:
        parts.append("no longer distorted")
    return ", ".join(parts)


def why_no_fix(found: Assessment, fixes: list[MeasuredFix], highest: float) -> str:
    """`highest` is her limit, or less if no more can be had. Empty if a fix would do."""
    if not highest:
        return "The budget has nothing left, so no ε is proposed."
    results = (found, *(each.after for each in fixes))
    if any(each.is_good_enough and each.rehearsal.plan.epsilon <= highest for each in results):
        return ""
    whose = "your limit" if highest == found.good.epsilon_limit else "the most that can be spent"
    advice = "Apply one, then look again." if fixes else "Try fewer groups, or fewer figures."
    return f"No single change is enough within ε = {number(highest)}, {whose}. {advice}"


def name_of(subject: Subject, plan: Plan) -> str:
    """With its column, if there are several."""
    is_one_of_many = subject.column and len(plan.measured) > 1
    return f"{subject.name} of {subject.column}" if is_one_of_many else subject.name


def steps(found: Assessment) -> list[str]:
    return [
        f"The release's own code was run {RUNS} times on your file, with ordinary seeded random "
        "numbers in place of secure ones. Each figure was compared with its true value, which has "
        "no cap and no bounds.",
        f"A figure is usable if it was close enough in 95 runs of 100. The table is good enough if "
        f"{number(found.good.usable_share)}% of its figures are usable. Totals count as figures, "
        "and impossible cells do not.",
        "The error shown is the root mean square over all figures and runs. The cap's part is "
        "what weighting changes, the bounds' part is what cutting then changes, and the rest is "
        "noise. The parts can cancel, so they need not add up.",
        "A comparison is distorted if the cap or the bounds shift the ratio of two figures by half "
        f"of the error that you accept. Figures of under {FEWEST_COMPARED} rows are not compared.",
    ]


def _about_distortion(found: Distortion, plan: Plan, *, with_sizes: bool) -> str:
    names = (quoted(", ".join(filter(None, each)), 50) for each in found.labels)
    (change, name), (least, other) = sorted(
        zip(found.changes, names, strict=True), key=lambda each: -abs(each[0])
    )
    figure = f"count in bin {found.bin}" if found.bin else name_of(found.subject, plan)
    verb = "distorts" if found.cause is Cause.CAP else "distort"
    column = quoted(plan.groupings[found.axis].column)
    lead = f"{sentence_case(found.cause)} {verb} comparisons by {column}"
    if not with_sizes:
        return f"{lead}: the {figure} for {name} moves more than that for {other}."
    return (
        f"{lead}: the {figure} is {_change(change)} for {name}, but {_change(least)} for {other}."
    )


def _change(percent: float) -> str:
    size = round(abs(percent), 0 if abs(percent) >= 10 else 1)
    return f"{number(size)}% too {'small' if percent < 0 else 'large'}" if size else "unchanged"


def _about_gaps(found: Assessment) -> Iterator[str]:
    """The gap in each table that the cap and the bounds move most, if that matters."""
    plan = found.rehearsal.plan
    for each in found.rehearsal.tables:
        shifts = np.where(each.is_figure, np.abs(each.shift), 0)
        if each.subject.is_gap and shifts.max() >= found.good.gaps_within / 2:
            at = int(shifts.argmax())
            name = ", ".join(filter(None, next(islice(CellLayout(plan).labels(), at, None))))
            truth, shift = each.truth.flat[at], each.shift.flat[at]
            yield (
                f"The {name_of(each.subject, plan)} for {quoted(name, 50)} is truly {truth:.1f}%, "
                f"but would be shown as about {truth + shift:.1f}%."
            )
