"""All that docs/hosting.md describes, on loopback, built from that page's own settings."""

import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from oidc_provider_mock import User, run_server_in_thread

from epsilon_desk.storage.backends import VARIABLE
from tests.launching import free_port, serving
from tests.postgres import postgres

DOCS = Path(__file__).parents[2] / "docs"
PEOPLE = {
    # As Entra ID sends them: no email_verified, and groups enough to need nginx's larger buffer.
    "officer": {
        "name": "Kim Osei",
        "email": "kim@example.org",
        "roles": ["Desk.Writer"],
        "groups": [secrets.token_hex(18) for _ in range(40)],
    },
    # As Okta does.
    "analyst": {"name": "Ana Ruiz", "email": "ana@example.org", "groups": ["Analysts"]},
    "dpo": {"email": "dpo@example.org", "email_verified": True},
    "impostor": {"email": "dpo@example.org"},
}


@dataclass
class Site:
    folder: Path
    url: str
    provider: str
    database: str
    secrets: str
    servers: list

    def client(self, **options):
        return httpx.Client(base_url=self.url, verify=False, trust_env=False, **options)

    def cookie_for(self, server):
        """A value of nginx's cookie that it sends to that server."""
        for value in map(str, range(50)):
            with self.client(cookies={"desk_browser": value}) as client:
                client.get(f"/probe-{value}")
            time.sleep(0.05)
            if re.search(rf"/probe-{value} \d+ \S+:{server.port}\n", self.log("access.log")):
                return {"name": "desk_browser", "value": value, "url": self.url}
        raise AssertionError("nginx sends nobody to that server.")

    def log(self, name):
        return (self.folder / name).read_text()

    def doctor(self, old="", new="", database=None):
        """Its exit status and its lines, with one thing changed in secrets.toml."""
        (path := self.folder / ".streamlit/secrets.toml").parent.mkdir(exist_ok=True)
        path.touch(0o600)
        path.write_text(self.secrets.replace(old, new))
        own = {VARIABLE: database or self.database, "HOME": str(self.folder), "NO_PROXY": "*"}
        done = subprocess.run(
            [sys.executable, "-m", "epsilon_desk_ui", "doctor"],
            cwd=self.folder,
            env=os.environ | own | {"SSL_CERT_FILE": str(self.folder / "desk.crt")},
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done.returncode, done.stdout


def filled(text, replacements):
    for old, new in replacements.items():
        assert old in text, f"The docs no longer hold {old}."
        text = text.replace(old, str(new))
    return text


@contextmanager
def site(folder):
    port, ports = free_port(), (free_port(), free_port())
    url, certificate, key = f"https://localhost:{port}", folder / "desk.crt", folder / "desk.key"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=desk -addext subjectAltName=DNS:localhost"
    )
    made = ["openssl", *request.split(), "-out", certificate, "-keyout", key]
    subprocess.run(made, check=True, capture_output=True)
    users = [User(sub=name, claims=claims) for name, claims in PEOPLE.items()]
    with ExitStack() as stack:
        database = stack.enter_context(postgres())
        database.use_tls(certificate, key)
        address = database.new_database().replace("127.0.0.1", "localhost")
        address += f"?sslmode=verify-full&sslrootcert={certificate}"
        mock = run_server_in_thread(user_claims=users, require_client_registration=True)
        provider = f"http://localhost:{stack.enter_context(mock).server_port}"
        settings = _secrets(url, provider)
        options = {"database": address, "secrets": settings}
        servers = [stack.enter_context(serving(_command(), port=at, **options)) for at in ports]
        stack.enter_context(_nginx(folder, port, ports))
        yield Site(folder, url, provider, address, settings, servers)


def _secrets(url, provider):
    wanted = {"redirect_uris": [f"{url}/oauth2callback"]}
    client = httpx.post(f"{provider}/oauth2/clients", json=wanted, trust_env=False).json()
    documented = re.search(r"```toml\n(.*?)```", (DOCS / "hosting.md").read_text(), re.DOTALL)[1]
    return filled(
        documented,
        {
            "https://desk.example.org": url,
            "https://login.example.org": provider,
            'cookie_secret = "…"': f'cookie_secret = "{secrets.token_hex(32)}"',
            'client_id = "…"': f'client_id = "{client["client_id"]}"',
            'client_secret = "…"': f'client_secret = "{client["client_secret"]}"',
        },
    )


def _command():
    line = re.search("ExecStart=(.*)", (DOCS / "hosting/epsilon-desk@.service").read_text())[1]
    own = {"/opt/epsilon-desk/bin": Path(sys.executable).parent, " --port %i": ""}
    return shlex.split(filled(line, own))


@contextmanager
def _nginx(folder, port, ports):
    own = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "desk.example.org": "localhost",
        "/etc/ssl": folder,
        "/var/log/nginx/epsilon-desk.log": folder / "access.log",
        "127.0.0.1:8501": f"127.0.0.1:{ports[0]}",
        "127.0.0.1:8502": f"127.0.0.1:{ports[1]}",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}} http {{ "
        + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        + f"{filled((DOCS / 'hosting/nginx.conf').read_text(), own)} }}"
    )
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "nginx was not found."
    process = subprocess.Popen([program, "-c", folder / "nginx.conf", "-e", folder / "error.log"])
    try:
        while not (folder / "nginx.pid").exists():
            assert process.poll() is None, (folder / "error.log").read_text()
            time.sleep(0.05)
        yield
    finally:
        process.kill()
        process.wait()
