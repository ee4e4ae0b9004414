import csv
import io
import shlex
from dataclasses import dataclass

import pytest
from streamlit.components.v2 import manifest_scanner

from epsilon_desk_ui.cli import main


@pytest.fixture(autouse=True)
def no_component_scan(monkeypatch):
    """We use no custom component, and each AppTest would search every package for one."""
    monkeypatch.setattr(manifest_scanner, "scan_component_manifests", list)


@dataclass
class Printed:
    out: bytes
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out.decode("utf-8-sig"))))


@pytest.fixture
def run_command(capsysbinary, tmp_path, monkeypatch):
    def run(line, status=0):
        assert main(shlex.split(line)) == status
        printed = capsysbinary.readouterr()
        assert bool(printed.out) == (status == 0)
        return Printed(printed.out, printed.err.decode())

    monkeypatch.chdir(tmp_path)
    return run
