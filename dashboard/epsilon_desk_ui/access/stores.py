"""The pages' only way to stored data. Each function raises an AccessError for a stranger."""

from epsilon_desk.services.actor import Actor
from epsilon_desk.storage.database import Database, configured
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.records import record_of, record_with_proof, sealed_entries
from epsilon_desk.storage.releases import find_release
from epsilon_desk_ui.access import visitors

__all__ = [
    "Ledger",
    "actor",
    "database",
    "find_release",
    "ledger",
    "record_of",
    "record_with_proof",
    "sealed_entries",
]


def actor() -> Actor:
    return visitors.visitor().admitted()


def database() -> Database:
    visitors.visitor().admitted()
    return configured()


def ledger() -> Ledger:
    return Ledger(database())
