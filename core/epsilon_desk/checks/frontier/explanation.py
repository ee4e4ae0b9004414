"""The accuracy frontier in words."""

from collections.abc import Iterator

from epsilon_desk.checks.frontier.model import KNEE, FrontierOutcome, FrontierResult, weaker_terms
from epsilon_desk.checks.frontier.series import MEASURED, accuracy_at
from epsilon_desk.checks.frontier.verdict import (
    asks_no_more_than_guessing,
    passes_over_own_points,
    verdict_on,
)
from epsilon_desk.foundation.figures import (
    REPORT_DIGITS,
    Basis,
    Figure,
    cost,
    round_down,
)
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, offer
from epsilon_desk.foundation.guarantee import tempered, weakness_caution
from epsilon_desk.foundation.lazy import LazyTuple
from epsilon_desk.foundation.wording import down, listed, number, up
from epsilon_desk.published import papers


def explain(result: FrontierResult) -> Findings:
    drawn = (result.series, *result.compared)
    return Findings(
        verdict=tempered(verdict_on(result), result.guarantee.epsilon),
        highlights=tuple(_highlights(result)),
        fixes=LazyTuple(_fixes, result),
        cautions=tuple(_cautions(result)),
        steps=LazyTuple(_steps, result),
        assumptions=tuple(_assumptions(result)),
        sources=(*(source for series in drawn for source in series.sources), papers.GAUSSIAN),
        figures=LazyTuple(_figures, result),
    )


def _basis_at_limit(result: FrontierResult) -> Basis:
    """A value between points is ours; one made from made-up points is still made up."""
    series = result.series
    own_point = series.was_tried_at(result.guarantee.epsilon)
    return series.basis if own_point or series.basis is Basis.ASSUMED else Basis.COMPUTED


def accuracy_tile(result: FrontierResult) -> Highlight:
    series, at_limit = result.series, result.accuracy_at_limit
    label = f"{'AUC' if series.metric == 'AUC' else 'Accuracy'} at your ε"
    if at_limit is None:
        return Highlight(label, "No evidence", "outside the results")
    on_point = series.was_tried_at(result.guarantee.epsilon)
    note = "one of its points" if on_point else "between two points"
    return Highlight(label, f"{down(at_limit)}%", note, _basis_at_limit(result))


def _highlights(result: FrontierResult) -> Iterator[Highlight]:
    series, lowest = result.series, result.lowest_epsilon
    yield accuracy_tile(result)
    required = f"{number(result.inputs.required_accuracy)}%"
    if lowest is None:
        yield Highlight("Lowest ε", "Not reached", f"no result gives {required}")
    else:
        how = "tried" if series.was_tried_at(lowest) else "estimated"
        yield Highlight("Lowest ε", up(lowest), f"{how}, for {required} or more")
    if series.without_privacy is not None:
        accuracy = f"{number(series.without_privacy)}%"
        yield Highlight("Without privacy", accuracy, "the same model", series.basis)
    yield Highlight(
        "Noise-to-signal, exact", up(result.noise_to_signal), "noise ÷ one person's part"
    )
    textbook = result.textbook_noise_to_signal
    note = (
        "the older formula adds more"
        if textbook >= result.noise_to_signal
        else "too little: do not use"
    )
    yield Highlight("Noise-to-signal, textbook", up(textbook), note)


def _fixes(result: FrontierResult) -> Iterator[Fix]:
    if result.outcome is FrontierOutcome.MET:
        return
    if passes_over_own_points(result):
        return  # Nothing about another's model would mend hers.
    if not weaker_terms(result.series, result.guarantee):
        yield from _lower_demand(result)
    for key, other in list(result.alternatives.items())[:1]:
        at_limit = accuracy_at(other, result.guarantee.epsilon)
        reached = "" if at_limit is None else f" ({down(at_limit)}%)"
        yield from offer(f"Use {other.name}{reached}", result.inputs, series=key)


def _lower_demand(result: FrontierResult) -> Iterator[Fix]:
    inputs = result.inputs
    guessing = inputs.measured.commonest_accuracy if inputs.series == MEASURED else 0
    if (accuracy := round_down(result.accuracy_at_limit or 0)) > guessing:
        yield from offer(f"Accept {number(accuracy)}%", inputs, required_accuracy=accuracy)


