"""The risk that remains, for one release and for all of them."""

from collections.abc import Iterator

from epsilon_desk.checks.risk import sentences
from epsilon_desk.foundation.figures import Real, exact
from epsilon_desk.foundation.findings import Highlight, Status
from epsilon_desk.foundation.wording import counted, up
from epsilon_desk.ledger.workings import EXCEEDED_FILTER
from epsilon_desk.scenarios.caveats import records_per_person
from epsilon_desk.scenarios.settings import settings
from epsilon_desk.scenarios.views import (
    RISK,
    TIMELINE,
)
from epsilon_desk_ui.documents.assessment.blocks import Block, Section
from epsilon_desk_ui.documents.assessment.dossier import Dossier


def residual_risk(dossier: Dossier) -> Section:
    return Section("Residual risk", tuple(_blocks(dossier)))


def _blocks(dossier: Dossier) -> Iterator[Block]:
    result = dossier.results[RISK]
    yield from dossier.finding(RISK)
    yield sentences.WORST_CASE
    inputs = result.case.inputs
    judged = ("subject", "typed_epsilon", "typed_delta", "typed_noise")
    attack = ("attack", inputs.accepted_field, "guessable", "false_alarms")
    yield from settings(inputs, *judged, *attack)
    yield from dossier.evidence(RISK)
    if totals := list(_risk_of_totals(dossier)):
        yield "That is the risk of one guarantee. The same attack on the totals of section 3:"
        yield from totals
    if unmet := [each for each in dossier.verdicts() if each.verdict.status is not Status.PASS]:
        yield "These questions, answered above, did not pass:"
        yield from (each.in_short for each in unmet)
    yield dossier.reply("residual_risk")


def _risk_of_totals(dossier: Dossier) -> Iterator[Block]:
    if timeline := dossier.results.get(TIMELINE):
        total = timeline.lifetime_epsilon, timeline.lifetime_delta
        yield from _risk_of(
            dossier, "The planned lifetime total", *total, dossier.scenario.guarantee.unit
        )
    if ledger := dossier.ledger:
        recorded, unit = ledger.lifetime.total, ledger.book.budget.terms.unit
        yield from _risk_of(
            dossier, "The ledger's lifetime total", recorded.loss, recorded.delta, unit
        )
        if ledger.lifetime.left_out:
            yield "That total leaves out budgets for another unit, so the real risk is higher."
        if not ledger.lifetime.is_guaranteed:
            yield EXCEEDED_FILTER


def _risk_of(
    dossier: Dossier, total: str, epsilon: Real, delta: Real, unit: str
) -> Iterator[Block]:
    case = dossier.results[RISK].case
    records = records_per_person(dossier.scenario, unit)
    right = sentences.in_100(case.attack.success_after(epsilon, delta, records))
    note = f"at ε = {up(epsilon)} for each {unit}, by any method"
    note += f", for a person with {counted(records, 'record')}" if unit == "record" else ""
    yield Highlight(total, f"Right up to {right} times in 100", note)
    if case.person.is_void or exact(epsilon) * records < exact(case.person.epsilon):
        yield f"{total} is too small to include the guarantee above, whose risk comes on top."
