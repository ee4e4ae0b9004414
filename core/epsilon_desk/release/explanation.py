"""A release, in the words that go on the screen."""

from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import calendar_day, listed, number, quoted
from epsilon_desk.release.figures import Released, Result

TOTAL = "Total"


def verdict(released: Released) -> Verdict:
    release, entry, terms = released.release, released.entry, released.budget.terms
    assert entry.cost, "Only a correction has none."
    delta = f" and δ = {number(float(entry.cost.delta))}" if entry.cost.delta else ""
    sentence = (
        f"It cost ε = {number(float(entry.cost.epsilon))}{delta} for each {terms.unit}, charged to "
        f"{quoted(terms.name)} as entry {entry.number} on {calendar_day(entry.day)}."
    )
    if not release.results:
        cause = "Too few values stood out from the noise, so nothing was released."
        return Verdict(
            Status.FAIL, "No bounds were found", f"{cause} {sentence} Type the bounds instead."
        )
    small = [each for each in release.results if each.is_small]
    if not small:
        is_cut = bool(release.found_bounds)
        label = "Released, within the bounds that were found" if is_cut else "Released"
        return Verdict(Status.MARGINAL if is_cut else Status.PASS, label, sentence)
    names = list(dict.fromkeys(map(name_of, small)))
    if len(names) > 3 or not release.plan.groupings or any(each.bin for each in small):
        which = f"the {len(small):,} flagged figures" if len(small) > 1 else "the flagged figure"
    else:
        which = listed([quoted(each, 40) for each in names])
    warning = f"Do not rely on {which}: there are too few rows for this much noise."
    return Verdict(Status.MARGINAL, "Released, with small groups", f"{sentence} {warning}")


def labels_of(result: Result) -> tuple[str, ...]:
    """One for each grouping, and then one for its bin, if it has any."""
    span = " to ".join(number(float(f"{edge:.8g}")) for edge in result.bin or ())
    return (*(each or TOTAL for each in result.groups), *filter(None, [span]))


def name_of(result: Result) -> str:
    return ", ".join(labels_of(result)) or "Everyone"


def value_of(result: Result) -> str:
    if result.is_impossible or result.value is None:
        return "–"
    return f"{result.value:,.2f}%" if result.subject.unit else number(result.value)


def interval_of(result: Result) -> str:
    low, high = (
        f"{number(each)}{result.subject.unit}" if each is not None else ""
        for each in (result.low, result.high)
    )
    if result.is_impossible or not (low or high):
        return "none"
    return f"{low} to {high}" if low and high else f"at most {high}" if high else f"at least {low}"
