"""Verifying the record ahead of the visitors, so that none waits for a long one."""

from datetime import date

from epsilon_desk.ledger.model import as_it_stands
from epsilon_desk.storage.database import configured
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.verification import TRUSTED_SECONDS

# Sooner than a visit would have to do it.
SECONDS_BETWEEN = 0.8 * TRUSTED_SECONDS
_BUDGETS_KEPT_READY = 4


def verify_ahead() -> None:
    """Raises a StorageError if the record cannot be read or does not verify."""
    ledger = Ledger(configured())
    if not ledger.database.backend.exists:
        return
    with ledger.database.reading() as connection:
        ledger.verify_in(connection)
    for budget in ledger.working()[-_BUDGETS_KEPT_READY:]:
        book, people = ledger.among_same_people(budget)
        as_it_stands(book, people.books, date.today())  # Its totals are cached.
