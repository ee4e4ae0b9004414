"""A full disk or a narrow console loses nothing, and hides no charge."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from epsilon_desk_ui.commands import output

COMMAND = (sys.executable, "-m", "epsilon_desk_ui")
RELEASE = "release t.csv --budget B --epsilon 1 --count"


@pytest.fixture
def budget(run_command):
    Path("t.csv").write_text("pay,team\n" + "".join(f"{n},A\n" for n in range(50)))
    run_command("ledger open B --epsilon 5")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_standard_output_on_a_disk_that_fills_is_left_as_it_was(tmp_path, unbuffered):
    (path := tmp_path / "report.csv").write_text("earlier\n")
    with path.open("ab") as file:
        done = subprocess.run(
            [*COMMAND, "report"],
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
            # The limit would cut Python's own compiled files short too.
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert (done.returncode, path.read_text()) == (2, "earlier\n")
    assert done.stderr == "epsilon-desk: Cannot write the output: File too large.\n"


def full_disk(*_):
    raise OSError(28, "No space left on device")


def test_a_release_that_cannot_be_written_says_how_to_get_it_for_nothing(budget, run_command):
    Path("out.csv").write_text("earlier")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        said = run_command(f"{RELEASE} --output out.csv", 2).err.splitlines()[-1]
    assert "No space left on device. The ledger has it all the same. Charged as entry 1." in said
    assert (len([*Path().iterdir()]), Path("out.csv").read_text()) == (2, "earlier")
    assert run_command(f"{RELEASE} {said.partition(' add ')[2]}").rows
    assert len(run_command("ledger export B").rows) == 1


@pytest.mark.parametrize(
    ("action", "what"),
    [
        (
            "spend B --epsilon 1 --purpose P",
            "entry 1. To print it again: epsilon-desk ledger export",
        ),
        ("request B --epsilon 1 --purpose P", "request 1 as waiting"),
        ("open C --epsilon 1", "the new budget"),
        ("close B", "the budget's closing"),
        ("limit Staff --epsilon 1", "the limit"),
    ],
)
def test_so_does_every_step_in_the_ledger(budget, run_command, monkeypatch, action, what):
    monkeypatch.setattr(output, "_write_standard_output", full_disk)
    assert f"all the same. Recorded {what}" in run_command(f"ledger {action}", 2).err


def test_a_file_keeps_its_permissions_and_a_link_stays_a_link(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    output.write(b"new", link)
    assert (file.read_bytes(), file.stat().st_mode & 0o777, link.is_symlink()) == (
        b"new",
        0o600,
        True,
    )


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_help_spells_what_the_console_cannot_show(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*COMMAND, "trial", "--help"], capture_output=True, env=environment)
    assert (done.returncode, b"at each epsilon" in done.stdout) == (0, True)
