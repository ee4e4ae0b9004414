"""What the record says, in words and figures. Nothing here comes from a scenario."""

from collections import Counter
from collections.abc import Iterator

from epsilon_desk.checks.statements import Finding
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight, Status, Verdict
from epsilon_desk.foundation.guarantee import WEAK_EPSILON
from epsilon_desk.foundation.wording import calendar_day, counted, listed, number, quoted
from epsilon_desk.ledger import explanation, risk
from epsilon_desk.ledger.rules import amounts
from epsilon_desk.sign_off.record import Record

QUESTION = "What was published, and what did it cost?"
UNVERIFIED_NAMES = "Names marked “not signed in” are not verified: anyone could have typed them."
_STANDINGS = {
    "approved": "approved and not yet carried out",
    "withdrawn": "approved and then withdrawn",
}


def finding(record: Record) -> Finding:
    cautions = tuple(_cautions(record))
    standing, unit = explanation.standing(record.standing), record.book.budget.terms.unit
    what = "This" if record.only else counted(len(record.spends), "use") + " of the data"
    most = " at most" if record.book.budget.terms.rule == "renyi" and not record.only else ""
    sentence = (
        f"{what} cost{most} {amounts(record.total)} for each {unit}. "
        f"{risk.at_worst(record.total, unit)}"
    )
    if not record.spends:
        sentence = "Nothing has been spent from this budget."
    if standing.status is Status.FAIL:
        verdict = Verdict(Status.FAIL, standing.label, f"{sentence} {standing.sentence}")
    elif cautions:
        verdict = Verdict(Status.MARGINAL, "Within budget, with cautions", sentence)
    else:
        verdict = Verdict(Status.PASS, "Within budget", sentence)
    return Finding(QUESTION, verdict, cautions)


def _cautions(record: Record) -> Iterator[str]:
    lifetime = record.standing.lifetime
    if lifetime.total.loss > WEAK_EPSILON:
        yield f"Their lifetime total is above ε = {WEAK_EPSILON}, by convention weak protection."
    yield from risk.gaps_in(lifetime)
    excepted = {each.entry for each in record.book.events if each.kind == "exception"}
    unapproved = sum(each.number in excepted and not each.closes for each in record.spends)
    if unapproved and record.book.budget.terms.needs_approval:
        yield f"Made without the approval that this budget requires: {counted(unapproved, 'use')}."
    if uncovered := sum(bool(each.release.plan.from_data) for each in record.releases.values()):
        yield (
            f"In {counted(uncovered, 'release')}, settings were chosen on the data, which ε does "
            "not cover. The appendix says which."
        )


def key_figures(record: Record) -> Iterator[Highlight]:
    book, lifetime = record.book, record.standing.lifetime
    terms, total = book.budget.terms, lifetime.total
    yield Highlight("Whose privacy", terms.population, f"for each {terms.unit}", Basis.INPUT)
    if days := sorted({each.day for each in record.spends}):
        span = " to ".join(map(calendar_day, dict.fromkeys([days[0], days[-1]])))
        yield Highlight("When", span, basis=Basis.INPUT)
    yield Highlight("Privacy loss", amounts(record.total), _how_added(record))
    yield Highlight("Risk", f"Right up to {risk.times_right(record.total)} times in 100")
    state = f"closed on {calendar_day(book.closing.stamp.day)}" if book.closing else terms.period
    yield Highlight(
        f"Budget {quoted(terms.name)}", f"ε = {number(terms.epsilon)}", state, Basis.INPUT
    )
    written = book.budget.rule.written
    spent, reserved = book.spent.on(), book.taken.on() - book.spent.on()
    if record.only or reserved.loss:
        yield Highlight(
            "Spent from it", written(spent.loss), f"and {written(reserved.loss)} reserved"
        )
    budgets = counted(len(lifetime.counted), "budget")
    yield Highlight("Total for these people", amounts(total), f"over {budgets}")
    yield Highlight("Risk from that total", f"Right up to {risk.times_right(total)} times in 100")
    yield Highlight("Their limit", str(record.people.limit or "None is set"), basis=Basis.INPUT)


def _how_added(record: Record) -> str:
    terms = record.book.budget.terms
    if record.only:
        return f"entry {record.only.number} alone"
    if terms.rule == "renyi":
        return "a Rényi filter guarantees only its whole budget"
    return "added up, for the costliest group" if terms.groups else "added up"


def about_approval(record: Record) -> Iterator[str]:
    book = record.book
    rule = (
        "This budget needs every spend to be approved by someone other than the requester."
        if book.budget.terms.needs_approval
        else "This budget does not require approval."
    )
    standings = Counter(map(book.standing_of_request, book.requests))
    kinds = Counter(each.kind for each in book.events)
    counts = listed(
        [f"{count:,} {_STANDINGS.get(standing, standing)}" for standing, count in standings.items()]
    )
    voided = sum(e.kind == "spent" and e.number in book.closed_by for e in book.entries)
    facts = {
        f"It has had {counted(len(book.requests), 'request')}: {counts}.": book.requests,
        "Closing it rejected or withdrew any that were open.": book.requests and book.closing,
        f"It refused {counted(kinds['refused'], 'attempt')}.": kinds["refused"],
        f"Recorded only afterwards, with a reason: {counted(kinds['exception'], 'spend')}.": kinds[
            "exception"
        ],
        f"Recorded, then voided as a mistake and not counted: {counted(voided, 'spend')}.": voided,
    }
    yield " ".join([rule, *filter(facts.__getitem__, facts)])
    stamps = [book.budget.stamp, *(e.stamp for e in book.entries), *(e.stamp for e in book.events)]
    if not all(each.is_verified for each in stamps):
        yield UNVERIFIED_NAMES
