import csv
import gc
import io
import shlex
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from epsilon_desk.storage.backends import VARIABLE
from epsilon_desk_ui.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or every full collection would walk all the libraries that the tests have imported."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def own_database(tmp_path_factory, monkeypatch):
    """No test may touch the ledger of whoever runs it."""
    path = tmp_path_factory.mktemp("data") / "desk.sqlite3"
    monkeypatch.setenv(VARIABLE, f"sqlite:///{path}")
    return path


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
        assert bool(printed.out) == (status == 0 and "--look" not in line)
        return Printed(printed.out, printed.err.decode())

    monkeypatch.chdir(tmp_path)
    return run


def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright keeps an event loop running, and others need their own."""
    items.sort(key=lambda each: each.path.parent.name == "browser")
