"""What is said of a database whose contents cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager

from epsilon_desk.foundation.errors import DamageError, StorageError, UnverifiedError
from epsilon_desk.ledger.seal import NOTHING_ADDED


def damaged(cause: str) -> StorageError:
    return DamageError(
        f"The database is damaged: {cause}. Keep a copy of it, and restore the latest backup."
    )


def too_new(what: str, version: int, newest: int) -> StorageError:
    return StorageError(
        f"The database was written by a newer Epsilon Desk: {what} has version {version}, and "
        f"this one reads up to {newest}. It has not been touched. Upgrade Epsilon Desk."
    )


@contextmanager
def reading_rows(what: str) -> Iterator[None]:
    """A row that makes no sense means damage."""
    try:
        yield
    except (ValueError, TypeError, AttributeError, LookupError):
        raise damaged(f"{what} cannot be read") from None


@contextmanager
def about_to_add() -> Iterator[None]:
    """If the record does not verify, it also says what follows from that."""
    try:
        yield
    except UnverifiedError as error:
        raise UnverifiedError(f"{error} {NOTHING_ADDED}") from None
