"""Whether the database can do its job, for the operator."""

from epsilon_desk.ledger.seal import Seal
from epsilon_desk.storage.database import configured
from epsilon_desk.storage.ledger import Ledger


def database_place() -> str:
    return configured().backend.description


def check_quickly() -> None:
    """Raises a StorageError unless it answers, and its record verified when last checked."""
    if configured().backend.exists:
        Ledger(configured()).seal()


def check_thoroughly() -> Seal:
    """Also that it can be written to, and can hold any name. An empty one gets its tables."""
    configured().check_writable()
    return Ledger(configured()).verify()
