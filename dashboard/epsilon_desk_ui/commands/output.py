"""All that a command writes: whole or not at all, and in whatever encoding the console has."""

import codecs
import io
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from epsilon_desk.foundation.direction import contained
from epsilon_desk.foundation.errors import OutputError

_SPELT = {"ε": "epsilon", "δ": "delta", "σ": "sigma", "ρ": "rho", "−": "-", "“": '"', "”": '"'}


def spell_what_the_console_lacks() -> None:
    codecs.register_error("spelt", _spelt)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelt")


def write(content: bytes, path: Path | None = None) -> None:
    """To standard output, unless there is a `path`."""
    try:
        _write_file(content, path) if path else _write_standard_output(content)
    except OSError as error:
        raise OutputError(f"Cannot write {path or 'the output'}: {error.strerror}.") from None


@contextmanager
def after_recording(what: str) -> Iterator[None]:
    """Says `what`, and again if the output fails: a blind retry would pay twice."""
    tell([what])
    try:
        yield
    except OutputError as error:
        raise OutputError(f"{error} The ledger has it all the same. {what}") from None


def tell(lines: Iterable[str]) -> None:
    """For the operator alone: standard output is what gets published."""
    for line in lines:
        with suppress(OSError):  # A full log must not cost the result.
            print(contained(line), file=sys.stderr)


def say(line: str) -> None:
    """For the server and the doctor, which publish nothing."""
    with suppress(OSError):
        print(contained(line), flush=True)


def show_progress(doing: str, share: float) -> None:
    """The next line is written over it."""
    if sys.stderr.isatty():
        print(f"{doing}: {share:.0%}".ljust(32), end="\r", file=sys.stderr)


def _write_file(content: bytes, path: Path) -> None:
    target = Path(os.path.realpath(path))
    if path.exists() and not (path.is_file() and _may_be_replaced(target)):
        path.write_bytes(content)
        return
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _may_be_replaced(file: Path) -> bool:
    return os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)


def _write_standard_output(content: bytes) -> None:
    stream, left, size = sys.stdout.buffer, memoryview(content), _size_of_standard_output()
    try:
        while left:  # Unbuffered, a write can be short without failing.
            left = left[stream.write(left) :]
        stream.flush()
    except OSError:
        if size is not None:
            os.ftruncate(stream.fileno(), size)
        # Or Python would try what is left in its buffer again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _size_of_standard_output() -> int | None:
    """None unless it has been sent to a file."""
    with suppress(OSError):
        found = os.fstat(sys.stdout.fileno())
        return found.st_size if stat.S_ISREG(found.st_mode) else None
    return None


def _spelt(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    return "".join(_SPELT.get(each, ascii(each)[1:-1]) for each in letters), error.end
