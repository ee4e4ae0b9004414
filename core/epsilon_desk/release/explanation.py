"""A release, in the words and tables that go on the screen."""

from collections.abc import Sequence

from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import calendar_day, listed, number, quoted
from epsilon_desk.release.figures import Released, Result


def verdict(released: Released) -> Verdict:
    release, entry, terms = released.release, released.entry, released.budget.terms
    plan = release.plan
    delta = f" and δ = {number(plan.delta)}" if plan.delta else ""
    sentence = (
        f"It cost ε = {number(plan.epsilon)}{delta} for each {terms.unit}, charged to "
        f"{quoted(terms.name)} as entry {entry.number} on {calendar_day(entry.day)}."
    )
    small = [each for each in release.results if each.is_small]
    if not small:
        return Verdict(Status.PASS, "Released", sentence)
    if len(small) > 3 or not plan.by or any(each.bin for each in small):
        which = f"the {len(small)} flagged figures" if len(small) > 1 else "the flagged figure"
    else:
        which = listed(list(dict.fromkeys(quoted(each.group, 30) for each in small)))
    warning = f"Do not rely on {which}: there are too few rows for this much noise."
    return Verdict(Status.MARGINAL, "Released, with small groups", f"{sentence} {warning}")


def name_of(result: Result, *, is_grouped: bool) -> str:
    span = " to ".join(number(float(f"{edge:.8g}")) for edge in result.bin or ())
    parts: Sequence[str] = ([result.group] if is_grouped else []) + ([span] if span else [])
    return ", ".join(parts) or "Everyone"


def interval_of(result: Result) -> str:
    return f"{number(result.low)} to {number(result.high)}"
