"""`release` and `ledger import`."""

import pytest

from epsilon_desk.tables import read_table
from tests.tables.files import shared

PAY = "name,Team,Pay\n" + 'Ann Secret,Sales,"$71,317"\n' * 500 + "Bo Secret,=Legal,ask Payroll\n"
MEAN = "release pay.csv --budget B --epsilon 1 --mean pay --bounds 0 200000"


@pytest.fixture
def run(run_command, tmp_path):
    (tmp_path / "pay.csv").write_text(PAY)
    run_command("ledger open B --epsilon 2")
    return run_command


def test_a_mean_by_group_is_charged_and_keeps_no_row(run, own_database):
    printed = run(f"{MEAN} --by team --groups Sales,=Legal,7")
    assert printed.out.startswith(b"group,statistic,value,low,high,flag,")
    sales, *small = printed.rows
    assert (float(sales["value"]), sales["flag"]) == (pytest.approx(71_317, abs=12_000), "")
    assert [(each["group"], each["flag"]) for each in small] == [
        ("'=Legal", "small group"),
        ("7", "small group"),
    ]
    assert "One row per person was assumed" in sales["notes"]
    assert "not clamping, capping or sampling" in sales["notes"]
    assert "is not a number written as 1,234.56: row 502" in printed.err
    for secret in (b"Secret", b"Payroll", b"71317", b"71,317", b"row 502"):
        assert secret not in printed.out + own_database.read_bytes()
    assert "Payroll" not in printed.err
    (entry,) = run("ledger export B").rows
    assert (entry["epsilon"], entry["release"], entry["id"]) == ("1", "yes", sales["request_id"])


def test_only_a_request_id_repeats_a_release_and_a_refusal_prints_nothing(run):
    first, second = run(MEAN), run(MEAN)
    assert first.rows[0]["request_id"] != second.rows[0]["request_id"]
    assert "shortfall ε = 1" in run(MEAN, 3).err
    again = run(f"{MEAN} --request-id {first.rows[0]['request_id']}")
    assert again.out == first.out
    assert "Nothing new was spent" in again.err


def test_a_preview_spends_nothing_and_reads_no_file(run):
    rows = run(f"{MEAN.replace('pay.csv', 'absent.csv')} --preview 200,2000").rows
    assert [float(each["value"]) for each in rows[:2]] == pytest.approx([2995.8, 299.58], rel=1e-3)
    assert run("ledger export B").rows == []


def test_what_is_taken_from_the_data_is_warned_of_and_stated(run):
    printed = run(MEAN + " --by team --groups-from-data")
    assert "Warning: Groups taken from the file" in printed.err
    assert "epsilon does not cover them" in printed.rows[0]["notes"]
    assert "does not cover its groups" in run("ledger export B").rows[0]["description"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "Say what to release"),
        ("--mean pay", "--mean needs --bounds"),
        ("--count --by team", "--by needs --groups"),
        ("--count --cap 2", "--cap needs --person"),
        ("--count --delta 1e-9", "needs --noise gaussian"),
        ("--mean wage --bounds 0 1", "no column “wage”. It has “name”, “team” and “pay”"),
        ("--mean pay --sum name --bounds 0 1", "needs --bounds or --private-bounds for “pay”"),
        ("--count --person name --cap 0", "whole number from 1"),
    ],
)
def test_bad_input_spends_nothing(run, options, cause):
    assert cause in run(f"release pay.csv --budget B --epsilon 1 {options}", 2).err
    assert run("ledger export B").rows == []


def test_a_file_that_needs_an_answer_names_the_option(run, tmp_path):
    (tmp_path / "pay.csv").write_text("team;pay\n" + "A;50.000,50\n" * 400 + ";20.000.200\n")
    assert "--last-row leave-out or keep" in run(MEAN, 2).err
    assert "--decimal comma" in run(f"{MEAN} --last-row leave-out", 2).err
    (row,) = run(f"{MEAN} --last-row leave-out --decimal comma").rows
    assert float(row["value"]) == pytest.approx(50_000, abs=15_000)


def test_thousands_are_not_silently_read_as_decimals(run, tmp_path):
    (tmp_path / "pay.csv").write_text("team;pay\nA;60.000\nB;75.500 €\n", "utf-8")
    assert "--decimal comma" in run(MEAN, 2).err
    assert "a hundredth or less" in run(f"{MEAN} --decimal point", 2).err
    assert run("ledger export B").rows == []


def test_real_data(run):
    path = shared("data/adult.csv.gz")
    asked = "--mean hours-per-week --bounds 0 99 --count --by sex --groups Female,Male"
    rows = run(f"release {path} --budget B --epsilon 2 --noise gaussian {asked}").rows
    hours = read_table(path).frame.groupby("sex")["hours-per-week"]
    true = [*hours.mean(), *hours.size()]
    assert [float(each["value"]) for each in rows] == pytest.approx(true, rel=0.005)


def test_import_previews_asks_refuses_and_counts_once(run, tmp_path):
    spends = tmp_path / "spends.csv"
    spends.write_text("Date,Purpose,Epsilon\n01/02/2026,Pay,0.75\n01/02/2026,Pay,0.75\n")
    assert "--dates day-first or month-first" in run("ledger import B spends.csv", 2).err
    command = "ledger import B spends.csv --dates day-first"
    assert [each["date"] for each in run(f"{command} --preview").rows] == ["2026-02-01"] * 2
    assert run("ledger export B").rows == []
    assert [run(command).rows[0]["value"] for _ in range(2)] == ["2", "0"]
    spends.write_text("purpose,epsilon\nFine,0.1\nLarge,1\n")
    assert "Nothing was imported" in run(command, 3).err
    spends.write_text("purpose,epsilon\nFine,0.1\nBad,?\nWorse,0\n")
    assert "\nRow 4: " in run(command, 2).err
    assert len(run("ledger export B").rows) == 2
