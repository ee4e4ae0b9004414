"""nginx with TLS, PostgreSQL, two servers and an OpenID provider. See scripts/test-hosting."""

import os
import signal
import time

import psycopg
import pytest
from playwright.sync_api import expect

from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger
from tests.browser.steps import box, press, request_spend, settle, type_into, verdict
from tests.hosting.site import site as running_site
from tests.launching import chromium
from tests.ledger.books import open_in, terms

expect.set_options(timeout=30_000)
# The provider calls parts of Authlib that are on their way out.
pytestmark = pytest.mark.filterwarnings("ignore:get_jwt_config:DeprecationWarning")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        with running_site(tmp_path_factory.mktemp("site")) as running:
            yield running
            assert not any("Traceback" in each.output() for each in running.servers)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def ledger(site):
    return Ledger(Database.at(site.database))


@pytest.fixture
def at_the_provider(site, browser):
    """A new browser, which nginx sends to that server, once "Sign in" has been pressed."""
    contexts = []

    def arrive(server, route="ledger"):
        contexts.append(context := browser.new_context(ignore_https_errors=True))
        context.add_cookies([site.cookie_for(site.servers[server])])
        page = context.new_page()
        page.goto(f"{site.url}/{route}")
        press(page, "Sign in")
        return page

    yield arrive
    for each in contexts:
        each.close()


@pytest.fixture
def sign_in(at_the_provider):
    def as_person(name, server, budget=""):
        page = at_the_provider(server, f"ledger?budget={budget}")
        page.locator(f"button[name=sub][value={name}]").first.click()
        page.wait_for_url("**/ledger?*")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        settle(page)
        return page

    return as_person


def test_the_doctor_passes_the_documented_settings(site):
    status, said = site.doctor()
    assert (status, said.count("ok  ")) == (0, 5), said
    with site.client() as client:
        assert client.get("/health").text == "ok"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('client_secret = "', 'client_secret = "old', "refuses client_id or client_secret"),
        ('issuer = "http', 'issuer = "https', "Its issuer is"),
        ("openid-configuration", "other", "does not describe an OpenID provider"),
        ("writers", "writer", "and nothing else"),
        ("https://localhost", "http://localhost", "answers 400"),
    ],
)
def test_the_doctor_names_a_wrong_setting(site, old, new, cause):
    status, said = site.doctor(old, new)
    assert (status, said.count("WRONG"), cause in said) == (2, 1, True), said


def test_the_doctor_names_a_wrong_certificate(site):
    for address, cause in (
        (site.database.partition("&")[0], "root.crt"),
        (site.database.replace("localhost", "127.0.0.1"), "for another host name"),
    ):
        assert cause in site.doctor(database=address)[1]


def test_an_unverified_address_admits_nobody(sign_in):
    expect(sign_in("impostor", 0).get_by_text("is not on this server's list")).to_be_visible()


def test_a_failed_sign_in_says_so(site, at_the_provider):
    page = at_the_provider(0)
    page.get_by_role("button", name="Deny").click()
    expect(page.get_by_text("The sign-in was cancelled")).to_be_visible()
    page.goto(f"{site.url}/oauth2callback?code=old&state=old")
    expect(page.get_by_text("could not be confirmed")).to_be_visible()
    page.get_by_role("link", name="Back to Epsilon Desk").click()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()


def test_signing_out_on_one_server_stops_a_tab_on_the_other(site, sign_in, ledger):
    budget = open_in(ledger, terms(1, name="Tabs"))
    first = sign_in("dpo", 0, "Tabs")
    request_spend(first, "0.5", "Headcount")
    first.context.add_cookies([site.cookie_for(site.servers[1])])
    second = first.context.new_page()
    second.goto(site.url)
    with second.expect_response("**/auth/logout"):
        press(second, "Sign out")
    press(first, "Record as spent")
    expect(first.get_by_text("You have signed out").first).to_be_visible()
    assert not ledger.book(budget).entries


def test_access_is_withdrawn_without_a_restart(site, sign_in, ledger):
    budget = open_in(ledger, terms(1, name="Withdrawn"))
    page, file = (
        sign_in("officer", 0, "Withdrawn"),
        site.servers[0].folder / ".streamlit/secrets.toml",
    )
    request_spend(page, "0.5", "Headcount")
    file.write_text(f'{site.secrets}\nblocked = ["kim@example.org"]')
    try:
        press(page, "Record as spent")
        expect(page.get_by_text("Your access has been withdrawn").first).to_be_visible()
    finally:
        file.write_text(site.secrets)
    assert not ledger.book(budget).entries


def test_a_request_on_one_server_is_approved_on_the_other_though_that_dies(site, sign_in, ledger):
    """Last, since it leaves one server dead."""
    budget = open_in(ledger, terms(2, name="Staff", needs_approval=True))
    analyst = sign_in("analyst", 0, "Staff")
    assert all(each["secure"] for each in analyst.context.cookies(site.url))
    type_into(analyst, "ε to spend, exact value", "0.5")
    press(analyst, "Ask for approval")
    box(analyst, "Purpose").fill("Pay gap report")
    press(analyst, "Send the request")
    expect(analyst.get_by_text("Request 1").first).to_be_visible()

    officer, before = sign_in("officer", 1, "Staff"), ledger.verify()
    with psycopg.connect(site.database) as blocker:
        # The approval's own rows are then written, and it waits to add them to the chain.
        blocker.execute("LOCK desk_chain IN EXCLUSIVE MODE")
        press(officer, "Approve")
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND mode = 'RowExclusiveLock'"
        deadline = time.monotonic() + 7
        while not blocker.execute(waiting).fetchone()[0]:
            assert time.monotonic() < deadline
        os.kill(site.servers[1].pid, signal.SIGKILL)
    assert ledger.verify() == before

    expect(officer.get_by_text("may not have been recorded")).to_be_visible()
    press(officer, "Approve")
    expect(officer.get_by_text("Approved request 1")).to_be_visible()
    analyst.reload()
    expect(analyst.get_by_text("Approved by Kim Osei (account ").first).to_be_visible()
    expect(verdict(analyst).first).to_be_visible()
    book = ledger.book(budget)
    assert (len(book.entries), book.taken.on().loss) == (1, 0.5)
    assert ledger.verify(before).length > before.length
