"""A ledger of 10,000 entries beside one of 100, on each database.

python -m benchmarks.ledger_speed
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from datetime import date, timedelta
from functools import cache, partial
from itertools import count
from statistics import median

from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Stamp
from epsilon_desk.storage.backends import VARIABLE
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.recording import add_book
from tests.launching import run_page, serving
from tests.ledger.books import making, opened, record
from tests.postgres import postgres

LIMIT, RECORDING_LIMIT = 3, 1.5
# Ten times the entries may take at most 15 times as long to verify.
VERIFIED_SIZES, LINEAR_LIMIT = (1_000, 10_000), 15
SIZES = (100, 10_000)
ROUNDS, COMMAND_ROUNDS = 25, 5
GROUPS = ("North", "South", "West")
SPEND = "-m epsilon_desk_ui ledger spend Staff --epsilon 0.001 --purpose Benchmark"


@cache
def a_year_of(size: int, digits: int) -> Book:
    """Twelve teams and three groups. With more `digits`, more of the entries differ in ε."""
    draw, book = random.Random(size), opened(500, groups=GROUPS)
    for _ in range(size):
        make = making(
            book.budget,
            float(f"{10 ** draw.uniform(-3, -1.5):.{digits}g}"),
            day=date.today() - timedelta(days=draw.randrange(365)),
            team=f"Team {draw.randrange(12)}",
            group=draw.choice(("", "", *GROUPS)),
        )
        book = book.after([make(book, Stamp("benchmark"))])
    return book


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(books: list[Book], addresses: list[str]) -> dict[str, list[float]]:
    """Each task's median time for each book. The books take turns."""
    times = defaultdict(lambda: [[] for _ in books])
    with ExitStack() as stack:
        tasks = []
        for index, (book, address) in enumerate(zip(books, addresses, strict=True)):
            ledger = Ledger(Database.at(address))
            add_book(ledger, book)
            stack.callback(ledger.database.backend.engine.dispose)
            start = time.perf_counter()
            stream = stack.enter_context(stack.enter_context(serving(database=address)).stream())
            times["server's start"][index].append(time.perf_counter() - start)
            run_page(stream, "techniques")  # Not the home page, which reads the ledger.
            rerun = partial(run_page, stream, "ledger")
            times["first visit"][index].append(seconds(rerun))
            spend = partial(record, ledger, book.budget, 0.001, day=date.today())
            tasks.append({"spend": spend, "rerun after a spend": rerun, "rerun": rerun})
        for _ in range(ROUNDS):
            for index, named in enumerate(tasks):
                for name, task in named.items():
                    times[name][index].append(seconds(task))
    for _ in range(COMMAND_ROUNDS):
        for index, address in enumerate(addresses):
            options = {"env": os.environ | {VARIABLE: address}, "capture_output": True}
            command = partial(
                subprocess.run, [sys.executable, *SPEND.split()], check=True, **options
            )
            times["spend by command"][index].append(seconds(command))
    return {name: list(map(median, each)) for name, each in times.items()}


def verifying(addresses: list[str], digits: int) -> list[float]:
    ledgers = [Ledger(Database.at(address)) for address in addresses]
    for ledger, size in zip(ledgers, VERIFIED_SIZES, strict=True):
        add_book(ledger, a_year_of(size, digits))
    # Each time as a new process would, with no book kept.
    rounds = [
        [seconds(Ledger(Database(each.database.backend)).verify) for each in ledgers]
        for _ in range(COMMAND_ROUNDS)
    ]
    for each in ledgers:
        each.database.backend.engine.dispose()
    return list(map(median, zip(*rounds, strict=True)))


def main() -> int:
    limits = dict.fromkeys(("spend", "spend by command"), RECORDING_LIMIT) | {
        "verify": LINEAR_LIMIT
    }
    misses = 0
    with postgres() as server, tempfile.TemporaryDirectory() as folder:
        files = (f"sqlite:///{folder}/{number}" for number in count())
        for kinds, digits in (("12 kinds", 1), ("all differ", 7)):
            books = [a_year_of(size, digits) for size in SIZES]
            for database, new in (("SQLite", files.__next__), ("PostgreSQL", server.new_database)):
                times = measure(books, [new(), new()])
                times["verify"] = verifying([new(), new()], digits)
                for name, (few, many) in times.items():
                    misses += (is_missed := many / few > limits.get(name, LIMIT))
                    figures = f"{1000 * few:7.1f} ms {1000 * many:7.1f} ms {many / few:5.2f} ×"
                    mark = " missed" if is_missed else ""
                    print(f"{kinds:11} {database:11} {name:20} {figures}{mark}", flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
