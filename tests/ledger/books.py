"""Short ways to fill a book, or a stored ledger."""

from datetime import UTC, date, datetime
from functools import partial

from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Details, Stamp
from epsilon_desk.ledger.events import Asked, Attempt
from epsilon_desk.ledger.limits import WantedLimit
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.rules import rule_for
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.services import requests
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.ledger import open_budget, set_limit
from epsilon_desk.storage.recording import add_entry

TODAY = date(2026, 6, 30)
YEAR = {"starts_on": date(2026, 1, 1), "ends_on": date(2026, 12, 31)}
RUN = TrainingInputs()
TESTER = Actor("tester", may_write=True)
ANA = Actor("ana@example.org", may_write=False, account="ana@example.org", is_requester=True)


def stamp():
    return Stamp("tester", at=datetime(2026, 6, 30, 12, tzinfo=UTC))


def terms(epsilon=1, **others):
    return Terms.checked({"name": "Staff", "epsilon": epsilon, **others})


def opened(epsilon=1, **others):
    chosen = terms(epsilon, **others)
    return Book(Budget(chosen, rule_for(chosen), stamp()))


def making(budget, epsilon=None, *, make=admission.spending, day=TODAY, **values):
    """What `add_entry` takes."""
    about = Details(purpose=values.pop("purpose", "Report"), team=values.pop("team", ""), day=day)
    flags = {
        name: values.pop(name) for name in ("already_happened", "is_release") if name in values
    }
    request = Request(epsilon=epsilon, **values)
    cost = cost_of(request, budget, RUN)
    return partial(make, cost=cost, details=about, group=request.group, **flags)


def spend(book, epsilon=None, **values):
    return book.after([making(book.budget, epsilon, **values)(book, stamp())])


def plan(book, epsilon=None, **values):
    return spend(book, epsilon, make=admission.planning, **values)


def void(book, number, reason="Typed twice"):
    return book.after([admission.voiding(book, stamp(), number, reason)])


def carry_out(book, number, **options):
    return book.after([admission.carrying_out(book, stamp(), number, TODAY, **options)])


def open_in(ledger, terms, request_id=""):
    return open_budget(ledger, TESTER, terms, request_id)


def record(ledger, budget, epsilon=None, request_id="", **values):
    attempt = Attempt(TESTER.writer_stamp(request_id))
    return add_entry(ledger, budget, attempt, making(budget, epsilon, **values))


def ask(ledger, budget, epsilon, purpose="Report", actor=ANA, request_id="", **values):
    asked = Asked(cost_of(Request(epsilon=epsilon, **values), budget, RUN), details(purpose))
    return requests.request(ledger, actor, budget, asked, request_id)


def details(purpose="Report"):
    return Details(purpose=purpose, day=TODAY)


def limit(ledger, epsilon, population="Everyone in our data", **values):
    return set_limit(ledger, TESTER, WantedLimit(population=population, epsilon=epsilon, **values))
