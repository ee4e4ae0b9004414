"""The server's memory over 500 slider moves on each check, sent as a browser would send them.

python -m benchmarks.memory
"""

import sys

import psutil
from streamlit.proto.Slider_pb2 import Slider
from websockets.sync.client import ClientConnection

from epsilon_desk.checks.registry import CHECKS
from tests.launching import run_page, serving

LIMIT = 1.05
ROUNDS, MOVES_PER_VIEW = 10, 50


def rerun(connection: ClientConnection, route: str, slider: Slider | None, stop: int) -> Slider:
    """Run the page with `slider` at one of its stops, and return the page's first slider."""
    widgets = []
    if slider:
        value = {"data": [slider.options[stop % len(slider.options)]]}
        widgets.append({"id": slider.id, "string_array_value": value})
    elements = (reply.delta.new_element for reply in run_page(connection, route, widgets))
    return next(element.slider for element in elements if element.HasField("slider"))


def main() -> int:
    with serving() as server, server.stream() as connection:
        sizes = []
        for round_number in range(ROUNDS + 1):  # Round 0 warms up.
            for check in CHECKS:
                slider = rerun(connection, check.route, None, 0)
                for move in range(MOVES_PER_VIEW):
                    slider = rerun(connection, check.route, slider, round_number * 7 + move)
            # Swapped-out pages count too, or a leak could hide there.
            memory = psutil.Process(server.pid).memory_full_info()
            sizes.append(memory.rss + getattr(memory, "swap", 0))
            reruns = round_number * MOVES_PER_VIEW * len(CHECKS)
            growth = sizes[-1] / sizes[0]
            print(f"{reruns:5} reruns {sizes[-1] / 2**20:6.1f} MiB {growth:6.3f} × start")
    return int(sizes[-1] > LIMIT * sizes[0])


if __name__ == "__main__":
    sys.exit(main())
