"""A process of our own that answers each line with one line, for work that holds Python's lock."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


class Worker:
    """It runs `module`, which calls `answer_lines`. One that has died is started again."""

    def __init__(self, module: str) -> None:
        self._command = [sys.executable, "-P", "-m", module]
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()

    def start(self) -> subprocess.Popen[bytes]:
        """Returns at once, so that it can get ready while the caller does."""
        with self._lock:
            if not self._process or self._process.poll() is not None:
                pipe = subprocess.PIPE
                self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe)
            return self._process

    def ask(self, line: bytes) -> bytes:
        """Empty if it died on the way."""
        with self._lock:
            process = self.start()
            assert process.stdin
            assert process.stdout
            with suppress(OSError):
                process.stdin.write(line + b"\n")
                process.stdin.flush()
            reply = process.stdout.readline()
        return reply[:-1] if reply.endswith(b"\n") else b""


def answer_lines(answer: Callable[[bytes], bytes]) -> None:
    """Until the parent has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent.
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(answer(line) + b"\n")
        sys.stdout.buffer.flush()
