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