def _cautions(result: FrontierResult) -> Iterator[str]:
    series, guarantee = result.series, result.guarantee
    yield from weakness_caution(guarantee.epsilon)
    if series.basis is Basis.ASSUMED:
        yield "These numbers are made up for teaching. Do not base a decision on them."
    if any(0 < point.accuracy <= 1 for point in result.inputs.own_points):
        yield "One of your points is 1% or less. Accuracy is in per cent: for 0.85, type 85."
    if passes_over_own_points(result):
        yield "This verdict is not about your own points. To judge by them, choose that task."
    if asks_no_more_than_guessing(result):
        commonest = result.inputs.measured.commonest_accuracy
        yield f"Always giving the commonest answer scores {number(commonest)}%. Ask for more."
    if series.metric == "AUC":
        yield "These results are AUC, not accuracy: a score on which guessing gets 50%."
    yield from weaker_terms(series, guarantee)


def _steps(result: FrontierResult) -> Iterator[str]:
    series, guarantee = result.series, result.guarantee
    if series.points:
        points = listed([f"{number(y)}% at ε = {number(x)}" for x, y in series.points])
        yield f"“{series.name}” has {points}. {series.note}".strip()
    yield (
        "The curve joins neighbouring points with straight lines on the chart's logarithmic ε "
        "axis. Nothing is estimated outside the first and last point."
    )
    yield (
        f"One release with Gaussian noise at ε = {number(guarantee.epsilon)} and "
        f"δ = {number(guarantee.delta)} needs a standard deviation of {up(result.noise_to_signal)} "
        "times the sensitivity: the noise-to-signal ratio. Training spreads ε over many steps, "
        "so its noise setting differs."
    )
    textbook = (
        f"The textbook formula √(2 ln(1.25/δ)) ÷ ε gives {up(result.textbook_noise_to_signal)}. "
        "It is proved only for ε below 1."
    )
    if result.textbook_true_delta > guarantee.delta:
        textbook += f" Here it adds too little: its real δ is {up(result.textbook_true_delta)}."
    yield textbook


def _assumptions(result: FrontierResult) -> Iterator[str]:
    if result.series.basis is Basis.PUBLISHED:
        yield "Published results describe other people's tasks. Yours may do better or worse."
        yield (
            "Their ε protects one training example. It protects a person only if nobody "
            "gave more than one."
        )
    if result.series.basis is Basis.MEASURED:
        yield (
            "The points were measured on raw data, so ε does not protect them. Each ε is that of "
            "one training run and one row, with scaling and categories taken as public."
        )
    if result.series.pretrained:
        yield "The model was pretrained on data treated as public, which ε does not protect."
    yield (
        f"The knee, ε from {number(KNEE[0])} to {number(KNEE[1])}, is a rule of thumb. "
        "It is not fitted to these results."
    )


def _figures(result: FrontierResult) -> Iterator[Figure]:
    series, at_limit = result.series, result.accuracy_at_limit
    yield from result.inputs.figures()
    if (measured := result.inputs.measured).points:
        basis = Basis.ASSUMED if measured.is_made_up else Basis.MEASURED
        for each in measured.figures():
            yield Figure(
                f"trial: {each.item}", each.value, each.unit, basis if each.unit else Basis.INPUT
            )
    yield Figure("series name", f"{series.task}: {series.name}", basis=series.basis)
    yield Figure("metric", series.metric, basis=series.basis)
    if series.basis is not Basis.INPUT:
        yield Figure("series delta", series.delta, basis=series.basis)
        yield Figure("series without privacy", series.without_privacy, "%", series.basis)
        for epsilon, accuracy in series.points:
            yield Figure(f"series at epsilon {number(epsilon)}", accuracy, "%", series.basis)
    yield Figure("both can be met", result.outcome.value)
    rounded = None if at_limit is None else round_down(at_limit, REPORT_DIGITS)
    yield Figure("accuracy at the limit", rounded, "%", _basis_at_limit(result))
    yield cost("lowest epsilon for the accuracy", result.lowest_epsilon)
    yield cost("noise to signal (exact)", result.noise_to_signal)
    yield cost("noise to signal (textbook)", result.textbook_noise_to_signal)
