"""Real processes, racing and dying."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from tests.ledger.books import open_in, record, terms


@pytest.fixture
def start(address):
    running = []

    def start_spenders(count):
        command = [sys.executable, "-m", "tests.storage.spender"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        new = [
            subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) for _ in range(count)
        ]
        running.extend(new)
        assert [each.stdout.readline() for each in new] == ["ready\n"] * count
        return new

    yield start_spenders
    for process in running:
        process.kill()
        process.communicate()


def all_at_once(processes, order):
    for process in processes:
        print(order, file=process.stdin)
    return Counter(process.stdout.readline().strip() for process in processes)


def test_eight_racing_from_an_empty_database_never_overspend_or_count_twice(start, ledger):
    racers = start(8)
    assert all_at_once(racers, "open") == {"Staff": 1, "taken": 7}
    assert all_at_once(racers, "spend 0.1 one-click") == {"1": 8}
    assert all_at_once(racers, "spend 0.25") == {"2": 1, "3": 1, "4": 1, "refused": 5}
    for number, last in enumerate(("0.08", "0.04", "0.02", "0.01"), 5):
        assert all_at_once(racers, f"spend {last}") == {str(number): 1, "refused": 7}
    assert ledger.book(ledger.budget("Staff")).spent.on().loss == 1


def test_one_killed_inside_its_transaction_leaves_no_trace_and_no_lock(start, ledger):
    budget, doomed = open_in(ledger, terms(1)), start(1)
    assert all_at_once(doomed, "spend 0.1") == {"1": 1}
    all_at_once(doomed, "hang")
    assert all_at_once(doomed, "spend 0.5") == {"written, not committed": 1}
    doomed[0].kill()
    assert record(ledger, budget, 0.9).number == 2


def test_those_killed_in_full_flow_lose_no_acknowledged_entry(start, ledger):
    budget, acknowledged = open_in(ledger, terms(1)), set()
    for wanted, process in enumerate(start(3), 20):
        print("flood", file=process.stdin)
        acknowledged |= {process.stdout.readline().strip() for _ in range(wanted)}
        process.kill()
        acknowledged |= set(process.stdout.read().split())
    book = ledger.book(budget)
    assert acknowledged <= {entry.stamp.id for entry in book.entries}
    assert len(book.entries) - len(acknowledged) <= 3
    assert book.spent.on().loss == Fraction(len(book.entries), 10**6)
