"""The memory that all uploads share."""

import os
import threading
from weakref import WeakSet

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Number
from epsilon_desk_ui.framework import memory, streamlit_internals

VARIABLE = "EPSILON_DESK_UPLOAD_MB"
BUSY = (
    "The server is busy: other open files fill the room that it has for uploads. Close any that "
    "you have open in another tab, or try again in a few minutes."
)
_MEGABYTES = Number(VARIABLE, low=1, high=10**6, whole=True)
_USUAL_MEGABYTES = "600"


class Allotment:
    """One file's part of the room, held for as long as anything refers to it."""

    size = 0

    def grow_to(self, size: int) -> None:
        if size > most_bytes():
            raise InputError(f"This server has room for {most_bytes() // 2**20:,} MB of uploads.")
        with _LOCK:
            if size - self.size > free_bytes():
                streamlit_internals.forget_closed_tabs(at_once=True)
                memory.give_back()
            if size - self.size > free_bytes():
                raise InputError(BUSY)
            self.size = max(self.size, size)
            _SHARES.add(self)


_SHARES = WeakSet[Allotment]()
_LOCK = threading.RLock()


def most_bytes() -> int:
    typed = os.environ.get(VARIABLE) or _USUAL_MEGABYTES
    return int(_MEGABYTES.check(_MEGABYTES.read(typed))) * 2**20


def free_bytes() -> int:
    with _LOCK:
        return most_bytes() - sum(each.size for each in _SHARES)
