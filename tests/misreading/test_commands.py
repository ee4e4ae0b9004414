"""What the commands say before they spend."""

import pytest

VISITS = (
    "patient,ward,cost\nSecret1,A,10\nSecret1,A,20\nSecret1,B,30\nSecret2,C,soon\nSecret3,A,900"
)
MEAN = "release visits.csv --budget B --epsilon 1 --mean cost --bounds 0 100 --by ward --groups A,B"


@pytest.fixture
def run(run_command, tmp_path):
    (tmp_path / "visits.csv").write_text(VISITS)
    run_command("ledger open B --epsilon 1")
    return run_command


def test_a_look_shows_rows_and_the_cap_and_spends_nothing(run):
    told = run(f"{MEAN} --person patient --look").err
    lines = [" ".join(each.split()) for each in told.splitlines()]
    assert "2 person 1 A 10 0.33 of a row" in lines
    assert "5 person 2 not listed missing left out" in lines
    assert "6 person 3 A 900, cut to 100 1 row" in lines
    assert "removes 50% of the rows" in told
    assert "Secret" not in told
    assert "900" not in run(f"{MEAN} --look --hide-rows").err
    assert run("ledger export B").rows == []


@pytest.mark.parametrize(
    ("heading", "cells", "column"),
    [
        ("Staff No.,x", ["1,a", "001,b", "2,c"], "'staff no.'"),
        ("visit id,patient", ["1,P1", "2,P1", "3,P2"], "patient"),
        ("visit id,name", ["1,Ann", "2,Ann", "3,Bo"], "name"),
        ("kod,x", [f"K{n // 2},a" for n in range(80)], "kod"),
        ("EMPLID,x", ["7,a", "7,b"], "emplid"),
        ("Hospital number,x", ["7,a", "7,b"], "'hospital number'"),
        ("Team Member ID,x", ["7,a", "7,b"], "'team member id'"),
        ("Roll no,x", [f"{n // 2},a" for n in range(80)], "'roll no'"),
        ("week no,amount paid", [f"{n // 2},{n // 2}" for n in range(80)], None),
        ("employee id,name,manager id", ["1,Ann,7", "2,Ann,7"], None),
        ("first name,employee", ["Ann,yes", "Ann,yes"], None),
    ],
)
def test_an_identifier_that_repeats_is_warned_of(run, tmp_path, heading, cells, column):
    (tmp_path / "file").write_text("\n".join([heading, *cells]))
    told = run("release file --budget B --epsilon 1 --count").err
    assert f"add --person {column}." in told if column else "Warning" not in told


def test_so_is_a_name_in_two_columns(run, tmp_path):
    (tmp_path / "file").write_text("first name,last name\nAnn,Lee\nAnn,Lee\nAnn,Fox")
    told = run("release file --budget B --epsilon 1 --count").err
    assert "“first name” with “last name” looks like an identifier" in told
    assert "up to 2 times" in told


def test_a_budget_that_cannot_be_used_is_named_before_any_question(run):
    run("ledger open Old --epsilon 9 --until 2001-01-01")
    wrong = MEAN.replace("0 100", "0 1")
    assert "outside the budget's period" in run(wrong.replace("B ", "Old ", 1), 2).err
    assert "shortfall" in run(wrong.replace("epsilon 1", "epsilon 2"), 3).err


def test_a_repeat_asks_nothing_whatever_the_file_now_holds(run, tmp_path):
    first = run(f"{MEAN} --request-id once")
    (tmp_path / "visits.csv").write_text("patient,ward,cost\nP1,Z,soon")
    assert run(f"{MEAN} --request-id once").out == first.out


def test_an_import_says_that_it_counts_twice_and_how_to_put_that_right(run, tmp_path):
    spends, command = tmp_path / "spends.csv", "ledger import B spends.csv"
    for day in (14, 15):
        spends.write_text(f"date,purpose,epsilon\n2026-03-{day},Pay gap,0.25")
        previewed, printed = run(f"{command} --preview"), run(command)
    assert previewed.rows[0]["resembles_entry"] == "1"
    assert "both it and the entry are counted" in printed.err
    assert "--corrections 2:1" in printed.err
    assert "as in 3:1" in run(f"{command} --corrections 2", 2).err
    assert "Row 2 corrects entry 1" in run(f"{command} --corrections 2:1").err
    assert [each["status"] for each in run("ledger export B").rows] == ["voided", "spent", "void"]
