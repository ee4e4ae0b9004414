"""The policy at the addresses of uploads and downloads, and at the pages' way to stored data."""

import asyncio
import time

import pytest
from starlette.responses import PlainTextResponse
from streamlit.testing.v1.util import patch_config_options

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk.storage import sign_outs
from epsilon_desk.storage.database import configured
from epsilon_desk_ui.access import middleware, stores, visitors
from epsilon_desk_ui.access.policy import Policy, Visitor
from epsilon_desk_ui.access.settings import SignInSettings
from epsilon_desk_ui.access.visitors import Credentials
from epsilon_desk_ui.framework import state, streamlit_internals

SIGN_IN = Policy(True, SignInSettings(readers=("bob@example.org",), writers=("kim@example.org",)))
AUTH = f"""[auth]
redirect_uri = "https://desk.example/oauth2callback"
cookie_secret = "{"s" * 32}"
client_id = "desk"
client_secret = "test"
server_metadata_url = "https://login.example"
"""
WRITER = f'{AUTH}[access]\nwriters = ["kim@example.org"]'
UPLOAD = f"{streamlit_internals.UPLOAD_ROUTE}session/file"


def claims_of(email):
    times = {"iat": 5, "exp": time.time() + 600}
    return {"is_logged_in": True, "email": email, "email_verified": True, "sub": email} | times


@pytest.fixture
def fetch(monkeypatch):
    """The status, headers and body that someone gets from a server that would send "secret"."""

    def request(path, email=None, *, made_for=None, policy=SIGN_IN):
        claims = claims_of(email) if email else {}
        monkeypatch.setattr(visitors, "policy", lambda: policy)
        monkeypatch.setattr(middleware, "visitor", lambda: Visitor(made_for))
        monkeypatch.setattr(streamlit_internals, "sign_in_claims", lambda _: claims)
        kind = "text/csv" if made_for is None else middleware.for_this_visitor("text/csv")
        app, sent = middleware.FileAccess(PlainTextResponse("secret", media_type=kind)), []

        async def send(message):
            sent.append(message)

        asyncio.run(app({"type": "http", "path": path, "headers": []}, None, send))
        start, body = sent
        return start["status"], dict(start["headers"]), body["body"]

    return request


@pytest.mark.parametrize(
    ("path", "email", "status"),
    [
        (UPLOAD, "bob@example.org", 200),
        (UPLOAD, "eve@example.org", 403),
        (UPLOAD, None, 403),
        ("/media/public", None, 200),
    ],
)
def test_only_an_upload_needs_admission(fetch, path, email, status):
    answered, _, body = fetch(path, email)
    assert (answered, body == b"secret") == (status, status == 200)


def test_a_private_file_goes_to_its_owner_and_is_not_cached(fetch):
    status, headers, body = fetch("/media/a", "bob@example.org", made_for="bob@example.org")
    assert (status, headers[b"cache-control"], body) == (200, b"no-store", b"secret")


@pytest.mark.parametrize(
    ("email", "made_for", "policy"),
    [
        ("kim@example.org", "bob@example.org", SIGN_IN),
        (None, "bob@example.org", SIGN_IN),
        ("eve@example.org", "eve@example.org", SIGN_IN),  # She has since been taken off the list.
        (None, "", Policy(is_reachable=True)),
    ],
)
def test_it_goes_to_nobody_else(fetch, email, made_for, policy):
    status, _, body = fetch("/media/a", email, made_for=made_for, policy=policy)
    assert (status, b"secret" in body) == (403, False)


@pytest.mark.parametrize("way", [stores.actor, stores.database, stores.ledger])
def test_a_stranger_has_no_way_to_stored_data(way, monkeypatch):
    monkeypatch.setattr(visitors, "visitor", lambda: Visitor(refusal="Sign in."))
    with pytest.raises(AccessError, match="Sign in"):
        way()


@pytest.fixture
def secrets(tmp_path, monkeypatch):
    """The file of a server on loopback, at which Kim has a tab open."""
    path, kim = tmp_path / "secrets.toml", Credentials(claims_of("kim@example.org"), {})
    monkeypatch.setattr(visitors, "_SERVER", visitors._Server())
    monkeypatch.setattr(Credentials, "of_this_tab", lambda: kim)
    monkeypatch.setattr(state.Memory, "get", lambda memory: memory.default)
    options = {"server.address": "::1", "server.allowedHosts": ["localhost"]}
    with patch_config_options({"secrets.files": [str(path)], **options}):
        monkeypatch.setattr(visitors.st, "get_option", visitors.st.config.get_option)
        visitors._policy_for.cache_clear()
        yield path
    visitors._policy_for.cache_clear()


@pytest.mark.parametrize(("content", "fault"), [(None, ""), (b"[access", "TOML"), (b"\xe9", "UTF")])
def test_secrets_may_be_missing_but_not_broken(secrets, content, fault):
    if content:
        secrets.write_bytes(content)
    assert (fault in visitors.policy().fault, visitors.visitor().may_write) == (True, not fault)


@pytest.mark.parametrize(
    ("edited", "cause"),
    [
        (WRITER.replace("kim", "bob"), "not on this server's list"),
        (WRITER.replace("writers", "readers"), "rights have changed"),
        (f'{WRITER}\nblocked = ["kim@example.org"]', "withdrawn"),
        (f"{WRITER}\nsign_in_hours = 1", "expired"),
        ("", "has gone from secrets.toml"),
    ],
)
def test_a_button_that_was_drawn_earlier_goes_by_the_settings_of_now(secrets, edited, cause):
    secrets.write_text(WRITER)
    kept = stores.ledger()
    assert kept.budgets() == []
    secrets.write_text(edited)
    with pytest.raises(AccessError, match=cause):
        kept.budgets()


def test_a_sign_out_on_another_server_holds_here(secrets):
    secrets.write_text(WRITER)
    kept, kim = stores.ledger(), Credentials.of_this_tab()
    sign_outs.end(configured(), kim.identity.code, kim.identity.began)
    with pytest.raises(AccessError, match="signed out"):
        kept.budgets()
    assert visitors.visitor().can_sign_in
    assert stores.visitor_on_record(Credentials(kim.claims | {"iat": 6}, {})).may_write
