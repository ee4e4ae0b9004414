"""Long work in the background, so that the page stays usable and can stop it."""

import threading
import time
from collections.abc import Callable

import streamlit as st

from epsilon_desk.foundation.progress import stoppable_by
from epsilon_desk_ui.framework import streamlit_internals
from epsilon_desk_ui.framework.scheduler import SCHEDULER

# Takes what is being done, and the share that is done. It raises once the work is to stop.
Report = Callable[[str, float], None]

# Time for a tab to reconnect.
_SECONDS_WITHOUT_A_TAB = 10
_SECONDS_BETWEEN_LOOKS = 0.5


class _StoppedError(Exception):
    pass


class BackgroundJob:
    """It takes turns with all other jobs, and stops once its tab has closed."""

    def __init__(self, name: str, work: Callable[[Report], None]) -> None:
        self.failure = ""
        self._name, self._progress = name, (0.0, "Starting")
        self._has_a_tab, self._last_seen = streamlit_internals.connection_check(), time.monotonic()
        self._ended = threading.Event()
        # A daemon, so that it cannot keep a stopped server alive.
        self.thread = threading.Thread(target=self._work, name=name, args=(work,), daemon=True)
        self.thread.start()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    def look(self) -> tuple[float, str]:
        """The share that is done, and what is being done."""
        (share, doing), place = self._progress, SCHEDULER.place_of(self)
        return share, f"{doing}. Taking turns: number {place} in the queue" if place else doing

    def cancel(self) -> None:
        self._ended.set()

    def _work(self, work: Callable[[Report], None]) -> None:
        def report(doing: str, share: float) -> None:
            self._progress = share, doing
            give_way()

        stopped = f"The {self._name} stopped"
        try:
            with SCHEDULER.turns(self, self._check) as give_way, stoppable_by(give_way):
                work(report)
        except _StoppedError:
            pass
        except MemoryError:
            self.failure = f"{stopped}: the server ran out of memory. Use fewer rows."
        except Exception:
            self.failure = f"{stopped} on an error of ours, which the server's log has."
            raise
        finally:
            self._ended.set()

    def _check(self) -> None:
        if self._has_a_tab():
            self._last_seen = time.monotonic()
        if not self.is_running or time.monotonic() - self._last_seen > _SECONDS_WITHOUT_A_TAB:
            raise _StoppedError


def watch(job: BackgroundJob, has_news: Callable[[], bool], to_stop: str) -> None:
    """Its progress and a button. The page is drawn again when it ends, or has news."""
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        with st.container():
            _progress(job, has_news)
        st.button(to_stop, on_click=job.cancel, icon=":material/stop:")


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def _progress(job: BackgroundJob, has_news: Callable[[], bool]) -> None:
    if not job.is_running or has_news():
        st.rerun()
    share, doing = job.look()
    st.progress(min(share, 1.0), doing)
