"""Long work in the background, so that the page stays usable and can stop it."""

import threading
import time
from collections.abc import Callable

import streamlit as st

# Takes what is being done, and the share that is done. It raises once the work is to stop.
Report = Callable[[str, float], None]

# A closed tab sends no word. A hidden one still looks about once a minute.
_UNWATCHED_SECONDS = 180
_SECONDS_BETWEEN_LOOKS = 0.5


class _StoppedError(Exception):
    pass


class Job:
    """It waits for one of the `slots`, which all jobs with this `name` share."""

    def __init__(
        self, name: str, slots: threading.Semaphore, work: Callable[[Report], None]
    ) -> None:
        self.failure = ""
        self._name, self._slots = name, slots
        self._progress = 0.0, f"Starting, or waiting for other {name}s to end"
        self._last_look = time.monotonic()
        self._ended = threading.Event()
        # A daemon, so that it cannot keep a stopped server alive.
        self.thread = threading.Thread(target=self._work, name=name, args=(work,), daemon=True)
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

    def _work(self, work: Callable[[Report], None]) -> None:
        stopped = f"The {self._name} stopped"
        try:
            while not self._slots.acquire(timeout=0.2):
                self._check()
            try:
                work(self._report)
            finally:
                self._slots.release()
        except _StoppedError:
            pass
        except MemoryError:
            self.failure = f"{stopped}: the server ran out of memory. Use fewer rows."
        except Exception:
            self.failure = f"{stopped} on an error of ours, which the server's log has."
            raise
        finally:
            self._ended.set()

    def _report(self, doing: str, share: float) -> None:
        self._check()
        self._progress = share, doing

    def _check(self) -> None:
        if not self.is_running or time.monotonic() - self._last_look > _UNWATCHED_SECONDS:
            raise _StoppedError


def watch(job: Job, has_news: Callable[[], bool], to_stop: str) -> None:
    """Its progress and a button. The page is drawn again when it ends, or has news."""
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        with st.container():
            _progress(job, has_news)
        st.button(to_stop, on_click=job.cancel, icon=":material/stop:")


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def _progress(job: Job, has_news: Callable[[], bool]) -> None:
    if not job.is_running or has_news():
        st.rerun()
    share, doing = job.look()
    st.progress(min(share, 1.0), doing)
