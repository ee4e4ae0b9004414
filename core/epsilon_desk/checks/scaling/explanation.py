"""The scaling wall in words."""

from collections.abc import Iterator

from epsilon_desk.checks.scaling.inputs import Aggregate
from epsilon_desk.checks.scaling.model import MARGINAL_FACTOR, GroupError, ScalingResult, Zone
from epsilon_desk.foundation.figures import Basis, Figure, Real, cost, exact, round_up
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict, offer
from epsilon_desk.foundation.guarantee import WEAK_EPSILON, is_too_large, tempered, weakness_caution
from epsilon_desk.foundation.lazy import LazyTuple
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import (
    amount,
    amount_up,
    counted,
    listed,
    number,
    people,
    quoted,
    sentence_case,
    up,
)
from epsilon_desk.published import papers

_VERDICTS = {
    Zone.USEFUL: (Status.PASS, "Yes: the figure is useful"),
    Zone.MARGINAL: (Status.MARGINAL, "Not quite: marginal"),
    Zone.UNUSABLE: (Status.FAIL, "No: unusable"),
}
_SOURCES = {NoiseKind.LAPLACE: papers.LAPLACE, NoiseKind.GAUSSIAN: papers.GAUSSIAN}
_TYPICAL_ERROR = {
    NoiseKind.LAPLACE: (
        "The typical error equals that scale; 95% of draws fall within ln 20 ≈ 3 times it."
    ),
    NoiseKind.GAUSSIAN: (
        "The typical error is 0.8 times that; 95% of draws fall within 1.96 times it."
    ),
}
# With Laplace noise. tests/release/test_accuracy.py holds a release to these.
IN_A_REAL_RELEASE = {
    Aggregate.COUNT: "A real release has this error for a count alone, and twice it beside a mean.",
    Aggregate.SUM: "A real release has this error for a sum alone, or if its lowest value is 0.",
    Aggregate.MEAN: (
        "A real release's mean has this error or up to a quarter less, and keeps the group's size "
        "private too."
    ),
}


def explain(result: ScalingResult) -> Findings:
    return Findings(
        verdict=tempered(
            _with_the_groups(_verdict(result), result),
            result.guarantee.epsilon,
            has_large_delta=_has_large_delta(result),
        ),
        highlights=_highlights(result),
        fixes=LazyTuple(_fixes, result),
        cautions=tuple(_cautions(result)),
        steps=LazyTuple(_steps, result),
        assumptions=tuple(_assumptions(result)),
        sources=(_SOURCES[result.inputs.noise],),
        figures=LazyTuple(_figures, result),
    )


def status_of(zone: Zone) -> Status:
    return _VERDICTS[zone][0]


def error_text(result: ScalingResult, error: Real) -> str:
    """An error in the statistic's own unit, rounded up."""
    return amount_up(error, result.inputs.error_unit)


def typical_error_text(result: ScalingResult, error: GroupError) -> str:
    """A group's typical error, with the share by which it is judged if that applies."""
    share = f" ({up(error.judged)}%)" if result.inputs.is_judged_as_share else ""
    return error_text(result, error.typical) + share


def remedy_text(result: ScalingResult, error: GroupError) -> str:
    """What would make a group's figure useful. Nothing if it is."""
    if error.zone is Zone.USEFUL:
        return ""
    more = counted(result.smallest_group - error.people, "more person", "more people")
    epsilon = round_up(error.smallest_epsilon)
    other = f", or raise ε to {number(epsilon)}" if epsilon <= WEAK_EPSILON else ""
    return f"Merge it with {more}{other}"


def _with_the_groups(verdict: Verdict, result: ScalingResult) -> Verdict:
    """The worst group decides. A made-up one can withhold a pass, but cannot fail a plan."""
    if not (too_small := result.too_small):
        return verdict
    is_made_up, (smallest, error) = result.inputs.made_up_rows, too_small[0]
    if is_made_up and verdict.status is not Status.PASS:
        return verdict
    whose = "the example's" if is_made_up else "your"
    which = f"{quoted(smallest.name)} is too small"
    if len(too_small) > 1:
        which = f"{len(too_small)} are too small, down to {quoted(smallest.name)}"
    sentence = f"{verdict.sentence} Of {whose} groups, {which}, with {people(smallest.people)}."
    status = Status.MARGINAL if is_made_up else status_of(error.zone)
    if verdict.status in (status, Status.FAIL):
        return Verdict(verdict.status, verdict.label, sentence)
    return Verdict(status, "Not for every group", sentence)


