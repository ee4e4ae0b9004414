"""The release, the ledger's import and the frontier's own results, each from a table."""

from datetime import date

import pytest

from epsilon_desk.checks.frontier.series import OWN
from epsilon_desk.storage import database
from epsilon_desk.storage.ledger import Ledger
from tests.dashboard.desk import Desk, uploaded
from tests.ledger.books import open_in, terms
from tests.tables.files import misread, workbook

PAY = b"who,team,pay\n" + b"".join(b"p%d,Sales,%d\n" % (n, 51_234 + n) for n in range(300))


@pytest.fixture
def ledger():
    return Ledger(database.configured())


def planned(contents=PAY):
    desk = uploaded("release", contents)
    desk.set("selectbox", "Of the column", "pay")
    desk.set("selectbox", "Grouped by", "")
    desk.set("text_input", "Highest value", "100,000")
    if any("Staff" in each.options for each in desk.app.selectbox):
        assert not can_spend(desk)
        desk.set("selectbox", "Charged to", "Staff")
    return desk


def test_an_example_needs_no_file_and_touches_no_real_budget(ledger):
    real = open_in(ledger, terms(5))
    desk = Desk("release")
    desk.press("Made-up salaries")
    desk.press("Spend ε = 1 and release")
    assert "Do not rely on “Legal”" in desk.text
    assert "Made up: the people and the budget are invented" in desk.text
    shown = desk.text
    desk.run()
    assert desk.text == shown
    desk.press("Plan another release")
    assert "Left afterwardsε = 8" in desk.text
    assert "Entry 1 has this title" in desk.text
    desk.set("text_input", "Groups, with commas between", "Sales; Audit")
    assert "For you alone: No row is in “Audit”." in desk.text
    assert ledger.book(real).entries == ()


def test_a_release_of_two_statistics_shows_both():
    desk = Desk("release")
    desk.press("Made-up salaries")
    desk.set("multiselect", "Figures to release", ["mean", "count"])
    desk.press("Spend ε = 1 and release")
    assert "Mean of salary by department" in desk.text
    assert "Count of rows by department" in desk.text


def test_a_real_file_is_never_charged_to_the_ledgers_example(ledger):
    desk = Desk("ledger")
    desk.press("Try a made-up example")
    real = open_in(ledger, terms(5))
    desk.go("release")
    desk.app.file_uploader[0].upload("file.csv", PAY)
    desk.run()
    desk.set("multiselect", "Figures to release", ["count"])
    desk.set("selectbox", "Charged to", "Staff")
    desk.press("Spend ε = 1 and release")
    assert len(ledger.book(real).entries) == 1


def test_a_refusal_offers_what_is_left_and_the_release_can_be_shown_again(ledger):
    budget = open_in(ledger, terms(0.4))
    desk = planned()
    assert "The budget refuses it" in desk.text
    assert not any(each.label.startswith("Spend") for each in desk.app.button)
    desk.press("ε = 0.4, all that is left")
    desk.press("Spend ε = 0.4 and release")
    figures = desk.text.split("Flag")[1].split("Downloading")[0]
    other = Desk("release")
    chooser = other.widget("selectbox", "Show one again, at no cost")
    other.set("selectbox", chooser.label, f"{budget.stamp.id}/1")
    assert figures in other.text
    assert len(ledger.book(budget).entries) == 1


def test_no_budget_is_opened_for_a_release_that_it_could_not_hold(ledger):
    desk = planned()
    desk.widget("text_input", "Total budget ε").set_value("0.5")
    desk.press("Spend ε = 1 and release")
    assert "Refused" in desk.text
    assert ledger.budgets() == []


def test_bounds_from_the_file_are_stated_until_the_column_changes():
    desk = planned()
    assert "give away roughly the lowest and highest" in desk.text
    desk.press("Take the bounds from the file anyway")
    assert desk.widget("text_input", "Highest value").value == "52,000"
    desk.set("text_input", "Highest value", "53,000")
    assert "The bounds were taken from the data" in desk.text
    desk.set("selectbox", "Of the column", "who")
    assert desk.widget("text_input", "Highest value").value == ""


def test_a_bad_file_is_named_and_a_sheet_can_be_chosen():
    assert "This is a PDF" in uploaded("release", b"%PDF-1.7").text
    desk = uploaded("release", workbook(Cover=[["Pay 2026"]], Staff=[["pay"], [1], [2]]))
    desk.set("selectbox", "Sheet to read", "Staff")
    assert "2 rows, 1 column" in desk.text


def can_spend(desk):
    return any(each.label.startswith("Spend") for each in desk.app.button)


def test_each_question_holds_the_release_until_it_is_answered(ledger):
    open_in(ledger, terms(5))
    desk = planned(b"employee,pay\nE1,70.773\nE1,45.227\nE2,60.000\n,\nPrepared by the pay office,")
    for question, answer in (
        ("notes under the table in row 6", "Leave out"),
        ("seems to be written as 1.234,56", "1.500 is fifteen hundred (decimal comma)"),
        ("the true ε is up to 2 times what is charged", "Protect each employee"),
    ):
        assert question in desk.text
        assert "Ready" not in desk.text
        assert not can_spend(desk)
        desk.press(answer)
    assert "removes 33% of the rows" in desk.text
    assert "2person 1“70.773” → 70,7730.5 of a row" in desk.text
    assert can_spend(desk)


