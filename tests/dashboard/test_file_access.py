"""The policy at the addresses of uploads and downloads, and at the pages' way to stored data."""

import asyncio

import pytest
from starlette.responses import PlainTextResponse
from streamlit.errors import StreamlitSecretNotFoundError

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk_ui.access import middleware, stores, visitors
from epsilon_desk_ui.access.policy import Policy, Visitor
from epsilon_desk_ui.framework import streamlit_internals

SIGN_IN = Policy(True, True, frozenset({"bob@example.org"}), frozenset({"kim@example.org"}))
UPLOAD = f"{streamlit_internals.UPLOAD_ROUTE}session/file"


@pytest.fixture
def fetch(monkeypatch):
    """The status, headers and body that someone gets from a server that would send "secret"."""

    def request(path, email=None, *, made_for=None, policy=SIGN_IN):
        claims = {"is_logged_in": True, "email": email, "email_verified": True} if email else {}
        monkeypatch.setattr(middleware, "policy", lambda: policy)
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


@pytest.mark.parametrize("is_missing", [False, True])
def test_secrets_may_be_missing_but_not_broken(is_missing, monkeypatch):
    def fail(_):
        raise StreamlitSecretNotFoundError("Unusable")

    monkeypatch.setattr(type(visitors.st.secrets), "to_dict", fail)
    monkeypatch.setattr(streamlit_internals, "is_for_want_of_a_file", lambda _: is_missing)
    assert bool(visitors.policy.__wrapped__().fault) is not is_missing
