"""Errors whose messages are written for the person at the screen."""


class EpsilonDeskError(Exception):
    """Base of every error that the product raises on purpose."""


class InputError(EpsilonDeskError, ValueError):
    """A value that cannot be used. `path` locates it, as in "scaling.people", where known."""

    def __init__(self, message: str, path: str = "") -> None:
        super().__init__(message)
        self.path = path


class FormatError(EpsilonDeskError, ValueError):
    """A link or file that cannot be opened."""


class RefusedError(EpsilonDeskError):
    """Something that a budget's terms, or a limit for its people, do not allow."""


class OverBudgetError(RefusedError):
    """A spend that does not fit."""


class StorageError(EpsilonDeskError):
    """A database that cannot be used. The message never holds a password."""


class DamageError(StorageError):
    """A database whose contents make no sense."""


class UnverifiedError(StorageError):
    """A record that does not agree with its chain of hashes, or with a seal."""


class AccessError(EpsilonDeskError):
    """Something that this visitor may not see or do."""


class OutputError(EpsilonDeskError):
    """A file, or standard output, that cannot be written."""
