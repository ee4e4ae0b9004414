"""The rehearsal, as a command and as a step of the page."""

import re
import threading
from collections import deque

import pytest

from epsilon_desk.release.examples import EXAMPLES
from epsilon_desk.storage import database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk_ui.access import visitors
from epsilon_desk_ui.access.policy import Visitor
from epsilon_desk_ui.framework.scheduler import SCHEDULER
from epsilon_desk_ui.release import rehearsing
from tests.dashboard.desk import Desk, uploaded
from tests.ledger.books import open_in, terms

COUNTS = {("A", "x"): 7, ("A", "y"): 4321, ("B", "x"): 8765, ("B", "y"): 2468}
VISITS = "ward,kind\n" + "".join(f"{a},{b}\n" * count for (a, b), count in COUNTS.items())
TABLE = "--epsilon 1 --count --with-totals --by ward --groups A,B --by kind --groups x,y"
NOTE = "The settings were chosen on the data, in a rehearsal"


@pytest.fixture(autouse=True)
def _own_server(monkeypatch):
    monkeypatch.setattr(rehearsing, "_REHEARSED", deque())


@pytest.fixture
def run(run_command, tmp_path):
    (tmp_path / "visits.csv").write_text(VISITS)
    return run_command


def test_the_command_reports_and_stores_nothing(run, own_database):
    printed = run(f"rehearse visits.csv {TABLE} --hide-under 10 --fixes")
    report = {(each["section"], each["item"]): each["value"] for each in printed.rows}
    assert report["rehearsal", "status"].startswith("Internal, not for publication")
    for item, value in {
        "figures": 9,
        "usable figures": 8,
        "rows": 15561,
        "rows counted": 15561,
    }.items():
        assert report["rehearsal", item] == str(value)
    assert report["count", "rms error"] == report["count", "rms error from noise"]
    assert (
        report["count", "rms error from the cap"]
        == report["count", "rms error from the bounds"]
        == "0"
    )
    hidden = ("hidden cells", "hidden cells that can be worked out", "further cells to hide")
    assert [report["hiding", each] for each in hidden] == ["1", "1", "3"]
    assert "At ε = 1, 8 of your 9 figures would be within 10%." in printed.err
    assert "So the hidden count is 7." in printed.err
    assert b"hidden count is" not in printed.out
    assert not own_database.exists()


def test_hiding_needs_counts(run):
    refused = run("rehearse absent.csv --epsilon 1 --mean pay --bounds 0 9 --hide-under 10", 2)
    assert "applies to a table of counts" in refused.err


def test_the_summary_is_the_same_for_other_true_values(run, tmp_path):
    command = f"rehearse visits.csv {TABLE} --hide-under 10 --format html"
    summary = run(command).out.decode()
    assert "Internal, not for publication" in summary
    assert not re.search(r"4,?321|8,?765|15,?561", summary)
    (tmp_path / "visits.csv").write_text(VISITS + "A,x\n" + "B,y\n" * 500)
    assert run(command).out.decode() == summary


def test_only_a_release_from_the_rehearsed_file_has_the_note(run, tmp_path):
    run("ledger open B --epsilon 9")
    run(f"rehearse visits.csv {TABLE} --budget B --save-plan plan.json")
    (tmp_path / "next.csv").write_text(VISITS + "B,y\n")
    assert NOTE in run("release visits.csv --budget B --plan plan.json").rows[0]["notes"]
    assert NOTE not in run("release next.csv --budget B --plan plan.json").rows[0]["notes"]
    assert NOTE in run(f"release next.csv --budget B {TABLE} --rehearsed").rows[0]["notes"]
    assert len(run("ledger export B").rows) == 3


def finish(desk):
    for thread in threading.enumerate():
        if thread.name == rehearsing.NAME:
            thread.join()
    desk.run()


def rehearse(desk):
    desk.press("Rehearse, for free")
    finish(desk)


def test_a_fix_can_be_undone_and_goes_on_to_the_release():
    desk = Desk("release")
    desk.press("Made-up salaries")
    rehearse(desk)
    assert "At ε = 1, 4 of your 5 figures" in desk.text
    assert "Internal, not for publication" in desk.text
    for label, figures in (
        ("Merge “Legal” and “Finance” into “Everyone else”", 4),
        ("Undo", 5),
    ) * 2:
        desk.press(label)
        finish(desk)
        assert f"4 of your {figures} figures" in desk.text
    desk.set("text_input", "A usable figure is within (%)", "1")
    finish(desk)
    assert "would be within 1%" in desk.text
    desk.set("text_input", "ε for the whole release, exact value", "0.5")
    desk.press("Spend ε = 0.5 and release")
    assert NOTE in desk.text
    assert "Internal" not in desk.text


def test_last_years_settings_release_this_years_file_with_no_note():
    ledger = Ledger(database.configured())
    budget, last_year = open_in(ledger, terms(5)), EXAMPLES["admissions"].contents()
    desk = uploaded("release", last_year)
    desk.set("multiselect", "Figures to release", ["count"])
    desk.set("selectbox", "Who is protected", "patient")
    desk.set("selectbox", "Grouped by", "admitted")
    desk.set("text_input", "First month, as in 2026-01", "2026-01")
    desk.set("text_input", "Last month, as in 2026-01", "2026-12")
    rehearse(desk)
    assert "No count is above 0 and under 10" in desk.text
    assert ledger.book(budget).entries == ()
    desk.press("Use these settings on another file")
    desk.app.file_uploader[0].upload("next.csv", last_year.replace(b",2026-", b",2027-"))
    desk.run()
    desk.press("A year later")
    desk.set("selectbox", "Charged to", "Staff")
    desk.press("Spend ε = 1 and release")
    assert "2027-12" in desk.text
    assert NOTE not in desk.text


def test_a_reload_does_not_lose_the_note():
    for is_first in (True, False):
        desk = uploaded("release", VISITS.encode())
        desk.set("selectbox", "Grouped by", "")
        assert (NOTE in desk.text) != is_first
        rehearse(desk)


def test_stopped_work_can_go_on(monkeypatch):
    monkeypatch.setattr(rehearsing, "_SECONDS_WAITED", 0)
    monkeypatch.setattr(SCHEDULER, "_cores", 0)
    desk = Desk("release")
    for label in ("Made-up salaries", "Rehearse, for free"):
        desk.press(label)
    assert "number 1 in the queue" in desk.app.get("progress")[0].proto.text
    desk.press("Stop")
    finish(desk)
    assert "stopped before its end" in desk.text
    monkeypatch.setattr(SCHEDULER, "_cores", 1)
    desk.press("Go on")
    finish(desk)
    assert "4 of your 5 figures" in desk.text


def test_it_needs_the_same_right_as_an_upload(monkeypatch):
    monkeypatch.setattr(visitors, "visitor", lambda: Visitor("reader@example.org"))
    desk = uploaded("release", VISITS.encode())
    desk.set("selectbox", "Grouped by", "")
    rehearse(desk)
    assert "your figure would be within" in desk.text
    monkeypatch.setattr(visitors, "visitor", lambda: Visitor(refusal="Sign in first."))
    desk.run()
    assert "Uploads are off" in desk.text
    assert "Internal" not in desk.text
