"""Who has the processor: pages first, and then background jobs in turn."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_SECONDS_A_TURN = 0.5
# While pages are being drawn, a job works this long and then pauses for up to that long.
_SECONDS_OF_WORK, _SECONDS_OF_PAUSE = 0.005, 0.15


class Scheduler:
    def __init__(self, cores: int) -> None:
        self._cores, self._pages = cores, 0
        # The first `cores` of them are at work.
        self._queue = deque[object]()
        self._changed = threading.Condition()

    def drawing_a_page(self) -> AbstractContextManager[None]:
        return self._counting(1)

    def waiting_for_a_job(self) -> AbstractContextManager[None]:
        """Within `drawing_a_page`, or the job would give way to the page that waits for it."""
        return self._counting(-1)

    @contextmanager
    def _counting(self, pages: int) -> Iterator[None]:
        self._count(pages)
        try:
            yield
        finally:
            self._count(-pages)

    def _count(self, pages: int) -> None:
        with self._changed:
            self._pages += pages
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
                self._changed.wait_for(lambda: not self._pages, _SECONDS_OF_PAUSE)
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

    def _move(self, job: object, *, to_the_back: bool) -> None:
        with self._changed:
            if job in self._queue:
                self._queue.remove(job)
            if to_the_back:
                self._queue.append(job)
            self._changed.notify_all()


# More jobs at once would only slow each other, since much of their work holds Python's lock.
SCHEDULER = Scheduler(cores=2)
