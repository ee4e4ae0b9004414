"""The frontier's answer, as one sentence."""

from epsilon_desk.checks.frontier.model import FrontierOutcome, FrontierResult
from epsilon_desk.checks.frontier.series import MEASURED, OWN, accuracy_at
from epsilon_desk.foundation.figures import Basis, exact
from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import down, number, up

_SUBJECT = {
    Basis.PUBLISHED: "the published model",
    Basis.ASSUMED: "this teaching example",
    Basis.INPUT: "your model",
    Basis.MEASURED: "your trial's model",
}


def verdict_on(result: FrontierResult) -> Verdict:
    series, lowest = result.series, result.lowest_epsilon
    if not series.points:
        advice = (
            "Run a model trial, and add its points."
            if result.inputs.series == MEASURED
            else "Add your points under “Your own results”, below."
        )
        return Verdict(Status.UNKNOWN, "No evidence", advice)
    subject, limit = _subject(result), number(result.guarantee.epsilon)
    required = f"{number(result.inputs.required_accuracy)}%"
    if result.outcome in (FrontierOutcome.MET, FrontierOutcome.MET_UNDER_WEAKER_TERMS):
        return _when_met(result)
    needs = (
        f"no result for it reaches the {required} you need."
        if lowest is None
        else f"it reaches the {required} you need {_where(result, lowest)}."
    )
    for other in list(result.alternatives.values())[:1]:
        needs += f" Another model, “{other.name}”, meets both."
    if result.accuracy_at_limit is None:
        first, last = (number(series.points[end][0]) for end in (0, -1))
        tried = f"only at ε = {first}" if first == last else f"from ε = {first} to {last}"
        sentence = f"{subject.capitalize()} was tried {tried}, not at your {limit}; {needs}"
        return Verdict(Status.UNKNOWN, "No evidence", sentence)
    score = _score(result, result.guarantee.epsilon)
    sentence = f"At your limit of ε = {limit}, {subject} has {score}; {needs}"
    return Verdict(Status.FAIL, "Not with this model", sentence)


def _subject(result: FrontierResult) -> str:
    if result.inputs.series == MEASURED and result.inputs.measured.is_made_up:
        return "the model of the made-up table"
    return _SUBJECT[result.series.basis]


def _score(result: FrontierResult, epsilon: float) -> str:
    series = result.series
    about = "" if series.was_tried_at(epsilon) else "an estimated "
    return f"{about}{down(accuracy_at(series, epsilon) or 0)}% {series.metric}"


def _when_met(result: FrontierResult) -> Verdict:
    """It quotes what the results show, which may be far above what is needed."""
    inputs, limit = result.inputs, result.guarantee.epsilon
    required = inputs.required_accuracy
    epsilon, where = limit, f"your limit of ε = {number(limit)}"
    enough = [at for at, score in result.series.points if at <= limit and score >= required]
    if enough and (result.accuracy_at_limit is None or result.accuracy_at_limit < exact(required)):
        epsilon = enough[-1]
        where = f"ε = {number(epsilon)}, within your limit of {number(limit)}"
    sentence = (
        f"At {where}, {_subject(result)} has {_score(result, epsilon)}; "
        f"you need {number(required)}%."
    )
    if result.outcome is not FrontierOutcome.MET:
        return Verdict(Status.MARGINAL, "Only under weaker terms than yours", sentence)
    if asks_no_more_than_guessing(result):
        return Verdict(Status.MARGINAL, "Met, but guessing meets it too", sentence)
    if passes_over_own_points(result):
        return Verdict(Status.MARGINAL, "Met, but not by your own points", sentence)
    return Verdict(Status.PASS, "Yes: both can be met", sentence)


def asks_no_more_than_guessing(result: FrontierResult) -> bool:
    inputs = result.inputs
    is_a_trial = inputs.series == MEASURED and bool(result.series.points)
    return is_a_trial and inputs.required_accuracy <= inputs.measured.commonest_accuracy


def passes_over_own_points(result: FrontierResult) -> bool:
    return bool(result.inputs.own_points) and result.inputs.series not in (OWN, MEASURED)


def _where(result: FrontierResult, epsilon: float) -> str:
    """Tells a value that was tried from one that is read off the line between two."""
    if not result.series.was_tried_at(epsilon):
        return f"at an estimated ε = {up(epsilon, result.guarantee.epsilon)}"
    lowest_tried, _ = result.series.points[0]
    remark = " (the lowest tried)" if epsilon == lowest_tried else ""
    return f"at ε = {number(epsilon)}{remark}"
