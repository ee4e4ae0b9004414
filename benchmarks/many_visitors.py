"""100 connections moving sliders at once, as browsers do, beside one connection alone.

python -m benchmarks.many_visitors [VISITORS]

They share one server, and then the two that docs/hosting.md sets up for this many people.
A visitor to a live page fetches its frames as assets/live.js does. Those to the release and the
trial each open a made-up table, and the trials train while the others move their sliders.
Every reply must show that visitor's own scenario and the value that they have just chosen.
"""

import json
import random
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any

import numpy as np
import psutil

from benchmarks.ledger_speed import a_year_of
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.recording import add_book
from tests.launching import Server, run_page, serving

LIMIT, MEMORY_LIMIT, MOVES, PAUSE = 3, 1.1, 30, 3
PAGES = (
    *("scaling-wall", "accuracy-frontier", "defense-waterfall", "budget-timeline", "risk"),
    *("ledger", "release", "model-trial"),
)
# As in live.js, and a hand takes this long from grabbing a slider to letting it go.
NEAREST, REPLIES_UNASKED, SECONDS_HELD = 14, 15, 0.4


@dataclass
class Tally:
    waits: dict[str, list[float]] = field(default_factory=lambda: {page: [] for page in PAGES})
    # For each move on a live page, whether its frame had arrived before it was let go.
    previews: list[bool] = field(default_factory=list)

    @property
    def all(self) -> list[float]:
        return [each for waits in self.waits.values() for each in waits]


class Frames:
    """Those of one page, fetched in the background."""

    def __init__(self, server: Server) -> None:
        self._server, self._known, self._round = server, set(), 0

    def has(self, position: dict[str, float]) -> bool:
        return json.dumps(position) in self._known

    def fetch(self, page: dict[str, Any], held: str = "") -> None:
        self._round += 1
        threading.Thread(target=self._fetch, args=(page, held, self._round), daemon=True).start()

    def _fetch(self, page: dict[str, Any], held: str, own_round: int) -> None:
        for reply in range(REPLIES_UNASKED):
            wanted = self._missing(page, held)[: None if reply else NEAREST]
            if own_round != self._round or not wanted:
                return
            urgent = sum(each[held] != page["at"][held] for each in wanted) if held else 0
            body = json.dumps(page["request"] | {"positions": wanted, "held": urgent})
            connection, count = HTTPConnection("127.0.0.1", self._server.port), 0
            with suppress(ConnectionError), closing(connection):  # The server stops at the end.
                connection.request("POST", f"/{page['address']}", body)
                count = connection.getresponse().read().count(b'{"status":')
            if not count:
                return
            self._known.update(map(json.dumps, wanted[:count]))

    def _missing(self, page: dict[str, Any], held: str) -> list[dict[str, float]]:
        ranked = []
        for path, stops in page["stops"].items():
            values = [value for _, value in stops]
            at, head = values.index(page["at"][path]), -1000 if path == held else 0
            ranked += [(head + abs(n - at), page["at"] | {path: v}) for n, v in enumerate(values)]
        ranked.sort(key=lambda each: each[0])
        return [each for _, each in ranked if each != page["at"] and not self.has(each)]


def parts(replies: list[Any], kind: str) -> list[Any]:
    elements = (reply.delta.new_element for reply in replies)
    return [getattr(each, kind) for each in elements if each.HasField(kind)]


def live_data(replies: list[Any]) -> dict[str, Any] | None:
    found = (each.json for each in parts(replies, "bidi_component"))
    return next((json.loads(json.loads(each)) for each in found if "stops" in each), None)


