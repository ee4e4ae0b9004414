"""What a view's page shows below its chart, as lines that each state their basis."""

from collections.abc import Callable, Iterator
from typing import Any

from epsilon_desk.checks.claims.model import ClaimResult
from epsilon_desk.checks.claims.questions import SYMBOLS
from epsilon_desk.checks.claims.readings import amount_text, rows
from epsilon_desk.checks.defenses.model import DefenseResult
from epsilon_desk.checks.frontier.model import FrontierResult
from epsilon_desk.checks.risk.model import RiskResult
from epsilon_desk.checks.risk.sentences import out_of_100
from epsilon_desk.checks.scaling.explanation import typical_error_text
from epsilon_desk.checks.scaling.model import ScalingResult
from epsilon_desk.checks.techniques.model import TechniqueResult
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.wording import down, listed, number, sentence_case
from epsilon_desk.scenarios import views


def details(view: views.View[views.Result], result: views.Result) -> tuple[Highlight, ...]:
    return tuple(_DETAILS[view](result)) if view in _DETAILS else ()


def _groups(result: ScalingResult) -> Iterator[Highlight]:
    for group, error in zip(result.inputs.groups, result.groups, strict=True):
        advice = f"{error.zone.value.capitalize()}: off by {typical_error_text(result, error)}"
        yield Highlight(f"Group “{group.name}”", advice)


def _curves(result: FrontierResult) -> Iterator[Highlight]:
    for series in (result.series, *result.compared):
        points = (f"{number(score)}% at ε = {number(at)}" for at, score in series.points)
        yield Highlight(series.name, "; ".join(points) or "No points", basis=series.basis)


def _stacks(result: DefenseResult) -> Iterator[Highlight]:
    for stack in result.fullest:
        if stack.layers:
            speed = f"{down(stack.throughput, result.inputs.target)} tokens/s"
            yield Highlight("A stack that fits", speed, listed(stack.names))


def _attacks(result: RiskResult) -> Iterator[Highlight]:
    return (Highlight(name, text) for name, text in out_of_100(result))


def _readings(result: ClaimResult) -> Iterator[Highlight]:
    symbol = SYMBOLS[result.leading.measure]
    return (Highlight(row.name, f"{symbol} is {amount_text(row.amount)}") for row in rows(result))


def _shortlist(result: TechniqueResult) -> Iterator[Highlight]:
    for _, technique, rule in result.shortlist:
        name, fit = sentence_case(technique.name), sentence_case(rule.fit.value)
        yield Highlight(name, fit, rule.because, Basis.ASSUMED)  # The rules are our judgement.


_DETAILS: dict[views.View[Any], Callable[[Any], Iterator[Highlight]]] = {
    views.SCALING: _groups,
    views.FRONTIER: _curves,
    views.DEFENSES: _stacks,
    views.RISK: _attacks,
    views.CLAIM: _readings,
    views.TECHNIQUES: _shortlist,
}
