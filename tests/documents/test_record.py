"""The brief, the assessment and the audit file that come from the record."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.services.ledger import void
from epsilon_desk.services.requests import approve, carry_out, reject
from epsilon_desk.storage.database import Database, configured
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.records import record_of, record_with_proof
from epsilon_desk_ui.documents.assessment.word import impact_assessment
from epsilon_desk_ui.documents.audit import audit_file
from epsilon_desk_ui.documents.provenance import Provenance
from epsilon_desk_ui.documents.record import record_brief
from tests.documents.reading import MARKUP, html_tree, word_text, words
from tests.documents.records import wordiest
from tests.ledger.books import ANA, TESTER, TODAY, ask, limit, open_in, record, terms
from tests.release.making import release
from tests.scenarios.making import signable

PEOPLE = "E\u0301quipe  de l’Est, Straße"
WRITERS = {
    "html": lambda *given: words(html_tree(record_brief(*given)).find(".//main")),
    "docx": lambda *given: " ".join(word_text(impact_assessment(*given)).split()),
}


@pytest.fixture(scope="module")
def ledger():
    """ε = 3 is spent from Staff, and 1 more on the same people."""
    ledger = Ledger(Database.in_memory())
    budget = open_in(ledger, terms(5, population=PEOPLE))
    limit(ledger, 8, PEOPLE)
    record(
        ledger,
        open_in(ledger, terms(1, name="Secret project", population=PEOPLE)),
        1,
        purpose="Layoffs",
    )
    release(ledger, budget, "first", 2)
    release(ledger, budget, "second", 0.5)
    carry_out(
        ledger,
        ANA,
        budget,
        approve(ledger, TESTER, budget, ask(ledger, budget, 0.5, MARKUP).number).number,
        TODAY,
    )
    reject(
        ledger,
        TESTER,
        budget,
        ask(ledger, budget, 1, "=1+\u2028e+999999999999999999999").number,
        "Too vague",
    )
    void(ledger, TESTER, budget, record(ledger, budget, 1).number, "Typed twice")
    return ledger


def written(ledger, kind, scenario=None, only=None):
    found = record_of(ledger, ledger.budget("Staff"), only)
    return WRITERS[kind](scenario or Scenario(), Provenance(), found)


@pytest.mark.parametrize("kind", WRITERS)
def test_it_states_what_was_published_and_what_all_budgets_add_up_to(ledger, kind):
    front, appendix = written(ledger, kind).split("Appendix")
    assert "3 uses of the data cost ε = 3 for each person" in front
    assert "is right 96 times in 100" in front
    for fact in (
        "ε = 4 (over 2 budgets)",
        "Right up to 99 times",
        str(ledger.seal()),
        MARKUP,
        "30 June 2026",
        "Sum of pay by team",
        "Asked by ana@example.org. Approved by tester.",
    ):
        assert fact in front
    assert "scenario" not in front
    assert "Too vague" in appendix
    assert "Typed twice" in appendix


@pytest.mark.parametrize("kind", WRITERS)
def test_a_scenario_that_differs_is_shown_first(ledger, kind):
    text = written(ledger, kind, signable(RISK))
    difference = text[text.index("says something else") : text.index("What was published")]
    for fact in ("ε = 1", "ε = 3", "74 times in 100", "96 times in 100"):
        assert fact in difference
    assert "something else" not in written(
        ledger, kind, signable(RISK, changes={"guarantee.epsilon": 3})
    )


def test_one_release_has_its_own_cost_and_its_stored_error(ledger):
    text = written(ledger, "html", only=2)
    assert "This cost ε = 0.5 for each person" in text
    assert "Spent from itε = 3" in text
    assert "Too vague" not in text
    results = record_of(ledger, ledger.budget("Staff")).releases[2].release.results
    stated = float(text.split("± ")[1].split()[0].replace(",", ""))
    assert 1 <= stated / max(each.high - each.value for each in results) < 1.01
    with pytest.raises(InputError, match="its status is “voided”"):
        written(ledger, "html", only=5)


def test_a_name_that_is_cut_short_still_says_that_it_is_not_verified():
    text = WRITERS["html"](*wordiest(Ledger(Database.in_memory()))).split("Appendix")[0]
    assert text.count("… (not signed in)") == 12


@pytest.fixture
def check(ledger, tmp_path):
    content = audit_file(*record_with_proof(ledger, ledger.budget("Staff")), Provenance())
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)

    def run(*seals):
        # With no installed package in reach.
        done = subprocess.run(
            [sys.executable, "-IS", tmp_path / "check.py", *seals], capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    return run


def test_an_auditor_can_check_it_without_us_and_sees_no_other_budget(ledger, check, tmp_path):
    earlier = record_of(ledger, ledger.budget("Staff")).releases[1].seal
    status, said = check(str(earlier), str(ledger.seal()))
    assert (status, said.splitlines()[-2]) == (0, "Epsilon spent: 3.0 of 5")
    assert check(f"{earlier.length}-{ledger.seal().digits}")[0] == 4
    files = [each for each in tmp_path.rglob("*") if each.is_file()]
    assert len(files) == 12
    assert not any(word in each.read_text() for each in files for word in ("Secret", "Layoffs"))
    command, hashed = (
        html_tree((tmp_path / "README.html").read_bytes()).findall(".//pre")[1].text.splitlines()
    )
    assert subprocess.check_output(command, shell=True, text=True).startswith(hashed)


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("record.jsonl", '"charged_loss":"2"', '"charged_loss":"1"', "row 1 of desk_entries"),
        ("chain.txt", ",desk_limits,", ",desk_other,", "link 2 is broken"),
        ("entries.csv", ",2,0,", ",1,0,", "epsilon of entries.csv"),
        ("requests.csv", "tester", "the board", "decided_by of requests.csv"),
        ("releases/entry-1.csv", "A,sum,", "A,sum,1", "value of releases/entry-1.csv"),
        ("releases/entry-1.csv", "A,sum,", "B,sum,", "group of releases/entry-1.csv"),
        ("requests.csv", ",rejected,", ",approved,", "status of requests.csv"),
        ("entries.csv", ",spent,", ",voided,", "status of entries.csv"),
        ("requests.csv", "Too vague", "Fine", "reason of requests.csv"),
        ("terms.json", '"epsilon": 5', '"epsilon": 9', "terms.json"),
    ],
)
def test_the_auditors_check_names_a_changed_file(check, tmp_path, name, old, new, fault):
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new))
    status, said = check()
    assert (status, fault in said) == (4, True), said


def test_the_auditors_check_misses_no_limit(check, tmp_path):
    rows = (tmp_path / "record.jsonl").read_text().split("\n")
    (tmp_path / "record.jsonl").write_text("\n".join(e for e in rows if "population_id" not in e))
    assert check() == (4, "FAILED: row 1 of desk_limits is missing or has been edited.\n")


def test_the_auditors_check_accepts_every_stored_version(own_database, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures/database/v5.sqlite3", own_database)
    ledger = Ledger(configured())
    for number, budget in enumerate(ledger.budgets()):
        content = audit_file(*record_with_proof(ledger, budget), Provenance())
        zipfile.ZipFile(io.BytesIO(content)).extractall(folder := tmp_path / str(number))
        assert b"agrees" in subprocess.check_output([sys.executable, "-IS", folder / "check.py"])
