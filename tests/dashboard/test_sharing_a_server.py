"""One visitor's files and jobs leave room for the others'."""

import asyncio
import gzip
import threading

import pytest
from starlette.responses import PlainTextResponse

from epsilon_desk.foundation.errors import InputError
from epsilon_desk_ui.framework import scheduler, streamlit_internals
from epsilon_desk_ui.server.arrivals import UploadLimit
from epsilon_desk_ui.tables import room
from tests.dashboard.desk import uploaded

ROWS = b"team,pay\n" + b"".join(b"Team %d,%d\n" % (n % 7, n * 7919 % 90_000) for n in range(40_000))


@pytest.fixture
def one_megabyte(monkeypatch):
    monkeypatch.setenv(room.VARIABLE, "1")
    monkeypatch.setattr(room, "_SHARES", type(room._SHARES)())
    monkeypatch.setattr(streamlit_internals, "forget_closed_tabs", lambda **_: None)


@pytest.mark.parametrize("content", [ROWS, gzip.compress(ROWS)], ids=["plain", "packed"])
def test_a_full_server_says_that_it_is_busy_until_a_file_is_closed(one_megabyte, content):
    first = uploaded("model_trial", ROWS)
    assert room.BUSY in uploaded("release", content).text
    first.press("Close the file")
    assert "40,000 rows" in uploaded("release", content).text


def test_a_file_that_can_never_fit_is_not_told_to_wait(one_megabyte):
    with pytest.raises(InputError, match="room for 1 MB"):
        room.Allotment().grow_to(2**21)


@pytest.mark.parametrize(("waiting", "status"), [(0, 200), (700 * 2**20, 503)])
def test_a_flood_is_refused_before_it_is_read(monkeypatch, waiting, status):
    async def send(message):
        sent.append(message)

    monkeypatch.setattr(streamlit_internals, "bytes_not_yet_taken", lambda: waiting)
    path, sent = f"{streamlit_internals.UPLOAD_ROUTE}a/b", []
    scope = {"type": "http", "method": "PUT", "path": path, "headers": []}
    asyncio.run(UploadLimit(PlainTextResponse(""))(scope, None, send))
    assert sent[0]["status"] == status


def test_a_short_job_ends_while_two_endless_ones_go_on(monkeypatch):
    monkeypatch.setattr(scheduler, "_SECONDS_A_TURN", 0.01)
    shared, is_over, at_work = scheduler.Scheduler(cores=2), threading.Event(), threading.Barrier(3)

    def endless():
        with shared.turns(object(), lambda: None) as give_way:
            at_work.wait()
            while not is_over.is_set():
                give_way()

    others = [threading.Thread(target=endless, daemon=True) for _ in range(2)]
    for each in others:
        each.start()
    at_work.wait()
    places = []
    with shared.turns("short", lambda: places.append(shared.place_of("short"))):
        assert all(each.is_alive() for each in others)
    is_over.set()
    assert places[0] == 1
