"""How long work tells of its progress, and learns that nobody is waiting for it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

# Takes the share that is done. It raises to stop the work.
Progress = Callable[[float], None]
_Item = TypeVar("_Item")


_CHECK: ContextVar[Callable[[], object] | None] = ContextVar("check", default=None)


@contextmanager
def stoppable_by(check: Callable[[], object]) -> Iterator[None]:
    """For work too deep to be handed a Progress. `check` raises to stop it."""
    token = _CHECK.set(check)
    try:
        yield
    finally:
        _CHECK.reset(token)


def checkpoint() -> None:
    if check := _CHECK.get():
        check()


def unwatched(_: float) -> None:
    pass


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """For one of `count` equal parts of the work."""
    return lambda share: progress((index + share) / count)


def in_turn(items: Sequence[_Item], progress: Progress) -> Iterator[tuple[_Item, Progress]]:
    """Each item, with the progress of its own part of the work."""
    for index, item in enumerate(items):
        progress(index / len(items))
        yield item, part_of(progress, index, len(items))
