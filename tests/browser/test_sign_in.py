"""A server with a public name, and a sign-in provider of our own on loopback."""

import io
import secrets
import zipfile

import pytest
from oidc_provider_mock import User, run_server_in_thread
from playwright.sync_api import expect

from epsilon_desk.release.drafts import files as plan_files
from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.examples import EXAMPLES
from tests.browser.steps import (
    box,
    choose,
    download,
    expect_accessible,
    expect_address,
    from_menu,
    go_to,
    press,
    request_spend,
    settle,
    verdict,
)
from tests.launching import EPSILON_DESK, free_port, serving
from tests.ledger.books import open_in, record, terms
from tests.release.making import draft_for

# The provider calls parts of Authlib that are on their way out.
pytestmark = pytest.mark.filterwarnings("ignore:get_jwt_config:DeprecationWarning")

PEOPLE = {
    "writer": {"email": "Writer@example.org", "email_verified": True},
    "reader": {"email": "reader@example.org", "email_verified": True},
    "requester": {"email": "ana@example.org", "email_verified": True},
    "stranger": {"email": "stranger@example.org", "email_verified": True},
    "unverified": {"email": "writer@example.org", "email_verified": False},
}


@pytest.fixture(scope="module")
def other_hosts():
    users = [User(sub=name, claims=claims) for name, claims in PEOPLE.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        with run_server_in_thread(user_claims=users) as provider:
            yield (f"http://localhost:{provider.server_port}/",)


@pytest.fixture(scope="module")
def server(browser, database_file, other_hosts):
    port = free_port()
    settings = f"""
        [auth]
        redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
        cookie_secret = "{secrets.token_hex(32)}"
        client_id = "desk"
        client_secret = "test"
        server_metadata_url = "{other_hosts[0]}.well-known/openid-configuration"

        [access]
        writers = ["writer@example.org"]
        requesters = ["ana@example.org"]
        readers = ["reader@example.org"]
    """
    command = (*EPSILON_DESK, "--allow-host", "desk.example")
    with serving(command, port=port, database=f"sqlite:///{database_file}", secrets=settings) as up:
        yield up
        assert "Traceback" not in up.output()


@pytest.fixture
def budget(ledger):
    opened = open_in(ledger, terms(1))
    record(ledger, opened, 0.25, purpose="Layoff model")
    return opened


@pytest.fixture
def sign_in(visit, other_hosts):
    def as_person(name, route="ledger", scenario=None):
        page = visit(route, scenario)
        # The provider's own page asks an outside host for a style sheet.
        page.route(lambda url: url.endswith(".css") and "127.0.0.1" not in url, lambda r: r.abort())
        expect(page.get_by_role("button", name="Sign in").first).to_be_visible()
        press(page, "Sign in")
        page.locator(f"button[name=sub][value={name}]").first.click()
        page.wait_for_url(f"**/{route}?*")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        settle(page)
        return page

    return as_person


def test_before_signing_in_only_planning_works(visit, server, budget):
    page = visit("ledger?budget=Staff")
    expect(page.get_by_text("Sign in to use the ledger")).to_be_visible()
    assert "Layoff" not in page.content()
    go_to(page, "Sign and share")
    expect(page.locator("input[type=file]")).to_be_disabled()
    press(page, "Save")
    expect(page.get_by_text("gone once you reload")).to_be_visible()
    assert from_menu(page, "Full report")
    upload = page.request.put(f"{server.url}/_stcore/upload_file/a/b")
    assert (upload.status, "Sign in" in upload.text()) == (403, True)


def test_a_writer_returns_to_their_work_and_signs_their_entries(sign_in, ledger, budget):
    page = sign_in("writer", scenario=EXAMPLES[1])
    expect_address(page, EXAMPLES[1])
    request_spend(page, "0.5", "Headcount")
    press(page, "Record as spent")
    expect(verdict(page)).to_contain_text("ε = 0.25 is left")
    assert ledger.book(budget).entry(2).stamp.author == "writer@example.org"


def test_one_asks_another_approves_and_the_auditor_gets_it_all(sign_in, ledger):
    budget = open_in(ledger, terms(2, needs_approval=True))
    ana, officer = sign_in("requester", "release"), sign_in("writer")
    rows = "".join(f"{'AB'[n % 2]},{n}\n" for n in range(400))
    file = {"name": "pay.csv", "mimeType": "text/csv", "buffer": f"team,pay\n{rows}".encode()}
    plan = plan_files.to_file(draft_for(statistics=["mean"], high=400))
    ana.locator("input[type=file]").set_input_files(file)
    ana.get_by_text("Save this plan, or use a saved one").click()
    expect(ana.get_by_text("Use a saved plan on this file")).to_be_visible()
    ana.locator("input[type=file]").set_input_files(file | {"name": "plan.json", "buffer": plan})
    choose(ana, "Charged to", "Staff")
    expect(verdict(ana)).to_contain_text("Ready to rehearse or request")
    press(ana, "Review and request")
    box(ana, "Purpose").fill("Pay gap report")
    press(ana, "Send the request")
    expect(verdict(ana)).to_contain_text("Request 1 is waiting")

    go_to(officer, "Home")
    press(officer, "Decide 1 request")
    expect(verdict(officer).first).to_contain_text("up to 74 times in 100, against 50 without it")
    expect_accessible(officer)
    officer.get_by_role("button", name="Approve").dblclick()
    expect(officer.get_by_text("Approved request 1")).to_be_visible()

    ana.goto(officer.url)
    expect(ana.get_by_text("Approved by writer@example.org")).to_be_visible()
    ana.get_by_role("link", name="Make this release").click()
    expect(verdict(ana)).to_contain_text("Request 1 is approved")
    ana.locator("input[type=file]").set_input_files(file)
    expect(verdict(ana)).to_contain_text("Approved, and ready to release")
    press(ana, "Review and release")
    press(ana, "Spend ε = 1 and release")
    expect(verdict(ana)).to_contain_text("It cost ε = 1")

    assert b"Asked by ana@example.org. Approved by writer@" in download(
        officer, "Decision brief, to sign"
    )
    audit = zipfile.ZipFile(io.BytesIO(download(officer, "Audit file")))
    assert audit.read("seal.txt").decode() == f"{ledger.verify()}\n"
    assert "releases/entry-2.csv" in audit.namelist()
    assert ledger.book(budget).taken.on().loss == 1


def test_downloads_and_scenarios_are_their_owners_alone(sign_in, server, budget):
    writer, reader = sign_in("writer"), sign_in("reader")
    expect(reader.get_by_text("As a reader you can check")).to_be_visible()
    assert b"Layoff" in download(reader, "All entries")
    with writer.expect_download() as started:
        press(writer, "All entries")
    address = started.value.url
    assert "Layoff" in writer.request.get(address).text()
    assert reader.request.get(address).status == 403
    assert server.get(address.removeprefix(server.url), Range="bytes=0-99").status == 403

    go_to(writer, "Sign and share")
    upload = {
        "name": "a.json",
        "mimeType": "application/json",
        "buffer": files.to_file(EXAMPLES[1]),
    }
    writer.locator("input[type=file]").set_input_files(upload)
    expect_address(writer, EXAMPLES[1])
    press(writer, "Save")
    expect(writer.get_by_text("Saved “A small clinic”")).to_be_visible()
    writer.reload()
    expect(writer.locator(".st-key-saved-scenarios")).to_contain_text("A small clinic")
    go_to(reader, "Sign and share")
    expect(reader.get_by_text("None yet.")).to_be_visible()


def test_signing_out_closes_the_ledger(sign_in, server, budget):
    page = sign_in("reader")
    with page.expect_response("**/auth/logout"):
        press(page, "Sign out")
    page.wait_for_url(lambda url: "/ledger" not in url)
    page.goto(f"{server.url}/ledger")
    expect(page.get_by_text("Sign in to use the ledger")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "cause"), [("stranger", "not on this server's list"), ("unverified", "not confirmed")]
)
def test_others_who_sign_in_see_nothing(sign_in, budget, name, cause):
    page = sign_in(name)
    expect(page.get_by_text(cause)).to_be_visible()
    assert "Layoff" not in page.content()
