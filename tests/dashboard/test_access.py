import getpass
import importlib.util

import pytest

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk.services.actor import Actor
from epsilon_desk_ui.access.policy import Policy, operator
from tests.launching import EPSILON_DESK, run_page, serving

LOCAL = ["localhost", "127.0.0.1", "::1"]
AUTH = {
    "redirect_uri": "https://desk.example/oauth2callback",
    "cookie_secret": "s" * 32,
    **dict.fromkeys(("client_id", "client_secret", "server_metadata_url"), "set"),
}
ACCESS = {"readers": ["Bob@example.org"], "writers": ["kim@example.org"]}
POLICY = Policy.of("127.0.0.1", LOCAL, {"auth": AUTH, "access": ACCESS})


def signed_in(email, **claims):
    return POLICY.visitor(
        {"is_logged_in": True, "email": email, "email_verified": True, **claims}, {}
    )


@pytest.mark.parametrize("secrets", [{}, {"auth": AUTH}])
def test_on_loopback_there_is_no_sign_in(secrets):
    assert Policy.of("::1", LOCAL, secrets).visitor({}, {}).admitted().may_write


@pytest.mark.parametrize(
    ("address", "hosts", "headers"),
    [
        ("0.0.0.0", ["*"], {}),
        ("192.0.2.1", LOCAL, {}),
        (None, LOCAL, {}),
        ("127.0.0.1", [], {}),
        ("127.0.0.1", [*LOCAL, "desk.example"], {}),
        ("127.0.0.1", LOCAL, {"X-Forwarded-For": "192.0.2.1"}),
    ],
)
def test_a_server_that_others_can_reach_is_off_without_sign_in(address, hosts, headers):
    with pytest.raises(AccessError, match="it has no sign-in"):
        Policy.of(address, hosts, {}).visitor({}, headers).admitted()


def test_readers_and_writers():
    assert not signed_in("bob@EXAMPLE.org").admitted().may_write
    assert signed_in("kim@example.org", email_verified="true").admitted().may_write


def test_the_record_names_whoever_signed_in_or_else_the_local_account():
    assert signed_in("KIM@example.org").admitted().name == "kim@example.org"
    assert operator() == Actor(f"{getpass.getuser()} (not signed in)", may_write=True)


@pytest.mark.parametrize(
    ("visitor", "can_sign_in", "can_sign_out"),
    [
        (POLICY.visitor({}, {}), True, False),
        (signed_in("kim@example.org"), False, True),
        (signed_in("eve@example.org"), False, True),
        (signed_in("kim@example.org", email_verified=False), False, True),
        (Policy(is_reachable=False).visitor({}, {}), False, False),
    ],
)
def test_each_visitor_is_offered_the_button_that_can_help(visitor, can_sign_in, can_sign_out):
    assert (visitor.can_sign_in, visitor.is_signed_in) == (can_sign_in, can_sign_out)


def test_sign_in_with_half_of_its_extra_admits_nobody(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != "authlib")
    assert "“sign-in” extra" in Policy.of("::1", LOCAL, {"auth": AUTH, "access": ACCESS}).fault


@pytest.mark.parametrize(
    ("visitor", "cause"),
    [
        (POLICY.visitor({"email": "kim@example.org", "email_verified": True}, {}), "Sign in"),
        (signed_in("eve@example.org"), "not on this server's list"),
        (signed_in("\N{KELVIN SIGN}im@example.org"), "not on this server's list"),
        (signed_in("kim@example.org", email_verified="false"), "not confirmed"),
        (signed_in("kim@example.org", email_verified=None), "not confirmed"),
        (signed_in(["kim@example.org"]), "not confirmed"),
    ],
)
def test_everyone_else_is_told_why_not(visitor, cause):
    assert cause in visitor.refusal
    assert not visitor.may_write


@pytest.mark.parametrize(
    ("secrets", "cause"),
    [
        ({"auth": {}}, "[auth] lacks redirect_uri"),
        ({"auth": AUTH | {"cookie_secret": "short"}}, "at least 32"),
        ({"auth": AUTH | {"redirect_uri": "https://desk.example"}}, "/oauth2callback"),
        ({"access": {"writer": []}}, "and nothing else"),
        ({"access": {}}, "and nothing else"),
        ({"access": ["writers"]}, "and nothing else"),
        ({"access": {"writers": "kim@example.org"}}, "a list of email addresses"),
        ({"access": {"writers": {"kim@example.org": False}}}, "a list of email addresses"),
        ({"access": {"writers": ["kim@example.org", "bob"]}}, "a list of email addresses"),
        ({"access": {"writers": [7]}}, "a list of email addresses"),
    ],
)
def test_sign_in_that_is_set_up_wrongly_admits_nobody(secrets, cause):
    policy = Policy.of("127.0.0.1", LOCAL, {"auth": AUTH, "access": ACCESS} | secrets)
    claims = {"is_logged_in": True, "email": "kim@example.org", "email_verified": True}
    assert cause in policy.visitor(claims, {}).refusal


@pytest.mark.parametrize(
    ("arguments", "secrets", "cause"),
    [
        (("--allow-host", "desk.example"), None, "it has no sign-in"),
        ((), "[access", "not valid TOML"),
    ],
)
def test_a_real_server_says_why_it_is_off(own_database, arguments, secrets, cause):
    options = {"secrets": secrets, "database": f"sqlite:///{own_database}"}
    with serving((*EPSILON_DESK, *arguments), **options) as server, server.stream() as stream:
        for route in ("ledger", "scenarios"):
            assert cause in str(run_page(stream, route))
        assert "With 1,000 people" in str(run_page(stream, "scaling-wall"))
        assert server.get("/_stcore/upload_file/a/b", method="PUT").status == 403
        assert cause in server.output()
    assert not own_database.exists()