def visit(server: Server, number: int, pause: float, tally: Tally, ready: Any) -> None:  # noqa: ANN401
    route, name = PAGES[number % len(PAGES)], f"Visitor {number:03}"
    query, draw = f"s={links.to_token(Scenario(name=name))}", random.Random(number)
    time.sleep(draw.uniform(0, 5 * pause))
    with server.stream() as stream:
        replies, frames = run_page(stream, route, query=query), Frames(server)
        if route in ("release", "model-trial"):
            example = next(each for each in parts(replies, "button") if "science" in each.icon)
            replies = run_page(stream, route, [{"id": example.id, "trigger_value": True}], query)
        ready()
        for _ in range(MOVES):
            slider, page = parts(replies, "slider")[0], live_data(replies)
            stop = draw.choice(slider.options[1:])
            if page:
                frames.fetch(page)
            time.sleep(max(0, draw.uniform(0, 2 * pause) - SECONDS_HELD))
            if page:
                path = next(iter(page["stops"]))
                frames.fetch(page, held=path)
            time.sleep(SECONDS_HELD)
            if page:
                there = page["at"] | {path: dict(page["stops"][path])[stop]}
                tally.previews.append(there == page["at"] or frames.has(there))
            start = time.perf_counter()
            moved = {"id": slider.id, "string_array_value": {"data": [stop]}}
            replies = run_page(stream, route, [moved], query)
            tally.waits[route].append(time.perf_counter() - start)
            text = " ".join(each.body for each in parts(replies, "html"))
            assert text.count("Visitor ") == text.count(name) == 1, f"{name} saw another's scenario"
            boxes = [each.default for each in parts(replies, "text_input")]
            assert stop in boxes, f"{name} chose {stop} on {route}, and saw {boxes}"


@contextmanager
def watching_memory(servers: list[Server]) -> Iterator[list[float]]:
    """MiB, twice a second, of the servers and their workers."""
    sizes, is_over = [], threading.Event()
    processes = [psutil.Process(each.pid) for each in servers]
    processes += [child for each in processes for child in each.children()]

    def watch() -> None:
        while not is_over.wait(0.5):
            sizes.append(sum(each.memory_info().rss for each in processes) / 2**20)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield sizes
    finally:
        is_over.set()


def is_within_the_limits(visitors: int, server_count: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        address = f"sqlite:///{folder}/desk.sqlite3"
        add_book(Ledger(Database.at(address)), a_year_of(10_000, 1))
        servers = [stack.enter_context(serving(database=address)) for _ in range(server_count)]
        alone, crowd = Tally(), Tally()
        for number in range(len(PAGES) * server_count):
            visit(servers[number // len(PAGES)], number, 0, alone, lambda: None)
        with watching_memory(servers) as sizes, ThreadPoolExecutor(visitors) as pool:
            ready = threading.Barrier(visitors, sizes.clear).wait
            own = (servers[n // len(PAGES) % server_count] for n in range(visitors))
            work = [pool.submit(visit, each, n, PAUSE, crowd, ready) for n, each in enumerate(own)]
            for each in work:
                each.result()
        assert not any("Traceback" in each.output() for each in servers)
    print(f"{visitors} visitors on {server_count} server(s)")
    for page in (*PAGES, "all"):
        one, many = (each.waits.get(page, each.all) for each in (alone, crowd))
        usual, (middle, slow) = 1000 * np.median(one), 1000 * np.percentile(many, [50, 95])
        print(
            f"{page:18} alone {usual:4.0f} ms; of {visitors}: median {middle:5.0f} ms "
            f"({middle / usual:4.1f} ×), 95% {slow:5.0f} ms"
        )
    print(f"Frame ready on letting go: {np.mean(alone.previews):.0%} alone, ", end="")
    print(f"{np.mean(crowd.previews):.0%} in the crowd")
    quarters = [max(each) for each in np.array_split(sizes, 4)]
    print("Peak MiB in each quarter of the run:", *(f"{each:.0f}" for each in quarters))
    return middle <= LIMIT * usual and quarters[3] <= MEMORY_LIMIT * quarters[1]


def main(visitors: int = 100) -> int:
    return int(not all([is_within_the_limits(visitors, count) for count in (1, 2)]))  # noqa: C419


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
