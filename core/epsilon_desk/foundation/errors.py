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


class OverBudgetError(EpsilonDeskError):
    """A spend that a budget refuses."""


class StorageError(EpsilonDeskError):
    """A database that cannot be used. The message never holds a password."""


class AccessError(EpsilonDeskError):
    """Something that this visitor may not see or do."""
