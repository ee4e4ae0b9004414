import socket

import pytest

from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.examples import EVERY_CHECK, EXAMPLES
from epsilon_desk.scenarios.reports import comparison_csv, report_csv
from epsilon_desk_ui.cli import main
from epsilon_desk_ui.documents.board import board_page
from epsilon_desk_ui.documents.brief import brief
from epsilon_desk_ui.documents.provenance import Provenance
from tests.documents.reading import word_text

SCENARIO = EXAMPLES[1]
LINK = f"https://desk.example/?s={links.to_token(SCENARIO)}"


@pytest.fixture
def stored(tmp_path):
    path = tmp_path / "1.plan.json"
    path.write_bytes(files.to_file(SCENARIO))
    return path


def test_the_default_report(capsysbinary):
    assert main(["report"]) == 0
    assert capsysbinary.readouterr().out == report_csv(EVERY_CHECK)


def test_a_link_and_a_file_give_the_dashboards_report(stored, tmp_path, capsysbinary):
    output = tmp_path / "report.csv"
    assert main(["report", LINK]) == 0
    assert main(["report", str(stored), "--format", "csv", "--output", str(output)]) == 0
    assert capsysbinary.readouterr().out == output.read_bytes() == report_csv(SCENARIO)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", LINK[:300]], "cut off"),
        (["report", "https://desk.example/"], "holds no scenario"),
        (["report", "absent.json"], "Cannot read absent.json"),
        (["report", "."], "Cannot read ."),
        (["report", "--output", "absent/report.csv"], "Cannot write"),
        (["report", *[LINK] * 5], "from 2 to 4 scenarios, not 5"),
        (["report", LINK, LINK[:300]], "Scenario 2, “https://desk"),
        (["report", LINK, LINK, "--format", "docx"], "of one scenario"),
        (["report", "--budget", "Staff"], "with --format html or docx"),
        (["report", "--format", "docx", "--budget", "Staff"], "no budget called “Staff”"),
        (["--port", "70000"], "from 1 to 65535"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(arguments, cause, capsys):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert printed.out == ""


def test_a_report_never_overwrites_its_own_scenario(stored):
    assert main(["report", str(stored), "--output", str(stored)]) == 2
    assert files.from_file(stored.read_bytes()) == SCENARIO


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["--port", str(port), "--no-browser"]) == 2
    assert f"Port {port} is already in use" in capsys.readouterr().err


def test_documents_are_the_dashboards_own(stored, run_command):
    assert run_command(f"report {LINK} --format html").out == brief(
        SCENARIO, Provenance("https://desk.example/")
    )
    both = {SCENARIO.name: SCENARIO, f"{SCENARIO.name} (2)": SCENARIO}
    assert run_command(f"report {stored} {stored} --format html").out == board_page(
        both, Provenance()
    )
    assert run_command(f"report {stored} {LINK}").out == comparison_csv(both)


def test_an_assessment_takes_answers_from_the_file_and_a_budget_from_the_ledger(
    stored, run_command
):
    stored.write_bytes(files.to_file(SCENARIO.edited({"answers.purpose": "Ward counts"})))
    run_command("ledger open Wards --epsilon 3")
    text = word_text(run_command(f"report {stored} --format docx --budget wards").out)
    assert "Ward counts" in text
    assert "ε = 3 is left" in text


def test_a_forgotten_format_is_pointed_out(tmp_path, capsys):
    assert main(["report", "--output", str(tmp_path / "brief.html")]) == 0
    assert "Did you mean --format html?" in capsys.readouterr().err
