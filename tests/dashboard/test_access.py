import getpass
import importlib.util
import time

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


ISSUER = "https://login.example/our-tenant"
BY_CLAIM = {
    "issuer": ISSUER,
    "writers": [{"roles": "Writer"}, "kim@example.org"],
    "requesters": [{"groups": "Analysts", "department": "HR"}],
    "readers": [{"sub": "bob-1"}],
}


def token(**claims):
    now = int(time.time())
    return {"is_logged_in": True, "iss": ISSUER, "sub": "1", "iat": now, "exp": now + 600} | claims


def signed_in(email, **claims):
    return POLICY.visitor(token(email=email, email_verified=True) | claims, {})


def by_claim(claims, **settings):
    policy = Policy.of("::1", LOCAL, {"auth": AUTH, "access": BY_CLAIM | settings})
    return policy.visitor(token(**claims), {})


@pytest.mark.parametrize(
    ("claims", "settings", "role"),
    [
        ({"roles": ["Other", "Writer"]}, {}, "Writer"),
        ({"roles": "Writer"}, {}, "Writer"),
        ({"roles": "Writers"}, {}, "No access"),
        ({"groups": ["Writer"]}, {}, "No access"),
        ({"roles": ["Writer"], "iss": "https://login.example/theirs"}, {}, "No access"),
        ({"roles": ["Writer"], "sub": None}, {}, "No access"),
        ({"groups": ["Analysts"], "department": "HR"}, {}, "Requester"),
        ({"groups": ["Analysts"]}, {}, "No access"),
        ({"sub": "bob-1"}, {}, "Reader"),
        ({"sub": "bob-1", "email": "kim@example.org"}, {}, "Reader"),
        ({"email": "kim@example.org"}, {}, "No access"),
        ({"email": "kim@example.org"}, {"trust_email": True}, "Writer"),
        ({"email": "kim@example.org", "email_verified": False}, {"trust_email": True}, "No access"),
        ({"email": "kim@example.org", "iss": "https://theirs"}, {"trust_email": True}, "No access"),
        ({"roles": ["Writer"], "email": "Al@x.org"}, {"blocked": ["al@x.org"]}, "No access"),
        ({"roles": ["Writer"]}, {"blocked": [{"sub": "1"}]}, "No access"),
        ({"roles": ["Writer"], "exp": 1}, {}, "No access"),
        ({"roles": ["Writer"], "exp": None}, {}, "No access"),
        ({"roles": ["Writer"], "exp": 1}, {"sign_in_hours": 8}, "Writer"),
        ({"roles": ["Writer"], "iat": time.time() - 3601}, {"sign_in_hours": 1}, "No access"),
    ],
)
def test_rights_from_claims(claims, settings, role):
    assert by_claim(claims, **settings).role == role


def test_an_unverified_address_lends_nobody_its_owners_name_or_scenarios():
    ana, renamed, other = (
        by_claim({"roles": ["Writer"], "email": "kim@example.org"} | claims).admitted()
        for claims in ({}, {"name": "Ana"}, {"sub": "2"})
    )
    assert ana.account == renamed.account != other.account
    assert "@" not in ana.account
    names = (renamed.name, other.name, "kim@example.org")
    assert list(map(ana.writer_stamp().is_by, names)) == [True, False, False]


def test_someone_who_is_turned_away_learns_what_to_ask_for():
    assert "subject: “00u7”" in by_claim({"sub": "00u7"}).refusal
    assert "too many groups" in by_claim({"_claim_names": {"groups": "src1"}}).refusal
    assert by_claim({"exp": 1}).can_sign_in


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
    assert (visitor.can_sign_in, bool(visitor.account)) == (can_sign_in, can_sign_out)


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
        ({"access": {"writers": [{}]}}, "a list of email addresses"),
        ({"access": {"writers": [{"groups": "DPO"}]}}, "needs the provider's issuer"),
        ({"access": ACCESS | {"trust_email": True}}, "needs the provider's issuer"),
        ({"access": BY_CLAIM | {"trust_email": "false"}}, "true or false"),
        ({"access": BY_CLAIM | {"writers": [{"email": "kim@example.org"}]}}, "people can change"),
        ({"access": ACCESS | {"sign_in_hours": "8"}}, "sign_in_hours must be"),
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
