import os
import sys

import pytest
from playwright.sync_api import expect

from epsilon_desk.scenarios import links
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger
from tests.launching import chromium, find_chromium, serving

expect.set_options(timeout=20_000)
LAPTOP = {"width": 1366, "height": 768}

# The server says so if an upload ever goes to disk.
WATCHED = """
import sys, tempfile
tempfile.SpooledTemporaryFile.rollover = lambda _: print("SPOOLED", flush=True)
from epsilon_desk_ui.cli import main
main(["--no-browser", *sys.argv[1:]])
"""


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "Chromium was not found. Install it, or set CHROMIUM to its path."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def database_file(tmp_path_factory):
    return tmp_path_factory.mktemp("served") / "desk.sqlite3"


@pytest.fixture(scope="session")
def server(browser, database_file):
    with serving((sys.executable, "-c", WATCHED), database=f"sqlite:///{database_file}") as running:
        yield running
        assert "Traceback" not in running.output()


@pytest.fixture(autouse=True)
def ledger(database_file):
    """The server's own, emptied for each test."""
    database_file.unlink(missing_ok=True)
    emptied = Ledger(Database.at(f"sqlite:///{database_file}"))
    assert emptied.budgets() == []
    return emptied


@pytest.fixture
def other_hosts():
    """The addresses, beside the server's, that a page may contact."""
    return ()


@pytest.fixture(scope="session")
def laptop(browser):
    """One for most tests, since its cache spares each page the download of Streamlit's scripts."""
    return browser.new_context(viewport=LAPTOP)


@pytest.fixture
def visit(browser, laptop, server, other_hosts):
    """Opens a page in a new tab. Any outside request or page error fails the test."""
    opened, problems = [], []
    allowed = (f"{server.url}/", "blob:", "data:", *other_hosts)

    def blocked_by_policy(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def asked(request):
        # The sign-in provider's own page asks for a style sheet, which the test withholds.
        if not request.url.startswith(allowed) and not request.frame.url.startswith(other_hosts):
            problems.append(request.url)

    def open_page(route="", scenario=None, *, before=None, **options):
        context = laptop
        if options or other_hosts:  # Another device, or another person's cookies.
            context = browser.new_context(**{"viewport": LAPTOP, **options})
        page = context.new_page()
        opened.append(page if context is laptop else context)
        page.on("request", asked)
        page.on("console", blocked_by_policy)
        page.on("pageerror", lambda error: problems.append(str(error)))
        if before:
            before(page)
        query = f"?s={links.to_token(scenario)}" if scenario else ""
        page.goto(route if "://" in route else f"{server.url}/{route}{query}")
        expect(page.locator(".ed-brand")).to_be_attached()
        return page

    yield open_page
    for each in opened:
        each.close()
    assert problems == []
