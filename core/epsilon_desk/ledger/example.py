"""A made-up budget and its year before, dated so that today falls in its eighth month."""

from datetime import date, timedelta

from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Details, Stamp
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.terms import Terms

PRACTICE_TERMS = Terms(name="Made-up budget", population="Made-up people", epsilon=10)
_AUTHOR = "example"
_DAYS_IN = 225
_MODEL = TrainingInputs(noise_multiplier=2.0)
_WEEKLY = Request(kind="queries", count=26, epsilon=0.05, noise=NoiseKind.LAPLACE)

# The day of the period, the team, the purpose and the request. Those after today are plans.
_THIS_YEAR = (
    (14, "People analytics", "Weekly headcount, first half", _WEEKLY),
    (52, "Finance", "Pay by grade", Request(epsilon=1.0)),
    (96, "People analytics", "Staff survey, Europe", Request(epsilon=0.8, group="Europe")),
    (110, "People analytics", "Staff survey, Americas", Request(epsilon=0.6, group="Americas")),
    (160, "Data science", "Attrition model", Request(kind="training")),
    (205, "Finance", "Overtime by site", Request(epsilon=0.5)),
    (290, "Finance", "Year-end pay bands", Request(epsilon=1.0)),
)
_LAST_YEAR = (
    (40, "Finance", "Pay by grade", Request(epsilon=1.0)),
    (150, "People analytics", "Staff survey", Request(epsilon=2.0)),
    (300, "Finance", "Year-end pay bands", Request(epsilon=1.5)),
)


def example_books(today: date) -> list[Book]:
    start = today - timedelta(days=_DAYS_IN)
    return [
        _book("Example: staff, last year", start - timedelta(days=365), _LAST_YEAR, today),
        _book("Example: staff, this year", start, _THIS_YEAR, today),
    ]


def _book(
    name: str, start: date, rows: tuple[tuple[int, str, str, Request], ...], today: date
) -> Book:
    terms = Terms(
        name=name,
        population="Staff of a made-up company",
        epsilon=10,
        starts_on=start,
        ends_on=start + timedelta(days=364),
        groups=("Europe", "Americas"),
    )
    book = Book.opened(terms, Stamp(_AUTHOR))
    for offset, team, purpose, request in rows:
        details = Details(purpose=purpose, team=team, day=start + timedelta(days=offset))
        make = admission.planning if details.day > today else admission.spending
        cost = cost_of(request, book.budget, _MODEL)
        book = book.after([make(book, Stamp(_AUTHOR), cost, details, request.group)])
    return book
