"""A PostgreSQL server of our own, on loopback, for the tests and the benchmarks."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.launching import free_port

PASSWORD = "pw-that-must-not-show"


def find_programs():
    """Debian keeps them off the PATH."""
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return next((each.parent for each in (*debian, *on_path)), None)


@dataclass(frozen=True)
class Postgres:
    folder: Path
    port: int

    def address(self, name):
        return f"postgresql://desk:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.address("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.address(name)

    def run(self, program, *arguments):
        command = [find_programs() / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, user=_account(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    def use_tls(self, certificate, key):
        for source, name in ((certificate, "server.crt"), (key, "server.key")):
            copy = Path(shutil.copy(source, self.folder / "data" / name))
            copy.chmod(0o600)
            if _account():
                shutil.chown(copy, _account())
        self.execute("ALTER SYSTEM SET ssl = on")
        self.execute("SELECT pg_reload_conf()")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def crash(self):
        self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")


def _account():
    """PostgreSQL will not run as root."""
    return "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


@contextmanager
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        if _account():
            shutil.chown(folder, _account())
        server = Postgres(Path(folder), free_port())
        Path(folder, "password").write_text(PASSWORD)
        account = ("-U", "desk", "--pwfile", "password", "-A", "scram-sha-256")
        server.run("initdb", "-D", "data", "-E", "UTF8", "--no-locale", "--no-sync", *account)
        server.start()
        try:
            yield server
        finally:
            server.crash()
