"""Who has the processor: pages first, and then background jobs in turn."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_A_TURN, _SECONDS_FOR_A_PAGE = 0.5, 0.1
# While pages are being drawn, a job works this long and then pauses for up to that long.
_SECONDS_OF_WORK, _SECONDS_OF_PAUSE = 0.005, 0.15
# More pages in that time than a few people could ask for.
_CROWD, _SECONDS_FOR_A_CROWD = 24, 3


class _Page:
    def __init__(self) -> None:
        self.has_begun, self.has_ended = threading.Event(), threading.Event()
        self.began = math.inf


class Scheduler:
    def __init__(self, cores: int) -> None:
        self._cores, self._pages = cores, list[_Page]()
        # The first `cores` of them are at work.
        self._queue = deque[object]()
        self._arrivals = deque([-math.inf], maxlen=_CROWD)
        self._changed = threading.Condition()

    @property
    def is_crowded(self) -> bool:
        return time.monotonic() - self._arrivals[0] < _SECONDS_FOR_A_CROWD

    @contextmanager
    def drawing_a_page(self) -> Iterator[None]:
        """One after another, since together they would all finish late. A slow one is passed."""
        page = _Page()
        with self._changed:
            before = self._pages[-1] if self._pages else None
            self._pages.append(page)
            self._arrivals.append(time.monotonic())
        try:
            if before:
                before.has_begun.wait()
                before.has_ended.wait(_SECONDS_FOR_A_PAGE)
            page.began = time.monotonic()
            page.has_begun.set()
            yield
        finally:
            page.has_ended.set()
            with self._changed:
                self._pages.remove(page)
                self._changed.notify_all()

    def place_of(self, job: object) -> int:
        """1 for the next to work; 0 for one that is not waiting."""
        with self._changed:
            return max(0, self._queue.index(job) + 1 - self._cores) if job in self._queue else 0

    @contextmanager
    def turns(self, job: object, check: Callable[[], None]) -> Iterator[Callable[[], None]]:
        """The job must often call what this yields. `check` raises to stop it, even as it waits."""

        turn_began = work_began = 0.0

        def wait_for_a_turn() -> float:
            with self._changed:
                while self.place_of(job):
                    check()
                    self._changed.wait(_SECONDS_A_TURN)
            return time.monotonic()

        def give_way() -> None:
            nonlocal turn_began, work_began
            check()
            if (now := time.monotonic()) - work_began < _SECONDS_OF_WORK:
                return
            with self._changed:
                self._changed.wait_for(self._has_no_quick_page, _SECONDS_OF_PAUSE)
            if now - turn_began > _SECONDS_A_TURN:
                self._move(job, to_the_back=True)
                turn_began = wait_for_a_turn()
            work_began = time.monotonic()

        self._move(job, to_the_back=True)
        try:
            turn_began = work_began = wait_for_a_turn()
            yield give_way
        finally:
            self._move(job, to_the_back=False)

    def _has_no_quick_page(self) -> bool:
        """A slow page may well be waiting for the job itself."""
        return all(time.monotonic() - each.began > _SECONDS_FOR_A_PAGE for each in self._pages)

    def _move(self, job: object, *, to_the_back: bool) -> None:
        with self._changed:
            if job in self._queue:
                self._queue.remove(job)
            if to_the_back:
                self._queue.append(job)
            self._changed.notify_all()


# More jobs at once would only slow each other, since much of their work holds Python's lock.
SCHEDULER = Scheduler(cores=2)
