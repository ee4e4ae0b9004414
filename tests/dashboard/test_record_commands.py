"""Requests, limits and seals on the command line, in the forms that docs/formats.md offers."""

import zipfile
from pathlib import Path

import pytest

from epsilon_desk.storage.backends import VARIABLE
from epsilon_desk.storage.database import configured
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk_ui.cli import main
from tests.storage.tampering import tamper

RELEASE = "release pay.csv --budget Staff --plan plan.json"


@pytest.fixture
def run(run_command):
    Path("pay.csv").write_text("team,pay\n" + "".join(f"{'AB'[n % 2]},{n}\n" for n in range(60)))
    return run_command


def values(printed):
    return {(row["section"], row["item"]): row["value"] for row in printed.rows}


def test_from_a_request_to_a_release_and_its_audit_file(run):
    run("ledger open Staff --epsilon 1 --needs-approval")
    declared = "--epsilon 0.5 --count --by team --groups A,B"
    run(f"release pay.csv --budget Staff {declared} --save-plan plan.json --look")
    assert "needs approval" in run(RELEASE, 3).err
    asked = run("ledger request Staff --plan plan.json --purpose Headcount --as Ana")
    assert (values(asked)["request", "number"], "63 times in 100" in asked.err) == ("1", True)
    assert "someone else" in run("ledger approve Staff 1 --as ana", 3).err
    assert values(run("ledger approve Staff 1 --as Ben"))["budget", "epsilon committed"] == "0.5"
    run(f"{RELEASE} --epsilon 0.4", 3)
    seal = run(f"{RELEASE} --as Ana").rows[0]["seal"]
    assert run("ledger seal").out.decode() == f"{seal}\n"
    assert run("ledger export Staff").rows[-1]["seal"] == seal
    run(RELEASE, 3)
    assert b"only grown, by 1 row" in run(f"ledger verify --seal {seal}").out
    (row,) = run("ledger requests Staff").rows
    assert (row["status"], row["decided_by"]) == ("carried out", "Ben (not signed in)")
    assert b"are not verified" in run("report --budget Staff --entry 2 --format html").out
    assert main(["ledger", "audit", "Staff", "--output", "audit.zip"]) == 0
    assert zipfile.ZipFile("audit.zip").read("steps.csv").count(b",refused,") == 4


def test_requests_limits_and_closing(run):
    for name in ("Staff", "Other"):
        run(f"ledger open {name} --epsilon 1 --population Us")
    assert values(run("ledger limit Us --epsilon 1.2"))["limit", "budgets"] == "2"
    assert "No budget is for “Staff”" in run("ledger limit Staff --epsilon 1").err
    assert "Give a reason" in run("ledger limit Us --epsilon 2", 2).err
    for _ in range(3):
        run("ledger request Staff --epsilon 0.4 --purpose Survey")
    run("ledger approve Staff 1")
    run("ledger approve Staff 2")
    assert values(run("ledger reject Staff 3 --reason Twice"))["request", "status"] == "rejected"
    assert values(run("ledger carry-out Staff 1"))["budget", "epsilon spent"] == "0.4"
    assert "The limit for “Us”" in run("ledger spend Other --epsilon 0.8 --purpose P", 3).err
    run("ledger close Staff")
    run("ledger spend Other --epsilon 0.8 --purpose P")
    run("ledger limit Us --lift --reason Repealed")
    run("ledger spend Staff --epsilon 0.1 --purpose P", 3)
    run("ledger spend Staff --epsilon 0.1 --purpose P --reason Late", 2)
    run("ledger spend Staff --epsilon 0.1 --purpose P --already-happened --reason Late")
    assert "no request 9" in run("ledger approve Staff 9", 2).err


def test_a_tampered_record_exits_with_4_from_all_that_relies_on_it(run):
    run("ledger open Staff --epsilon 1")
    run("ledger spend Staff --epsilon 0.9 --purpose P")
    assert "is not a seal" in run("ledger verify --seal 12", 2).err
    tamper(Ledger(configured()), "UPDATE desk_entries SET charged_loss = '0.1'")
    for line in (
        "ledger verify",
        "ledger seal",
        "ledger spend Staff --epsilon 0.2 --purpose P",
        "ledger audit Staff --output a.zip",
        "release pay.csv --budget Staff --epsilon 0.1 --count",
        "report --budget Staff --format html",
        "copy sqlite:///copy",
    ):
        assert "Entry 1 of “Staff” has been edited" in run(line, 4).err
    assert run("ledger export Staff").rows[0]["seal"] == ""


def test_copy(run, monkeypatch):
    assert "no database" in run("copy sqlite:///copy", 2).err
    run("ledger open Staff --epsilon 1")
    assert run("copy mysql://a:secret@b/c", 2).err.startswith("epsilon-desk: DATABASE_URL must")
    seal = run("ledger seal").out
    assert run(f"copy sqlite:///{Path('copy').absolute()}").out == seal
    monkeypatch.setenv(VARIABLE, f"sqlite:///{Path('copy').absolute()}")
    assert run("ledger seal").out == seal
