"""A process for the tests to race and kill. It sends each outcome as it is acknowledged."""

import itertools
import time

import sqlalchemy as sql

from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.services.requests import approve
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger
from tests.ledger.books import TESTER, open_in, record, terms


def serve(address, pipe):
    ledger = Ledger(Database.at(address))

    def hang_after(table):
        @sql.event.listens_for(ledger.database.backend.engine, "after_execute")
        def hang(_, statement, *__):
            if isinstance(statement, sql.Insert) and statement.table.name == table:
                pipe.send("written, not committed")
                time.sleep(600)

    def spend(epsilon, request_id="", name="Staff"):
        return record(ledger, ledger.budget(name), epsilon, request_id)

    orders = {
        "open": lambda: open_in(ledger, terms(1)).terms.name,
        "spend": lambda *arguments: spend(*arguments).number,
        "approve": lambda number: (
            approve(ledger, TESTER, ledger.budget("Staff"), number).reservation
        ),
        "flood": lambda: [pipe.send(spend(1e-6).stamp.id) for _ in itertools.count()],
        "hang after": hang_after,
    }
    pipe.send("ready")
    while True:
        order, *arguments = pipe.recv()
        try:
            pipe.send(orders[order](*arguments))
        except InputError:
            pipe.send("taken")
        except OverBudgetError:
            pipe.send("refused")
