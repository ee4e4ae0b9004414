from fractions import Fraction

import pytest

from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.ledger.export import entries_csv
from epsilon_desk.ledger.importing import compare
from epsilon_desk.ledger.spend_rows import read_spends
from epsilon_desk.tables.questions import OpenQuestionError
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from tests.ledger.books import TODAY, YEAR, carry_out, opened, plan, spend, void

SPENDS = "date,purpose,epsilon\n2026-03-14,Pay,0.1\n2026-03-14,Pay,0.1\n2026-04-20,Leave,0.25\n"


def spends_in(data, **answers):
    contents = data if isinstance(data, bytes) else data.encode()
    return read_spends(Reading(contents, answers, Contents.ITEMS), TODAY)


def compared(book, data, **answers):
    return compare(spends_in(data, **answers), book, "tester")


def imported(book, data, *, already_happened=False):
    return book.after(compared(book, data).admitted(already_happened=already_happened).entries)


def test_identical_rows_are_separate_spends_but_a_file_counts_once():
    book = imported(opened(), SPENDS)
    assert book.spent.on().loss == Fraction("0.45")
    resaved = "My spends\nε; Purpose;DATE\n0,250;leave;20.04.2026\n" + "0,1;Pay;14.03.2026\n" * 2
    assert imported(imported(book, SPENDS), resaved).entries == book.entries
    longer = compared(book, SPENDS + "2026-03-14,Pay,0.1\n")
    assert (list(longer.known), list(longer.new)) == ([2, 3, 4], [5])


def test_a_rows_id_is_stored_so_it_must_never_change():
    ids = [each.stamp.id for each in imported(opened(), SPENDS).entries]
    assert ids[:2] == [
        "import-a068b53e27f9b2107c1659c5a0ef08cd",
        "import-a068b53e27f9b2107c1659c5a0ef08cd-2",
    ]


def test_someone_elses_id_column_is_not_trusted():
    book = imported(opened(), "id,purpose,epsilon\n1,Pay,0.1\n")
    assert len(imported(book, "id,purpose,epsilon\n1,Leave,0.1\n").entries) == 2


def test_every_bad_row_is_named_and_nothing_is_added():
    rows = {
        "2026-03-14,Pay,soon,,": "“soon” is not a number",
        "2026-03-14,Pay,-1,,": "must be a number from",
        "2026-03-14,Pay,,,": "epsilon is empty",
        "2026-03-14,,1,,": "“Purpose” cannot be empty",
        "2026-02-30,Pay,1,,": "is not a date",
        "2025-03-14,Pay,1,,": "outside the budget's period",
        "2026-03-14,Pay,1,Mars,": "no group “Mars”",
        "2026-03-14,Pay,1,,perhaps": "status “perhaps”",
    }
    text = "\n".join(["date,purpose,epsilon,group,status", "2026-03-14,Fine,0.1,,", *rows])
    found = compared(opened(**YEAR), text)
    assert list(found.problems) == list(range(3, 11))
    assert all(map(str.__contains__, found.problems.values(), rows.values()))
    with pytest.raises(InputError, match=r"(?s)Nothing was imported.*Row 3:.*Row 10:"):
        found.admitted(already_happened=True)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("date,purpose,epsilon\n01/02/2026,Pay,1", "dates"),
        ("purpose;epsilon\nPay;1,125", "decimal"),
        ("purpose,epsilon\nPay,0.5\nTotal,0.75", "totals"),
    ],
)
def test_an_open_question_stops_it(text, key):
    with pytest.raises(OpenQuestionError) as asked:
        compared(opened(), text)
    assert asked.value.question.key == key


@pytest.mark.parametrize("status", ["spent", "planned"])
def test_what_does_not_fit_is_refused_whole_unless_it_has_happened(status):
    text = f"purpose,epsilon,status\nPay,0.6,spent\nLeave,0.6,{status}\n"
    with pytest.raises(OverBudgetError, match=r"shortfall ε = 0\.2"):
        imported(opened(), text)
    book = imported(opened(), text, already_happened=True)
    assert [each.is_over_budget for each in book.entries] == [False, status == "spent"]
    assert imported(book, text).entries == book.entries


def test_a_row_that_turns_from_planned_to_spent_carries_out_its_plan():
    text = "date,purpose,epsilon,status\n2026-03-14,Pay,0.6,{}\n"
    book = imported(imported(opened(), text.format("planned")), text.format("spent"))
    assert book.standing_of(book.entry(1)) == "carried out"
    assert book.taken.on().loss == book.spent.on().loss == Fraction("0.6")
    for status in ("planned", "spent"):
        assert imported(book, text.format(status)).entries == book.entries


def busy(rule):
    book = opened(30, rule=rule, groups=["North", "South"])
    book = spend(book, 0.1, kind="queries", count=52, noise="laplace", purpose="=SUM(A1);+1")
    book = spend(book, 1, delta=1e-8, group="North", purpose="2026", team="007")
    book = spend(book, kind="queries", noise="gaussian")
    book = plan(void(spend(book, 2), 4), 0.5)
    return plan(carry_out(book, 6), 0.25)


@pytest.mark.parametrize("rule", ["addition", "renyi"])
def test_our_export_adds_nothing_to_its_own_budget_and_moves_whole_to_another(rule):
    book = busy(rule)
    export = entries_csv(book)
    assert imported(book, export).entries == book.entries
    moved = imported(opened(30, rule=rule, groups=["North", "South"]), export)
    assert [(e.purpose, e.team) for e in moved.entries[:2]] == [
        ("=SUM(A1);+1", ""),
        ("2026", "007"),
    ]
    assert moved.taken.on().loss == pytest.approx(book.taken.on().loss, rel=1e-10)
    assert (moved.taken.on().delta, +moved.mechanisms) == (book.taken.on().delta, +book.mechanisms)
    assert imported(imported(moved, export), entries_csv(moved)).entries == moved.entries
    later = imported(moved, entries_csv(carry_out(book, 8)))
    assert later.taken.on() == later.spent.on() == moved.taken.on()


def test_an_edited_export_is_not_taken_for_the_entry_or_given_its_mechanisms_credit():
    book = spend(opened(10, rule="renyi"), 0.5)
    edited = entries_csv(book).replace(b",0.5,0,", b",2,0,")
    assert "id of entry 1" in compared(book, edited).problems[2]
    fresh = opened(10, rule="renyi")
    assert imported(fresh, edited).spent.on() == spend(fresh, 2).spent.on()


def test_a_row_copied_within_an_export_is_one_more_spend():
    book = imported(opened(), SPENDS)
    export = entries_csv(book)
    longer = export + export.splitlines(keepends=True)[1]
    for start in (book, opened()):
        after = imported(imported(start, longer), longer)
        assert len({each.stamp.id for each in after.entries}) == len(after.entries) == 4


def test_a_list_is_still_known_after_its_budget_has_moved():
    text = "date,purpose,epsilon,status\n2026-03-14,Pay,0.4,{}\n"
    book = imported(imported(opened(), text.format("planned")), text.format("carried out"))
    moved = imported(opened(), entries_csv(book))
    assert imported(moved, text.format("spent")).spent.on().loss == Fraction("0.4")


def test_a_row_whose_entry_was_voided_says_so():
    found = compared(void(imported(opened(), SPENDS), 3), SPENDS)
    assert "Voided in the ledger earlier, so not counted: row 4." in found.summary
