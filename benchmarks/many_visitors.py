"""25 connections moving sliders at once, as browsers do, beside one connection alone.

python -m benchmarks.many_visitors

Every reply must show that visitor's own scenario and the value that they have just chosen.
"""

import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from benchmarks.ledger_speed import a_year_of
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.recording import add_book
from tests.launching import Server, run_page, serving

VISITORS, MOVES = 25, 30
PAGES = ("scaling-wall", "budget-timeline", "ledger")


def visit(server: Server, number: int, pause: float) -> list[float]:
    route, name = PAGES[number % len(PAGES)], f"Visitor {number:02}"
    query, draw, times = f"s={links.to_token(Scenario(name=name))}", random.Random(number), []
    with server.stream() as stream:
        replies = run_page(stream, route, query=query)
        for _ in range(MOVES):
            elements = [reply.delta.new_element for reply in replies]
            slider = next(each.slider for each in elements if each.HasField("slider"))
            stop = draw.choice(slider.options[1:])
            time.sleep(draw.uniform(0, 2 * pause))
            start = time.perf_counter()
            moved = {"id": slider.id, "string_array_value": {"data": [stop]}}
            replies = run_page(stream, route, [moved], query)
            times.append(time.perf_counter() - start)
            elements = [reply.delta.new_element for reply in replies]
            text = " ".join(each.html.body for each in elements)
            assert text.count("Visitor ") == text.count(name) == 1, f"{name} saw another's scenario"
            boxes = [each.text_input for each in elements if each.HasField("text_input")]
            assert boxes[0].default == stop, f"{name} chose {stop}, and saw {boxes[0].default}"
    return times


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        address = f"sqlite:///{folder}/desk.sqlite3"
        add_book(Ledger(Database.at(address)), a_year_of(10_000, 1))
        with serving(database=address) as server:
            process = psutil.Process(server.pid)
            for _ in ("to warm up", "to measure"):
                alone = [each for number in range(len(PAGES)) for each in visit(server, number, 0)]
            usual, start = np.median(alone), process.memory_info().rss

            def report(name: str, times: list[float], size: int) -> None:
                middle, slow = np.percentile(times, [50, 95])
                print(
                    f"{name:22} median {1000 * middle:5.0f} ms ({middle / usual:4.1f} ×), 95% "
                    f"{1000 * slow:5.0f} ms; peak {size / 2**20:4.0f} MiB ({size / start:4.2f} ×)"
                )

            report("alone", alone, start)
            for name, pause in (("25, a move every 3 s", 3), ("25, without a pause", 0)):
                with ThreadPoolExecutor(VISITORS) as pool:
                    visits = [pool.submit(visit, server, each, pause) for each in range(VISITORS)]
                    peak = start
                    while not all(each.done() for each in visits):
                        peak = max(peak, process.memory_info().rss)
                        time.sleep(0.2)
                report(name, [each for one in visits for each in one.result()], peak)
            return int("Traceback" in server.output())


if __name__ == "__main__":
    sys.exit(main())