def _has_large_delta(result: ScalingResult) -> bool:
    inputs = result.inputs
    return inputs.noise == NoiseKind.GAUSSIAN and is_too_large(
        result.guarantee.delta, inputs.people
    )


def _verdict(result: ScalingResult) -> Verdict:
    inputs, current = result.inputs, result.current
    error = amount_up(current.judged, inputs.judged_unit, inputs.acceptable)
    if inputs.is_judged_as_share:
        total = error_text(result, result.true_value_per_person * inputs.people)
        whole = "the true count"
        if inputs.statistic == Aggregate.SUM:
            whole = f"{'a' if inputs.typical_value else 'an assumed'} total of {total}"
        error = f"{error_text(result, current.typical)}, or {error} of {whole}"
    return Verdict(
        *_VERDICTS[current.zone],
        f"With {people(inputs.people)} at ε = {number(result.guarantee.epsilon)}, the published "
        f"{inputs.statistic} would typically be off by {error}; "
        f"you accept {amount(number(inputs.acceptable), inputs.judged_unit)}.",
    )


def _highlights(result: ScalingResult) -> tuple[Highlight, ...]:
    weak = result.smallest_epsilon > WEAK_EPSILON
    return (
        Highlight(
            "Noise on the total", error_text(result, result.noise_on_total), "for any group size"
        ),
        Highlight("Typical error", error_text(result, result.current.typical), "the average miss"),
        Highlight("95% error", error_text(result, result.current.within_95), "1 in 20 is worse"),
        Highlight("Smallest group", number(result.smallest_group), "useful at this ε"),
        Highlight(
            "Smallest ε",
            up(result.smallest_epsilon),
            "too weak to use" if weak else "useful for this group",
        ),
    )


def _fixes(result: ScalingResult) -> Iterator[Fix]:
    """Each mends every group at once. The example's groups go with any of them."""
    inputs, current = result.inputs.without_made_up_rows(), result.current
    too_small = result.too_small if inputs.groups else []
    if (worst := result.worst).zone is Zone.USEFUL:
        if result.too_small:
            yield Fix("Remove the example's groups", inputs)
        return
    steps, changes = [], dict[str, object]()
    if current.zone is not Zone.USEFUL:
        steps.append(f"use {people(result.smallest_group)}")
        changes["people"] = result.smallest_group
    if dropped := [group for group, _ in too_small]:
        named = quoted(dropped[0].name) if len(dropped) == 1 else f"{len(dropped)} small groups"
        steps.append(f"leave out {named}")
        changes["groups"] = [group for group in inputs.groups if group not in dropped]
    yield from offer(sentence_case(listed(steps)), inputs, **changes)
    if (epsilon := round_up(worst.smallest_epsilon)) <= WEAK_EPSILON:
        yield from offer(f"Raise ε to {number(epsilon)}", result.guarantee, epsilon=epsilon)
    if worst.zone is Zone.MARGINAL:
        error = round_up(worst.judged, 5)
        label = f"Accept an error of {amount(number(error), inputs.judged_unit)}"
        yield from offer(label, inputs, **{inputs.acceptable_field: error})


def _cautions(result: ScalingResult) -> Iterator[str]:
    inputs, guarantee = result.inputs, result.guarantee
    yield from weakness_caution(guarantee.epsilon)
    if guarantee.unit == "record" and inputs.rows_per_person > 1:
        yield (
            f"Only single records are protected. For a person with "
            f"{number(inputs.rows_per_person)} rows, ε is up to {up(result.epsilon_per_person)}"
            f"{', with a larger δ' if inputs.noise == NoiseKind.GAUSSIAN else ''}."
        )
    if (
        inputs.statistic == Aggregate.SUM
        and exact(inputs.typical_value or 0) > result.true_value_per_person
    ):
        most = error_text(result, result.true_value_per_person)
        yield f"The typical amount is more than the bounds allow, so {most} is used instead."
    if _has_large_delta(result):
        yield (
            f"δ = {number(guarantee.delta)} is too large for {people(inputs.people)}: "
            "it should be far below 1 ÷ people."
        )


