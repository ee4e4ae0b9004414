"""Ledgers to practise on, in memory: nothing made up may enter the real one, which keeps all."""

from datetime import date

from epsilon_desk.ledger.example import PRACTICE_TERMS, example_books
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.ledger import open_budget
from epsilon_desk.storage import recording
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger

# Anyone may write in one, even a reader of the real ledger.
LEARNER = Actor("you", may_write=True)


def example_ledger() -> Ledger:
    ledger = Ledger(Database.in_memory())
    for book in example_books(date.today()):
        recording.add_book(ledger, book)
    return ledger


def practice_ledger() -> Ledger:
    """With one untouched budget."""
    ledger = Ledger(Database.in_memory())
    open_budget(ledger, LEARNER, PRACTICE_TERMS)
    return ledger
