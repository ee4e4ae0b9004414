"""Real processes, racing and dying."""

import multiprocessing
import sys
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from types import ModuleType
from typing import Any, NamedTuple

import pytest

from epsilon_desk.services.requests import approve
from tests.ledger.books import TESTER, ask, limit, open_in, record, terms
from tests.storage import spender

# Each is forked from one that has made its imports, and shares nothing else with the tests.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([spender.__name__, "psycopg"])


class Spender(NamedTuple):
    process: Any
    pipe: Any


@pytest.fixture
def start(address, monkeypatch):
    running = []
    # Or each would run the last page that a test has drawn, which Streamlit leaves there.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))

    def start_spenders(count):
        for _ in range(count):
            ours, theirs = PROCESSES.Pipe()
            process = PROCESSES.Process(target=spender.serve, args=(address, theirs))
            process.start()
            theirs.close()
            running.append(Spender(process, ours))
        assert [each.pipe.recv() for each in running[-count:]] == ["ready"] * count
        return running[-count:]

    yield start_spenders
    for each in running:
        each.process.kill()
        each.process.join()


def each_at_once(racers, orders):
    for racer, order in zip(racers, orders, strict=True):
        racer.pipe.send(order)
    return Counter(racer.pipe.recv() for racer in racers)


def all_at_once(racers, *order):
    return each_at_once(racers, [order] * len(racers))


def test_eight_racing_from_an_empty_database_never_overspend_or_count_twice(start, ledger):
    racers = start(8)
    assert all_at_once(racers, "open") == {"Staff": 1, "taken": 7}
    assert all_at_once(racers, "spend", 0.1, "one-click") == {1: 8}
    assert all_at_once(racers, "spend", 0.25) == {2: 1, 3: 1, 4: 1, "refused": 5}
    for number, last in enumerate((0.08, 0.04, 0.02, 0.01), 5):
        assert all_at_once(racers, "spend", last) == {number: 1, "refused": 7}
    assert ledger.book(ledger.budget("Staff")).spent.on().loss == 1
    assert ledger.verify().length == 1 + 8 + 33


def test_of_racing_approvals_one_gets_the_last_epsilon(start, ledger):
    budget, racers = open_in(ledger, terms(1, needs_approval=True)), start(4)
    for _ in range(5):
        ask(ledger, budget, 0.5)
    assert all_at_once(racers, "approve", 1) == {1: 1, "taken": 3}
    assert each_at_once(racers, [("approve", n) for n in range(2, 6)]) == {2: 1, "refused": 3}
    kinds = Counter(each.kind for each in ledger.book(budget).events)
    assert kinds == {"requested": 5, "approved": 2, "refused": 3}
    assert ledger.verify().length == 1 + 2 + 10


def test_two_budgets_racing_under_one_limit_never_pass_it(start, ledger):
    budgets, racers = [open_in(ledger, terms(1, name=name)) for name in "AB"], start(6)
    limit(ledger, 1)
    for epsilon, admitted in ((0.3, 3), (0.06, 1), (0.02, 2)):
        outcomes = each_at_once(racers, [("spend", epsilon, "", name) for name in "ABABAB"])
        assert outcomes["refused"] == 6 - admitted
    assert sum(book.spent.on().loss for book in ledger.books(budgets)) == 1


@pytest.mark.parametrize("table", ["desk_entries", "desk_chain", "desk_events"])
def test_one_killed_inside_an_approval_leaves_no_trace_and_no_lock(start, ledger, table):
    budget, doomed = open_in(ledger, terms(1)), start(1)
    ask(ledger, budget, 0.5)
    seal = ledger.seal()
    all_at_once(doomed, "hang after", table)
    assert all_at_once(doomed, "approve", 1) == {"written, not committed": 1}
    doomed[0].process.kill()
    assert ledger.verify() == seal
    assert approve(ledger, TESTER, budget, 1).reservation == 1
    assert record(ledger, budget, 0.5).number == 2


def test_those_killed_in_full_flow_lose_no_acknowledged_entry(start, ledger):
    budget, acknowledged = open_in(ledger, terms(1)), set()
    for wanted, (process, pipe) in enumerate(start(3), 20):
        pipe.send(["flood"])
        acknowledged |= {pipe.recv() for _ in range(wanted)}
        process.kill()
        with suppress(EOFError):
            while True:
                acknowledged.add(pipe.recv())
    book = ledger.book(budget)
    assert acknowledged <= {entry.stamp.id for entry in book.entries}
    assert len(book.entries) - len(acknowledged) <= 3
    assert book.spent.on().loss == Fraction(len(book.entries), 10**6)
    assert ledger.verify().length == 1 + len(book.entries)
