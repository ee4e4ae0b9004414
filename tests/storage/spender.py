"""A process for the tests to race and kill. It prints each outcome as it is acknowledged."""

import itertools
import sys
import time

import sqlalchemy as sql

from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.storage.database import configured
from epsilon_desk.storage.ledger import Ledger
from tests.ledger.books import open_in, record, terms

ledger = Ledger(configured())
print("ready", flush=True)

for line in sys.stdin:
    order, *arguments = line.split()
    if order == "open":
        try:
            outcome = open_in(ledger, terms(1)).terms.name
        except InputError:
            outcome = "taken"
    elif order == "spend":
        try:
            outcome = record(
                ledger, ledger.budget("Staff"), float(arguments[0]), *arguments[1:]
            ).number
        except OverBudgetError:
            outcome = "refused"
    elif order == "flood":
        for _ in itertools.count():
            print(record(ledger, ledger.budget("Staff"), 1e-6).stamp.id, flush=True)
    else:

        @sql.event.listens_for(ledger.database.backend.engine, "after_execute")
        def hang(_, statement, *__):
            if isinstance(statement, sql.Insert):
                print("written, not committed", flush=True)
                time.sleep(600)

        outcome = "armed"
    print(outcome, flush=True)
