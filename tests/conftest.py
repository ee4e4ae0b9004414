import pytest
from hypothesis import HealthCheck, settings

from epsilon_desk.storage.backends import VARIABLE

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_database(tmp_path_factory, monkeypatch):
    """No test may touch the ledger of whoever runs it."""
    path = tmp_path_factory.mktemp("data") / "desk.sqlite3"
    monkeypatch.setenv(VARIABLE, f"sqlite:///{path}")
    return path