def test_going_on_is_never_green_and_holds_for_that_finding_alone():
    desk = planned(b"id,pay\n1,70\n2,45")
    desk.press("The bounds are right")
    assert "Ready, with a warning" in desk.text
    assert can_spend(desk)
    desk.set("text_input", "Highest value", "10")
    assert "A question first. Most values (100%) lie outside" in desk.text
    desk.set("text_input", "Highest value", "100,000")
    desk.press("Change my answers")
    assert not can_spend(desk)


def test_keeping_what_seems_wrong_is_never_green_and_can_be_taken_back():
    desk = planned(b"employee,pay\nE1,70000\nE1,45000\n,\nPrepared by the pay office,")
    for answer in ("Keep as data", "Each row is a different person"):
        desk.press(answer)
        assert "Ready to release" not in desk.text
    assert "You answered: “Keep as data”" in desk.text
    assert "You answered: “Each row is a different person”" in desk.text
    desk.press("Change my answers")
    assert "A question first. There seem to be notes" in desk.text


def test_a_near_name_is_asked_about_again_when_the_list_grows():
    desk = uploaded("release", b"team\nFinanse\nIraq\nFinance")
    desk.set("multiselect", "Figures to release", ["count"])
    desk.set("selectbox", "Grouped by", "team")
    desk.set("text_input", "Groups, with commas between", "Finance")
    desk.press("Count them in the listed group")
    assert can_spend(desk)
    desk.set("text_input", "Groups, with commas between", "Finance, Iran")
    assert "“Iraq” is nearly “Iran”" in desk.text
    assert not can_spend(desk)


def test_an_encoding_is_asked_for_where_it_matters():
    desk = uploaded("release", "dział\nŁódź\nKraków".encode("cp1250"))
    desk.set("multiselect", "Figures to release", ["count"])
    assert "You confirm that its text is Western European" in desk.text
    desk.set("selectbox", "Grouped by", "dzia³")
    desk.set("text_input", "Groups, with commas between", "Łódź")
    assert "It makes “£ódŸ” of “Łódź”" in desk.text
    desk.press("Central European (Windows-1250)")
    assert "2Łódź1 row" in desk.text


def test_a_budget_that_has_ended_is_not_ready(ledger):
    open_in(ledger, terms(5, ends_on=date(2001, 1, 1)))
    desk = planned()
    assert "This budget cannot be used today" in desk.text
    assert not can_spend(desk)
    desk.set("selectbox", "Charged to", " new")
    assert can_spend(desk)


def test_a_trial_asks_about_formulas_that_it_would_learn_from():
    desk = uploaded("model_trial", misread("06d"))
    desk.set("selectbox", "Column to predict", "base")
    assert "saved without being worked out" in desk.text


def test_an_edited_row_is_paired_with_its_entry(ledger):
    budget = open_in(ledger, terms(1))
    spends = "date,purpose,epsilon\n2026-03-14,Pay gap,{}\n"
    uploaded("ledger", spends.format(0.7).encode()).press("Import 1 row")
    desk = uploaded("ledger", spends.format(0.6).encode())
    assert "Row 2 is like entry 1 (“Pay gap”, 14 Mar 2026, ε = 0.7), except for its ε" in desk.text
    assert "both the row and the entry are counted" in desk.text
    assert "They do not fit" in desk.text
    desk.set("selectbox", "Row 2 is", "correction")
    desk.press("Import 1 row")
    assert float(ledger.book(budget).spent.on().loss) == 0.6


def test_an_import_asks_then_previews_then_adds(ledger):
    budget = open_in(ledger, terms(1))
    desk = uploaded(
        "ledger", b"date,purpose,epsilon\n01/02/2026,Pay gap,0.7\n01/02/2026,Pay gap,0.7"
    )
    desk.set("selectbox", "Dates are written", "day-first")
    assert "1 Feb 2026" in desk.text
    desk.press("Import 2 rows")
    assert "Nothing was imported" in desk.text
    assert ledger.book(budget).entries == ()
    next(each for each in desk.app.checkbox if "already happened" in each.label).check()
    desk.press("Import 2 rows")
    assert "Imported 2 entries" in desk.text
    assert ledger.book(budget).is_exceeded


@pytest.mark.parametrize(
    "contents",
    [
        "ε;Accuracy (%)\n0,5;57\n3;72,5\nnone;90\n".encode(),
        b"eps,test accuracy\n0.5,0.57\n3,0.725\ninf,0.9\n",
        workbook(A=[["Epsilon", "Accuracy"], [0.5, (0.57, "0%")], [3, "72.5%"], ["∞", 90]]),
    ],
    ids=["percent", "shares", "workbook"],
)
def test_the_frontiers_own_points(contents):
    desk = uploaded("accuracy_frontier", contents)
    assert desk.scenario.frontier.own_points == ()
    desk.press("Judge by these points")
    frontier = desk.scenario.frontier
    assert [(each.epsilon, each.accuracy) for each in frontier.own_points] == [(0.5, 57), (3, 72.5)]
    assert frontier.own_accuracy_without_privacy == 90
    assert frontier.series == OWN


def test_each_bad_point_is_named():
    text = uploaded("accuracy_frontier", b"epsilon,accuracy\n1,50\n0,60\n2,high\n").text
    assert "Row 3: “ε” must be" in text
    assert "Row 4: “Accuracy” must be a number from 0 to 100, not “high”" in text
