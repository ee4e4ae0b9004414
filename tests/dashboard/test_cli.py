import socket

import pytest

from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.cli import main

SCENARIO = EXAMPLES[1]
LINK = f"https://desk.example/?s={links.to_token(SCENARIO)}"


@pytest.fixture
def stored(tmp_path):
    path = tmp_path / "1.plan.json"
    path.write_bytes(files.to_file(SCENARIO))
    return path


def test_the_default_report(capsysbinary):
    assert main(["report"]) == 0
    assert capsysbinary.readouterr().out == report_csv(Scenario())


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
