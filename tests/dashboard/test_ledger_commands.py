import csv
import io
import shlex

import pytest

from epsilon_desk_ui.cli import main


@pytest.fixture
def run(capsysbinary):
    def run_command(line, status=0):
        assert main(["ledger", *shlex.split(line)]) == status
        printed = capsysbinary.readouterr()
        if status:
            assert printed.out == b""
            return printed.err.decode()
        return list(csv.DictReader(io.StringIO(printed.out.decode("utf-8-sig"))))

    return run_command


def values(rows):
    return {row["item"]: row["value"] for row in rows}


def test_open_spend_refuse_and_export(run):
    assert values(run("open Staff --epsilon 1"))["delta"] == "0.00001"
    for _ in range(10):
        after = values(run("spend Staff --epsilon 0.1 --purpose 'Pay, by site'"))
    assert (after["number"], after["epsilon left"], after["exceeded"]) == ("10", "0", "no")
    assert "shortfall ε = 0.1" in run("spend Staff --epsilon 0.1 --purpose More", 3)
    rows = run("export Staff")
    assert [(row["epsilon"], row["purpose"]) for row in rows] == [("0.1", "Pay, by site")] * 10


def test_the_further_options(run):
    run("open A --epsilon 2 --groups N,S --from 2020-01-01 --until 2020-12-31 --unit record")
    spend = "spend A --purpose P --date 2020-05-05"
    for _ in range(2):
        run(f"{spend} --epsilon 1 --group n --team T --planned --request-id job-7")
    assert values(run(f"{spend} --epsilon 3 --already-happened"))["exceeded"] == "yes"
    assert values(run("void A 2 --reason Mistyped"))["epsilon committed"] == "1"
    assert [row["status"] for row in run("export A")] == ["planned", "voided", "void"]


def test_a_filter_reports_shares(run):
    run("open A --epsilon 8 --delta 1e-6 --rule renyi --delta-set-aside 0")
    assert 0 < float(values(run("spend A --epsilon 0.5 --purpose P"))["share spent"]) < 10
    assert "shortfall δ" in run("spend A --epsilon 0.5 --delta 1e-9 --purpose P", 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("open staff --epsilon 1", "already called “Staff”"),
        ("open B --epsilon nan", "Total budget ε: “nan” is not a number"),
        ("open B --epsilon 0", "from 0.001 to 500"),
        ("open B --epsilon 1 --delta 1", "“Total allowance δ” must be"),
        ("open '' --epsilon 1", "cannot be empty"),
        ("spend Other --epsilon 0.1 --purpose P", "no budget called “Other”"),
        ("spend Staff --epsilon=-0.1 --purpose P", "must be a number from"),
        ("spend Staff --epsilon '' --purpose P", "Enter the ε"),
        ("spend Staff --epsilon 0.1 --purpose ' '", "“Purpose” cannot be empty"),
        ("spend Staff --epsilon 0.1 --purpose P --date 1/2/2026", "year first"),
        ("void Staff 1 --reason R", "no entry 1"),
    ],
)
def test_bad_input_exits_with_2_and_records_nothing(run, line, cause):
    run("open Staff --epsilon 1")
    assert cause in run(line, 2)
    assert run("export Staff") == []
