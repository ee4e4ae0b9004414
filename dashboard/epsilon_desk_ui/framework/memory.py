"""Returning freed memory to the operating system, which nothing does unasked."""

import ctypes
import gc
import sys
from contextlib import suppress

import pyarrow

_M_ARENA_MAX = -8  # From glibc's malloc.h.


def keep_in_one_pool() -> None:
    """Before threads start. Each would get a pool of its own, whose end cannot be given back."""
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    gc.collect()  # Rows are held in cycles.
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # Another C library.
            getattr(ctypes.CDLL(None), function)(*arguments)
