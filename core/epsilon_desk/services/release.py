"""Making a release. No figure leaves here before it is paid for and stored."""

from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details, Entry, Stamp
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.release import wording
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.figures import Released
from epsilon_desk.release.measurement import measure
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan
from epsilon_desk.services.actor import Actor
from epsilon_desk.storage import recording
from epsilon_desk.storage.ledger import Ledger


def release(
    ledger: Ledger,
    actor: Actor,
    budget: Budget,
    plan: Plan,
    rows: PlacedRows,
    details: Details,
    request_id: str = "",
) -> Released:
    """`rows` are the file's, placed by this `plan`."""
    stamp = actor.writer_stamp(request_id)
    figures, cost = measure(rows, Noise(plan)), wording.cost(plan, budget)

    def admit(book: Book, stamp: Stamp) -> Entry:
        # The whole must fit even if less is charged, or a refusal would tell what was found.
        entry = admission.spending(book, stamp, cost, details, is_release=True)
        if figures.results:
            return entry
        spent = Noise(plan).cost_of_bounds("A private search for bounds, which found none", budget)
        return admission.spending(book, stamp, spent, details, is_release=True)

    return recording.add_release(ledger, budget, stamp, admit, figures)


def open_budget_for(
    ledger: Ledger, actor: Actor, terms: Terms, plan: Plan, details: Details, request_id: str = ""
) -> Budget:
    """A budget cannot be deleted, so one too small for the release is refused beforehand."""
    book = Book.opened(terms, actor.writer_stamp(request_id))
    cost = wording.cost(plan, book.budget)
    admission.spending(book, book.budget.stamp, cost, details)
    return recording.add_book(ledger, book)
