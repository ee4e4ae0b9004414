"""A rehearsal in words. None of them gives a cell's true value, so a summary may quote them."""

import math
from collections.abc import Iterator

from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import counted, listed, number, quoted, sentence_case
from epsilon_desk.release.cells import MUCH_CAPPED
from epsilon_desk.release.figures import Subject
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.distortions import FEWEST_COMPARED, Distortion
from epsilon_desk.release.rehearsal.errors import RUNS, Cause
from epsilon_desk.release.rehearsal.fixes import MeasuredFix
from epsilon_desk.release.rehearsal.result import Assessment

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
    which = f"{found.usable:,} of your {found.figures:,} figures would"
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


def cautions(found: Assessment) -> Iterator[str]:
    rehearsal = found.rehearsal
    if failed := rehearsal.failed_runs:
        yield f"In {failed} of {RUNS} runs no bounds were found, so nothing would be released."
    if rehearsal.capped_share >= MUCH_CAPPED:
        yield f"The cap removes {math.ceil(100 * rehearsal.capped_share - 1e-9)}% of the rows."
    for each in found.distortions[:_MOST_DISTORTIONS]:
        yield _about_distortion(each, rehearsal.plan)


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
    text = f"{after.usable:,} of {after.figures:,} usable"
    if len(after.distortions) != len(before.distortions):
        more = len(after.distortions) > len(before.distortions)
        return f"{text}, {'but more' if more else 'and less'} distorted"
    if (
        after.usable_share == before.usable_share
        and after.usual_miss < before.usual_miss < math.inf
    ):
        less = math.floor(100 * (1 - after.usual_miss / before.usual_miss))
        return f"{text}, with {less}% less error"
    return text


def why_no_fix(found: Assessment, fixes: list[MeasuredFix], limit: float) -> str:
    """`limit` is hers, or what the budget has left. Empty if a fix would do."""
    if any(each.is_good_enough for each in (found, *(fix.after for fix in fixes))):
        return ""
    whose = "your limit" if limit == found.good.epsilon_limit else "all that the budget has left"
    advice = "Apply one, then look again." if fixes else "Try fewer groups, or fewer figures."
    return f"No single change is enough within ε = {number(limit)}, {whose}. {advice}"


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
        "The error is averaged as the root mean square over all figures and runs. The cap's part is "
        "what weighting changes, the bounds' part is what cutting then changes, and the rest is "
        "noise. The parts can cancel, so they need not add up.",
        "A comparison is distorted if the cap or the bounds shift the ratio of two figures by half "
        f"of the error that you accept. Figures of under {FEWEST_COMPARED} rows are not compared.",
    ]


def _about_distortion(found: Distortion, plan: Plan) -> str:
    first, second = (quoted(", ".join(filter(None, each)), 50) for each in found.labels)
    moved, other = (_change(each) for each in found.changes)
    verb, does = ("distorts", "it makes") if found.cause is Cause.CAP else ("distort", "they make")
    return (
        f"{sentence_case(found.cause)} {verb} comparisons by {plan.groupings[found.axis].column}: "
        f"{does} the {name_of(found.subject, plan)} for {first} {moved or 'right'}, and that for "
        f"{second} {other or 'right'}."
    )


def _change(percent: float) -> str:
    size = round(abs(percent), 0 if abs(percent) >= 10 else 1)
    return f"{number(size)}% too {'low' if percent < 0 else 'high'}" if size else ""
