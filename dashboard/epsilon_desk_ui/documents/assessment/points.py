"""The ten points that a statement of a guarantee should make, and what stands around them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from epsilon_desk.checks.statements import Topic
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.settings import settings
from epsilon_desk.foundation.wording import quoted, up
from epsilon_desk.ledger import explanation as ledger_explanation
from epsilon_desk.ledger.chart import ledger_plot
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk_ui.documents.assessment.evidence import Evidence
from epsilon_desk_ui.documents.blocks import Assumption, Block, Reply, Section, filled

_GUARANTEE = (
    "The guarantee is differential privacy: one protected unit's data can change a result only "
    "slightly. ε says how much privacy is lost, and smaller is more private. δ is a tiny slack in "
    "that promise. An ε below is not the total over all uses of the data."
)
_UNPROTECTED = "Anything else that is released from the same data can undo the guarantee."
_ACCOUNTING = (
    "Epsilon Desk did the accounting: by closed formulas where they exist, and otherwise from the "
    "whole distribution of the privacy loss, rounding up."
)
_UNSEEN = "It has not seen the software that adds the noise."
_OWN_NOISE = (
    "It also made the releases listed above, with noise from the OpenDP library. It has not seen "
    "the software behind any other use."
)
_BOUNDS = "The guarantee holds only if these were chosen without looking at the private data."
_SIDE_CHANNELS = (
    "The calculations take the noise to be ideal. A real system can leak through floating-point "
    "rounding, the time that an answer takes, or its error messages."
)
_RAW_DATA = "Differential privacy protects results. It does nothing for the data behind them."
_ERRORS_ABOVE = "“The releases”, above, gives the error of each table that was published."
_NO_LEDGER = "No ledger budget was chosen, so nothing here shows what has really been spent."


@dataclass(frozen=True)
class _Point:
    """The checks' statements stand between `before` and `after`. `answer` names the officer's."""

    topic: Topic
    answer: str = ""
    before: Sequence[Block] = ()
    after: Sequence[Block] = ()


def sections(evidence: Evidence) -> list[Section]:
    """All but the last, which is the residual risk."""
    parts = {
        "What is assessed": _purpose(evidence),
        "The findings in short": _in_short(evidence),
        **{
            f"{number}. {point.topic.value}": _blocks(point, evidence)
            for number, point in enumerate(_points(evidence), 1)
        },
        **{topic.value: evidence.about(topic) for topic in (Topic.CLAIM, Topic.OTHER)},
        "Assumptions and sources": _sources(evidence),
    }
    return filled(parts)


def _points(evidence: Evidence) -> Iterator[_Point]:
    ledger = evidence.ledger
    yield _Point(Topic.GUARANTEE, before=[_GUARANTEE, *evidence.guarantee("epsilon", "delta")])
    yield _Point(Topic.UNIT, "cap", before=evidence.guarantee("unit", "household_size"))
    yield _Point(
        Topic.TOTAL, "other_uses", after=[*_recorded(evidence, ledger)] if ledger else [_NO_LEDGER]
    )
    yield _Point(Topic.UNPROTECTED, "unprotected", before=[_UNPROTECTED])
    released = evidence.record and evidence.record.releases
    yield _Point(
        Topic.MECHANISM, "software", after=[_ACCOUNTING, _OWN_NOISE if released else _UNSEEN]
    )
    yield _Point(Topic.BOUNDS, "bounds", after=[_BOUNDS])
    yield _Point(Topic.ERROR, "bias", before=[_ERRORS_ABOVE] if released else [])
    yield _Point(Topic.TRUST, "trust")
    yield _Point(Topic.SIDE_CHANNELS, "side_channels", before=[_SIDE_CHANNELS])
    yield _Point(Topic.RAW_DATA, "raw_data", before=[_RAW_DATA])


def _blocks(point: _Point, evidence: Evidence) -> Iterator[Block]:
    yield from (*point.before, *evidence.about(point.topic), *point.after)
    if point.answer:
        yield evidence.reply(point.answer)


def _purpose(evidence: Evidence) -> Iterator[Block]:
    yield evidence.reply("purpose")
    if evidence.scenario.notes:
        yield Reply("The scenario's notes", evidence.scenario.notes)


def _in_short(evidence: Evidence) -> Iterator[Block]:
    yield from (each.in_short for each in evidence.verdicts())
    yield "Each is explained below. The risk that remains is set out last."


def _recorded(evidence: Evidence, ledger: LedgerResult) -> Iterator[Block]:
    book, findings = ledger.book, ledger_explanation.explain(ledger)
    terms = book.budget.terms
    yield f"Apart from any plan, this is what was really spent from {quoted(terms.name)}."
    yield from settings(terms)
    yield from findings.highlights
    yield Highlight("Lifetime δ", up(min(ledger.lifetime.total.delta, Fraction(1))))
    for other in (each.budget.terms for each in ledger.lifetime.left_out):
        uncounted = f"Not in the lifetime total, as its ε is for each {other.unit}"
        yield Highlight(f"Budget “{other.name}”", uncounted, basis=Basis.INPUT)
    yield evidence.standing(ledger)
    yield ledger_plot(ledger)


def _sources(evidence: Evidence) -> Iterator[Block]:
    findings = [each.findings for each in evidence.outcomes]
    if evidence.ledger:
        findings.append(ledger_explanation.explain(evidence.ledger))
    yield from dict.fromkeys(Assumption(text) for each in findings for text in each.assumptions)
    yield from dict.fromkeys(source for each in findings for source in each.sources)
