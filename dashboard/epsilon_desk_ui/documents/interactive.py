"""One HTML file in which the main sliders still work, with no server and no network.

It holds a frame for every combination of a few stops on each slider.
"""

import base64
import gzip
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from epsilon_desk.checks.check import Check, Job
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.wording import number
from epsilon_desk.scenarios.exploring.sliders import (
    fixed_settings,
    main_sliders,
    slider_title,
    some_stops,
)
from epsilon_desk.scenarios.own_work import not_hers
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui import bundle
from epsilon_desk_ui.documents import pictures
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import ABOUT_THE_LINK, Provenance, scope, title_of
from epsilon_desk_ui.framework import vega
from epsilon_desk_ui.live.frames import ABOUT_TRACKS, Frame, View, caption_of

_MOST_SLIDERS = 3
# For each view. Five of them, the chart library and the still pictures then stay under 3 MB.
_MOST_FRAMES, _MOST_BYTES, _MOST_SECONDS = 750, 330_000, 15
_FEWEST_STOPS = 3


@dataclass(frozen=True)
class _Slider:
    path: str
    title: str
    labels: list[str]
    at: int


@dataclass(frozen=True)
class _Section:
    frame: Frame
    sliders: list[_Slider]
    fixed: list[Highlight]
    is_example: bool
    # What `assets/explore.js` reads.
    data: dict[str, Any]


def interactive_file(
    scenario: Scenario, provenance: Provenance, on: Check[Any] | None = None
) -> bytes:
    """The view that she is `on` is in it, even if she has only looked."""
    checks = _views_of(scenario, on)
    return rendered(
        "interactive.html",
        scenario=scenario,
        title=title_of(scenario),
        provenance=provenance,
        about_the_link=ABOUT_THE_LINK,
        about_tracks=ABOUT_TRACKS,
        scope=scope(checks),
        sections=[_section(check, scenario) for check in checks],
        left_out=[check for check in scenario.checks if check not in checks],
        svg=pictures.svg,
        styles=(bundle.ASSETS / "answer.css").read_text(encoding="utf-8"),
        library=_chart_library(),
        script="".join(map(bundle.script, ("chart", "slider", "explore"))),
    )


def _views_of(scenario: Scenario, on: Check[Any] | None) -> list[Check[Any]]:
    """Her own questions that have sliders or, until she has one, the planning views."""
    live = [check for check in CHECKS if main_sliders(check, scenario)]
    hers = [check for check in live if check in scenario.checks]
    wanted = hers or [check for check in live if check.job is Job.PLAN]
    return [check for check in live if check in wanted or check is on]


def _section(check: Check[Any], scenario: Scenario) -> _Section:
    paths = main_sliders(check, scenario)[:_MOST_SLIDERS]
    view = View(check, scenario, paths)
    stops, packed = _grid(view)
    frame = view.frame()
    sliders = [
        _Slider(
            path,
            slider_title(scenario, path),
            list(map(number, values)),
            values.index(scenario.value_at(path)),
        )
        for path, values in stops.items()
    ]
    data = {
        "chart": {**vega.for_the_browser(frame.plot), "caption": caption_of(frame.outcome)},
        "labels": [each.labels for each in sliders],
        "frames": packed,
    }
    fixed = list(fixed_settings(check, scenario, list(stops)))
    return _Section(frame, sliders, fixed, not_hers(scenario, [check]).is_draft, data)


def _grid(view: View) -> tuple[dict[str, list[float]], str]:
    """Each slider's stops, and the frames for all their combinations, the last slider fastest."""
    most = min(_MOST_FRAMES, _MOST_SECONDS / _seconds_a_frame(view))
    while True:
        paths = list(view.sliders)
        while len(paths) > 1 and _FEWEST_STOPS ** len(paths) > most:
            paths.pop()
        each = max(_FEWEST_STOPS, int(most ** (1 / len(paths))))
        stops = {path: some_stops(view.scenario, path, each) for path in paths}
        positions = (dict(zip(paths, values, strict=True)) for values in product(*stops.values()))
        packed = _packed(view.frame(position).as_json() for position in positions)
        if len(packed) <= _MOST_BYTES or most < _FEWEST_STOPS:
            return stops, packed
        most *= 0.9 * _MOST_BYTES / len(packed)


def _seconds_a_frame(view: View) -> float:
    """A training run takes a hundred times as long as a table."""
    view.frame()  # Whatever is done only once is then out of the way.
    start = time.thread_time()
    for path in view.sliders:
        lowest, *_, highest = some_stops(view.scenario, path, _FEWEST_STOPS)
        view.frame({path: lowest if view.scenario.value_at(path) == highest else highest})
    return max((time.thread_time() - start) / len(view.sliders), 1e-6)


def _packed(frames: Iterable[str]) -> str:
    text = f"[{','.join(frames)}]"
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


@cache
def _chart_library() -> str:
    import vl_convert  # Large, and most visits make no document.

    return vl_convert.javascript_bundle()  # type: ignore[call-arg]  # Its stub lacks the default.
