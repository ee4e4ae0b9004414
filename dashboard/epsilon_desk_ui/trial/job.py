"""A trial at work in the background, so that the page stays usable and can stop it."""

import threading
import time
from collections.abc import Sequence

from epsilon_desk.trials.sweep import Task, Trial
from epsilon_desk.trials.wording import task_text

NAME = "model trial"
# More at once would only slow each other, and everyone's sliders.
_SLOTS = threading.Semaphore(2)
# A closed tab sends no word. A hidden one still looks about once a minute.
_UNWATCHED_SECONDS = 180


class _StoppedError(Exception):
    pass


class Job:
    def __init__(self, trial: Trial, wanted: Sequence[Task]) -> None:
        self.trial = trial
        self.failure = ""
        self._progress = 0.0, "Starting, or waiting for other trials to end"
        self._last_look = time.monotonic()
        self._ended = threading.Event()
        # A daemon, so that it cannot keep a stopped server alive.
        self.thread = threading.Thread(target=self._work, name=NAME, args=(wanted,), daemon=True)
        self.thread.start()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    def look(self) -> tuple[float, str]:
        """The share that is done, and what is being done. It stops if nobody looks."""
        self._last_look = time.monotonic()
        return self._progress

    def cancel(self) -> None:
        self._ended.set()

    def _work(self, wanted: Sequence[Task]) -> None:
        try:
            while not _SLOTS.acquire(timeout=0.2):
                self._check()
            try:
                self.trial.work(wanted, self._report)
            finally:
                _SLOTS.release()
        except _StoppedError:
            pass
        except MemoryError:
            self.failure = "The trial stopped: the server ran out of memory. Use fewer rows."
        except Exception:
            self.failure = "The trial stopped on an error of ours, which the server's log has."
            raise
        finally:
            self._ended.set()

    def _report(self, task: Task, share: float) -> None:
        self._check()
        self._progress = share, task_text(task)

    def _check(self) -> None:
        if not self.is_running or time.monotonic() - self._last_look > _UNWATCHED_SECONDS:
            raise _StoppedError
