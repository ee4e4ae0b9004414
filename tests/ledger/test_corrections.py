"""A list that was edited since it was imported, and totals in a list."""

from datetime import date
from fractions import Fraction

import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger.importing import compare
from epsilon_desk.tables.questions import OpenQuestionError
from tests.ledger.books import opened, spend
from tests.ledger.test_importing import compared, imported, spends_in
from tests.tables.files import misread, workbook

LIST = "date,purpose,epsilon,team\n2026-03-14,Pay gap,0.5,HR\n2026-04-20,Sick leave,0.25,HR\n"


def corrected(book, text, row, entry):
    found = compare(spends_in(text), book, "tester", {row: entry})
    return book.after(found.admitted(already_happened=False).entries)


def loss(book):
    return float(book.taken.on().loss)


@pytest.mark.parametrize(
    ("old", "new", "differences"),
    [
        ("Pay gap", "Pay gaps", ("purpose",)),
        ("Pay gap", "Equality report", ("purpose",)),
        ("03-14", "03-15", ("date",)),
        ("0.5,HR", "0.5,Legal", ("team",)),
        ("03-14,Pay gap", "05-01,Pya gap", ("date", "purpose")),
    ],
)
def test_an_edited_row_counts_twice_until_it_is_called_a_correction(old, new, differences):
    book, edited = imported(opened(2), LIST), LIST.replace(old, new)
    (found,) = compared(book, edited).resembling.values()
    assert (found.entry.number, found.differences) == (1, differences)
    assert loss(imported(book, edited)) == 1.25
    for start in (book, imported(book, edited)):
        after = corrected(start, edited, 2, 1)
        assert (loss(after), after.standing_of(after.entry(1))) == (0.75, "voided")
        assert (
            corrected(after, edited, 2, 1).entries
            == imported(after, edited).entries
            == after.entries
        )


def test_a_correction_fits_in_the_room_of_the_entry_that_it_replaces():
    book = imported(opened(1), LIST)
    assert loss(corrected(book, LIST.replace("0.5", "0.75"), 2, 1)) == 1


def test_the_same_answer_again_voids_no_second_entry():
    monthly = "date,purpose,epsilon\n2026-0{}-01,Pay,0.1\n"
    book = imported(imported(opened(), monthly.format(1)), monthly.format(2))
    once = corrected(book, monthly.format(3), 2, 2)
    assert (loss(once), once.standing_of(once.entry(2))) == (0.2, "voided")
    assert corrected(once, monthly.format(3), 2, 2).entries == once.entries


def reports(*rows):
    return "\n".join(["date,epsilon,status,purpose", *(f"{each},Pay report" for each in rows)])


def test_a_late_answer_voids_the_entry_that_was_asked_about():
    book = imported(imported(opened(10), reports("2026-03-01,3,")), reports("2026-06-01,0.5,"))
    both = reports("2026-03-01,1,", "2026-03-01,0.5,")
    assert compared(book, both).resembling[3].entry.number == 2
    assert loss(corrected(imported(book, both), both, 3, 2)) == 4.5


def test_a_real_spend_with_the_facts_of_a_corrected_entry_is_counted_once():
    book = imported(opened(10), reports("2026-03-01,1,"))
    book = corrected(book, reports("2026-02-01,1,"), 2, 1)
    both = reports("2026-02-01,1,", "2026-03-01,1,")
    assert loss(imported(book, both)) == loss(imported(imported(book, both), both)) == 2


def test_a_correction_can_be_corrected_back():
    first, second = reports("2026-03-01,2,"), reports("2026-03-01,0.2,")
    book = corrected(imported(opened(10), first), second, 2, 1)
    assert loss(corrected(book, first, 2, 3)) == 2


def test_a_listed_entry_is_paired_before_a_typed_one_and_a_plan_with_no_spend():
    book = imported(opened(10), reports("2026-04-01,0.1,"))
    assert compared(book, reports("2027-04-01,0.1,planned")).resembling == {}
    book = spend(book, 3, purpose="Pay report")
    edited = reports(f"{book.entry(2).day},0.1,")
    assert compared(book, edited).resembling[2].entry.number == 1


def test_nothing_is_paired_with_an_entry_that_is_still_listed_or_is_a_release():
    book = spend(imported(opened(2), LIST), 0.1, purpose="Table", is_release=True)
    longer = f"{LIST}2026-05-14,Pay gap,0.5,HR\n2026-06-30,Tables,0.1,\n"
    assert compared(book, longer).resembling == {}
    with pytest.raises(InputError, match="Row 5 is not like entry 3"):
        corrected(book, longer, 5, 3)


def test_a_correction_is_refused_if_the_ledger_has_changed_since_the_preview():
    book = imported(opened(2), LIST)
    with pytest.raises(InputError, match="not like entry 2"):
        compare(spends_in(LIST.replace("0.5", "0.4")), book, "tester", {2: 2})


@pytest.mark.parametrize(
    ("contents", "answers", "total"),
    [
        (misread("01b"), {}, "2.75"),
        (misread("01b"), {"totals": "leave-out"}, "2.75"),
        (misread("02b"), {}, "1.75"),
        ("name,epsilon\nPayroll total,0.5\nTotal pay,0.5\nAverage age,1\nTotal,2", {}, "2"),
    ],
)
def test_spends_are_told_from_their_total(contents, answers, total):
    found = compared(opened(10), contents, **answers)
    assert (len(found.new), found.fit.requested.loss) == (3, Fraction(total))


@pytest.mark.parametrize("others", ["Count,0.5", "Count,0.25\nMean,0.25"])
def test_a_spend_called_sum_is_not_dropped_unasked(others):
    text = f"purpose,epsilon\n{others}\nSum,0.5\nHistogram,1"
    with pytest.raises(OpenQuestionError):
        spends_in(text)
    assert compared(opened(10), text, totals="keep").fit.requested.loss == 2


@pytest.mark.parametrize(
    "last", ["Total of the above,1.75", "Total spent,1.5", "All,1.75", ",1.75"]
)
def test_a_row_that_may_be_a_total_is_asked_about(last):
    text = f"purpose,epsilon\nSick leave,0.25\nBoard,0.5\nPay gap,1\n{last}"
    with pytest.raises(OpenQuestionError) as asked:
        spends_in(text)
    assert len(spends_in(text, **{asked.value.question.key: "leave-out"}).rows) == 3


@pytest.mark.parametrize(
    "contents",
    [
        "date,purpose,epsilon\n46095,Pay,1",
        "date;purpose;epsilon\n46095,5;Pay;1",
        "date,purpose,epsilon\n20260314,Pay,1",
        workbook(A=[["date", "purpose", "epsilon"], [46095.25, "Pay", 1]]),
        workbook(
            A=[["date", "purpose", "epsilon"], [44633, "Pay", 1]],
            edit=lambda sheet: setattr(sheet.parent, "epoch", MAC_EPOCH),
        ),
    ],
    ids=["whole", "with a time", "no signs", "workbook", "from 1904"],
)
def test_a_date_saved_as_a_number(contents):
    assert spends_in(contents).rows[0].details.day == date(2026, 3, 14)