def _steps(result: ScalingResult) -> Iterator[str]:
    inputs, guarantee = result.inputs, result.guarantee
    noise, epsilon = error_text(result, result.noise_on_total), number(guarantee.epsilon)
    bound = {
        Aggregate.COUNT: "1",
        Aggregate.SUM: "the larger bound",
        Aggregate.MEAN: "the range between the bounds",
    }
    yield (
        f"One row can move the total by {bound[inputs.statistic]}. With "
        f"{counted(result.rows_protected, 'row')} to hide for each {guarantee.unit}, "
        f"the sensitivity is {error_text(result, result.sensitivity)}."
    )
    # Dividing ε among a household's members is exact for Laplace noise only.
    if guarantee.unit == "household" and inputs.noise == NoiseKind.LAPLACE:
        yield (
            f"Protecting a household of {guarantee.household_size} at ε = {epsilon} takes the same "
            f"noise as protecting each member at ε = {up(result.epsilon_per_person)}."
        )
    if inputs.noise == NoiseKind.LAPLACE:
        yield f"Laplace noise has the scale sensitivity ÷ ε: {noise} at ε = {epsilon}."
    else:
        yield (
            f"The least Gaussian noise that gives ε = {epsilon} and δ = {number(guarantee.delta)} "
            f"has a standard deviation of {noise}."
        )
    yield _TYPICAL_ERROR[inputs.noise]
    if inputs.is_judged_as_share:
        true_figure = error_text(result, result.true_value_per_person * inputs.people)
        yield (
            f"The true {inputs.statistic} is taken to be {true_figure}, "
            f"so the typical error is {up(result.current.judged)}% of it."
        )
    else:
        yield (
            f"The mean divides the total, noise included, by {people(inputs.people)}: "
            f"a typical error of {error_text(result, result.current.typical)}."
        )


def _assumptions(result: ScalingResult) -> Iterator[str]:
    yield (
        f"The zones are a convention: useful up to the error you accept, marginal up to "
        f"{MARGINAL_FACTOR} times it, unusable beyond."
    )
    yield "The whole ε goes to this one figure. Another about the same people adds to it."
    yield "Groups do not overlap. If someone is in two, the ε of the two figures adds up."
    if result.inputs.statistic == Aggregate.MEAN:
        yield (
            "Who is in the group, and how many rows each has, is public. "
            "Hiding that too would need more noise."
        )
        if result.inputs.rows_per_person > 1:
            yield "The total is divided by the people, not the rows: a mean of each person's total."
    if result.inputs.statistic != Aggregate.COUNT:
        yield (
            "The bounds were chosen without looking at the data. "
            "The error from cutting values to them is not included."
        )


def _figures(result: ScalingResult) -> Iterator[Figure]:
    inputs, unit = result.inputs, result.inputs.error_unit
    yield from inputs.figures()
    yield Figure("zone", result.current.zone.name.lower())
    yield cost("sensitivity of the total", result.sensitivity, unit)
    yield cost("noise on the total", result.noise_on_total, unit)
    yield cost("typical error", result.current.typical, unit)
    yield cost("95% error", result.current.within_95, unit)
    if inputs.is_judged_as_share:
        per_person = float(result.true_value_per_person)
        yield Figure("true value per person", per_person, unit, Basis.ASSUMED)
        yield cost("typical error as a share", result.current.judged, "%")
    yield Figure("smallest useful group", result.smallest_group, "people")
    yield cost("smallest useful epsilon", result.smallest_epsilon)
    for group, error in zip(inputs.groups, result.groups, strict=True):
        yield cost(f"group {group.name}: typical error", error.typical, unit)
        yield cost(f"group {group.name}: 95% error", error.within_95, unit)
        yield Figure(f"group {group.name}: advice", error.zone.value)
