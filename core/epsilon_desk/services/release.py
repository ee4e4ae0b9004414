"""Making a release. No figure leaves here before it is paid for and stored."""

from dataclasses import replace

from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details, Entry, Stamp
from epsilon_desk.ledger.events import Asked, Attempt, FiledRequest
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.release import wording
from epsilon_desk.release.approval import approval_of, as_approved, asking_for, paying
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.figures import Released
from epsilon_desk.release.measurement import measure
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.preview import Preview
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.requests import request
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
    stamp = actor.requester_stamp(request_id)
    plan = as_approved(ledger.book(budget), plan)
    figures, cost = measure(rows, Noise(plan)), wording.cost(plan, budget)

    def admit(book: Book, stamp: Stamp) -> Entry:
        actor.check_carrying_out(approval_of(book, plan, actor.name, details.purpose))
        # The whole must fit even if less is charged, or a refusal would tell what was found.
        entry = paying(book, stamp, plan, cost, details)
        if figures.results:
            return entry
        spent = Noise(plan).cost_of_bounds("A private search for bounds, which found none", budget)
        return replace(entry, cost=spent)

    attempt = Attempt(stamp, Asked(cost, details))
    return recording.add_release(ledger, budget, attempt, admit, figures)


def refuse_early(ledger: Ledger, actor: Actor, preview: Preview, details: Details) -> None:
    """Refuses as the release would, and on the record, before a long file is read."""
    if not preview.can_be_paid:
        attempt = Attempt(actor.requester_stamp(), Asked(preview.cost, details))
        with recording.changing(ledger, preview.book.budget, attempt) as transaction:
            replace(preview, book=transaction.book).check_budget()


def open_budget_for(
    ledger: Ledger, actor: Actor, terms: Terms, plan: Plan, details: Details, request_id: str = ""
) -> Budget:
    """A budget cannot be deleted, so one too small for the release is refused beforehand."""
    book = Book.opened(terms, actor.writer_stamp(request_id))
    people = ledger.population(terms.population)
    limited = replace(people, books=[*people.books, book]).limited().books[-1]
    paying(limited, book.budget.stamp, plan, wording.cost(plan, book.budget), details)
    return recording.add_book(ledger, book)


def request_from_new_budget(
    ledger: Ledger,
    actor: Actor,
    terms: Terms,
    draft: Draft,
    details: Details,
    request_id: str = "",
    *,
    was_rehearsed: bool,
) -> FiledRequest:
    """No budget is opened for a plan that cannot be requested."""
    unopened = Book.opened(terms, Stamp("")).budget
    asked = asking_for(draft, unopened, details, was_rehearsed=was_rehearsed)
    budget = open_budget_for(ledger, actor, terms, draft.plan(unopened), details, request_id)
    return request(ledger, actor, budget, asked, request_id)
