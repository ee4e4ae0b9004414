from concurrent.futures import ThreadPoolExecutor
from datetime import date
from fractions import Fraction

import pytest
import sqlalchemy as sql

from epsilon_desk.foundation.errors import InputError, OverBudgetError, StorageError
from epsilon_desk.ledger.example import example_books
from epsilon_desk.services.ledger import void
from epsilon_desk.storage import recording, rows
from epsilon_desk.storage.recording import add_book
from tests.ledger.books import TESTER, YEAR, open_in, record, terms


def test_a_book_comes_back_as_it_was_stored(ledger, connect, address):
    book = example_books(date.today())[-1]
    add_book(ledger, book)
    filtered = open_in(ledger, terms(8, rule="renyi", groups=("A", "B"), **YEAR))
    other = connect(address)
    assert other.budgets() == [book.budget, filtered]
    assert other.book(book.budget).entries == book.entries


def test_decimals_stay_exact(ledger, connect, address):
    budget = open_in(ledger, terms(1))
    for _ in range(10):
        record(ledger, budget, 0.1, delta=1e-6)
    left = connect(address).book(budget).left()
    assert (left.loss, left.delta) == (0, 0)


def test_a_spend_is_checked_against_what_others_have_recorded(ledger, connect, address):
    budget = open_in(ledger, terms(1))
    record(ledger, budget, 0.2)
    record(connect(address), budget, 0.7)
    with pytest.raises(OverBudgetError, match=r"remaining ε = 0.1"):
        record(ledger, budget, 0.2)
    assert len(connect(address).book(budget).entries) == 2


def test_only_new_entries_are_read(ledger, connect, address, monkeypatch):
    budget = open_in(ledger, terms(1))
    for _ in range(20):
        record(ledger, budget, 0.01)
    record(connect(address), budget, 0.5)
    read, original = [], rows.read_entry
    monkeypatch.setattr(rows, "read_entry", lambda row: read.append(row.number) or original(row))
    assert ledger.book(budget).spent.on().loss == Fraction("0.7")
    assert read == [20, 21]


def test_a_repeated_request_is_recorded_once_even_if_it_filled_the_budget(ledger):
    budget = open_in(ledger, terms(1), "opening")
    assert open_in(ledger, terms(1), "opening") == budget
    with ThreadPoolExecutor(4) as pool:
        entries = set(pool.map(lambda _: record(ledger, budget, 1, "click"), range(4)))
    assert tuple(entries) == ledger.book(budget).entries


def test_another_request_under_the_same_id_is_not_passed_off_as_recorded(ledger):
    budget = open_in(ledger, terms(1))
    record(ledger, budget, 0.1, "click")
    for changed in ({"epsilon": 0.2}, {"epsilon": 0.1, "day": date(2026, 1, 1)}):
        with pytest.raises(InputError, match="entry 1, has other details"):
            record(ledger, budget, request_id="click", **changed)
    void(ledger, TESTER, budget, 1, "Not run")
    with pytest.raises(InputError, match="has been voided"):
        record(ledger, budget, 0.1, "click")
    with pytest.raises(InputError, match="earlier attempt opened “Staff”"):
        open_in(ledger, terms(name="B"), budget.stamp.id)


def test_names_are_matched_as_a_reader_would(ledger):
    budget = open_in(ledger, terms(name="Équipe  A"))
    assert ledger.budget("E\u0301QUIPE a") == budget
    with pytest.raises(InputError, match="already called"):
        open_in(ledger, terms(name="équipe a"))
    with pytest.raises(InputError, match=r"no budget called “B ”.*“Équipe  A”"):
        ledger.budget("B\0")


def test_text_stays_text(ledger, connect, address):
    text = "'); DROP TABLE desk_entries; -- %s :x \\ 😀"
    budget = open_in(ledger, terms(name=text))
    record(ledger, budget, 0.1, purpose=text, team=text)
    other = connect(address)
    (entry,) = other.book(other.budget(text)).entries
    assert (entry.purpose, entry.team, entry.stamp.author) == (text, text, "tester")


def test_the_number_of_budgets_is_limited(ledger, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BUDGETS", 1)
    open_in(ledger, terms())
    with pytest.raises(InputError, match="at most 1 budgets"):
        open_in(ledger, terms(name="B"))


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE desk_entries SET charged_loss = '0'",
        "DELETE FROM desk_entries",
        "UPDATE desk_budgets SET allowed_loss = '99'",
    ],
)
def test_the_database_itself_refuses_an_edit(ledger, statement):
    record(ledger, open_in(ledger, terms()), 0.5)
    with pytest.raises(StorageError), ledger.database.writing() as connection:
        connection.execute(sql.text(statement))
