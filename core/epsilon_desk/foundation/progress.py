"""How long work tells of its progress."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

# Takes the share that is done. It raises to stop the work.
Progress = Callable[[float], None]
_Item = TypeVar("_Item")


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
