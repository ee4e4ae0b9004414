"""The risk that remains, for one release and for all of them."""

from collections.abc import Iterator

from epsilon_desk.checks.risk import sentences
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.risk.inputs import RiskInputs
from epsilon_desk.checks.statements import Topic
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.figures import Real, exact
from epsilon_desk.foundation.findings import Highlight, Status
from epsilon_desk.foundation.wording import counted, up
from epsilon_desk.ledger.workings import EXCEEDED_FILTER
from epsilon_desk_ui.documents.assessment.evidence import Evidence
from epsilon_desk_ui.documents.blocks import Block, Section


def residual_risk(evidence: Evidence) -> Section:
    return Section(Topic.RESIDUAL_RISK.value, tuple(_blocks(evidence)))


def _blocks(evidence: Evidence) -> Iterator[Block]:
    yield from evidence.about(Topic.RESIDUAL_RISK)
    if totals := list(_risk_of_totals(evidence)):
        attack = "An attacker telling whether a person is in the data, against"
        if evidence.result_of(RISK):
            attack = "That is the risk of one guarantee. The same attack on"
        yield f"{attack} the totals of section 3:"
        yield from totals
    if unmet := [each for each in evidence.verdicts() if each.verdict.status is not Status.PASS]:
        yield "These questions, answered above, did not pass:"
        yield from (each.in_short for each in unmet)
    yield evidence.reply("residual_risk")


def _risk_of_totals(evidence: Evidence) -> Iterator[Block]:
    if timeline := evidence.result_of(TIMELINE):
        total = timeline.lifetime_epsilon, timeline.lifetime_delta
        yield from _risk_of(
            evidence, "The planned lifetime total", *total, evidence.scenario.guarantee.unit
        )
    if ledger := evidence.ledger:
        recorded, unit = ledger.lifetime.total, ledger.book.budget.terms.unit
        yield from _risk_of(
            evidence, "The ledger's lifetime total", recorded.loss, recorded.delta, unit
        )
        if ledger.lifetime.left_out:
            yield "That total leaves out budgets for another unit, so the real risk is higher."
        if not ledger.lifetime.is_guaranteed:
            yield EXCEEDED_FILTER


def _risk_of(
    evidence: Evidence, total: str, epsilon: Real, delta: Real, unit: str
) -> Iterator[Block]:
    case, is_judged = Case.of(evidence.scenario), bool(evidence.result_of(RISK))
    if not is_judged:
        case = case.with_part(RiskInputs())
    records = case.units_of_a_person(unit)
    right = sentences.in_100(case.attack.success_after(epsilon, delta, records))
    note = f"at ε = {up(epsilon)} for each {unit}, by any method"
    note += f", for a person with {counted(records, 'record')}" if unit == "record" else ""
    yield Highlight(total, f"Right up to {right} times in 100", note)
    if is_judged and (case.person.is_void or exact(epsilon) * records < exact(case.person.epsilon)):
        yield f"{total} is too small to include the guarantee above, whose risk comes on top."
