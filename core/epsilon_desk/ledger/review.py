"""What approving a request would leave, and what it would mean for the people."""

from collections.abc import Sequence
from dataclasses import replace

from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.guarantee import tempered
from epsilon_desk.ledger.admission import fit_of
from epsilon_desk.ledger.book import Book, GroupCharges
from epsilon_desk.ledger.events import Asked
from epsilon_desk.ledger.population import Population
from epsilon_desk.ledger.risk import gaps_in, times_right
from epsilon_desk.ledger.rules import Charge, in_full
from epsilon_desk.ledger.totals import lifetime


def review(book: Book, same_people: Sequence[Book], asked: Asked) -> Verdict:
    """As if it were the only one approved."""
    fit, unit = fit_of(book, asked.cost, asked.group), book.budget.terms.unit
    if not fit.fits:
        return Verdict(Status.FAIL, "It does not fit", fit.refusal)
    taken = book.taken + GroupCharges({asked.group: asked.cost.charge})
    approved = replace(book, by_kind={"planned": taken})
    before, after = (_total(each, same_people) for each in (book, approved))
    whom = "one record" if unit == "record" else f"a {unit}"
    sentence = (
        f"It leaves {fit.left_afterwards}. With all that is spent or reserved for these people it "
        f"makes ε = {in_full(after.loss)}: an attacker could then tell whether {whom} is in the "
        f"data up to {times_right(after)} times in 100, against {times_right(before)} without it."
    )
    if gaps := list(gaps_in(lifetime(book, same_people))):
        return Verdict(Status.MARGINAL, "It fits, with a caution", " ".join([sentence, *gaps]))
    verdict = tempered(Verdict(Status.PASS, "It fits", sentence), float(after.loss))
    # Never green: whether that risk is worth it is for the officer to say.
    return replace(verdict, status=Status.UNKNOWN) if verdict.status is Status.PASS else verdict


def _total(book: Book, same_people: Sequence[Book]) -> Charge:
    books = [book, *(each for each in same_people if each.budget != book.budget)]
    return Population(books, []).total(book.budget.terms.unit, with_plans=True)
