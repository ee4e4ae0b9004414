"""The pages' only way to stored data. Each function raises an AccessError for a stranger."""

from datetime import date

from epsilon_desk.ledger.example import PRACTICE_TERMS, example_books
from epsilon_desk.storage import database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.releases import charge_and_store, find_release
from epsilon_desk.storage.saved_scenarios import ScenarioStore
from epsilon_desk_ui.access import doors
from epsilon_desk_ui.access.policy import local_account

__all__ = [
    "Ledger",
    "charge_and_store",
    "example_ledger",
    "find_release",
    "ledger",
    "practice_ledger",
    "scenario_store",
]


def ledger() -> Ledger:
    visitor = doors.visitor().admitted()
    return Ledger(database.configured(), visitor.email or local_account(), visitor.may_write)


def scenario_store() -> ScenarioStore:
    visitor = doors.visitor().admitted()
    return ScenarioStore(database.configured(), owner=visitor.email)


def example_ledger() -> Ledger:
    """In memory: nothing can be deleted from the real one, so nothing made up may enter it."""
    example = Ledger(database.Database.in_memory(), "you")
    for book in example_books(date.today()):
        example.restore(book)
    return example


def practice_ledger() -> Ledger:
    """In memory, with one untouched budget."""
    practice = Ledger(database.Database.in_memory(), "you")
    practice.open(PRACTICE_TERMS)
    return practice
