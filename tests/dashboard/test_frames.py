"""What is shown in mid-drag, as the server hands it to the browser."""

import asyncio
import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.requests import Request

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.scenarios import links, own_work
from epsilon_desk.scenarios.exploring.sliders import main_sliders, stops_at, what_is_fixed
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import markup, vega
from epsilon_desk_ui.framework.worker import Worker
from epsilon_desk_ui.live import endpoint
from epsilon_desk_ui.live.frames import View
from tests.strategies import inputs_of

LIVE = [check for check in CHECKS if main_sliders(check, Scenario())]
route = cache(endpoint.route)  # Each has a process of its own.


def ask(body):
    messages = [{"type": "http.request", "body": body}]

    async def receive():
        return messages.pop() if messages else await asyncio.Future()

    return asyncio.run(route().endpoint(Request({"type": "http"}, receive)))


def wanted(route="risk", scenario=None, positions=({},), **others):
    token = links.to_token(scenario or Scenario())
    request = {"route": route, "scenario": token, "pinned": None, "positions": positions}
    return json.dumps(request | others).encode()


@pytest.mark.parametrize("check", LIVE, ids=lambda check: check.route)
@settings(max_examples=15)
@given(scenario=inputs_of(Scenario), data=st.data())
def test_a_frame_is_what_the_model_gives_after_letting_go_there(check, scenario, data):
    sliders = main_sliders(check, scenario)
    moved = data.draw(st.lists(st.sampled_from(sliders), min_size=1, max_size=2, unique=True))
    position = {path: data.draw(st.sampled_from(stops_at(scenario, path))) for path in moved}
    (frame,) = json.loads(ask(wanted(check.route, scenario, [position])).body)

    let_go = scenario
    for path, value in position.items():
        if value != scenario.value_at(path):
            let_go = own_work.slid(let_go, path, value, check)
    outcome = check.run(let_go, beside=let_go.checks)
    findings = outcome.findings
    assert frame["status"] == findings.verdict.status
    assert frame["parts"]["verdict"] == markup.verdict(findings.verdict, findings.cautions)
    assert frame["parts"]["highlights"] == markup.highlights(findings.highlights)
    assert frame["drawing"] == json.loads(json.dumps(vega.drawing(outcome.chart)))
    assert frame == json.loads(View(check, let_go, sliders).frame().as_json())
    # The browser keeps its chart and its frames across the move.
    assert vega.empty_spec(outcome.chart) == vega.empty_spec(check.run(scenario).chart)
    assert what_is_fixed(check, let_go, sliders) == what_is_fixed(check, scenario, sliders)


@pytest.mark.parametrize("check", LIVE, ids=lambda check: check.route)
def test_a_pinned_position_is_drawn_as_a_ghost(check):
    path = main_sliders(check, Scenario())[0]
    position = {path: stops_at(Scenario(), path)[5]}
    body = wanted(check.route, positions=[position], pinned=links.to_token(Scenario()))
    (frame,) = json.loads(ask(body).body)
    assert "Since the pin you changed" in frame["parts"]["pin"]
    assert "Pinned" in str(frame["drawing"]["tables"]["labels"])


def test_a_spends_name_stays_text():
    scenario = Scenario().edited({"timeline.scheduled.0.name": "<img src=x>"})
    (frame,) = json.loads(ask(wanted("budget-timeline", scenario)).body)
    assert "&lt;img" in frame["parts"]["verdict"]
    assert "<img" not in str(frame["parts"])


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        wanted("ledger"),
        wanted("claim-check"),
        wanted(pinned="7.cut"),
        wanted(positions=[{"name": 1}]),
        wanted(positions=[{"guarantee.epsilon": -1}]),
        wanted(positions=[{}] * 1001),
    ],
    ids=range(8),
)
def test_anything_else_is_refused(body):
    assert ask(body).status_code == 400


def test_a_worker_that_has_died_is_replaced():
    worker = Worker("epsilon_desk_ui.live.answering")
    (first := worker.start()).kill()
    first.wait()
    assert json.loads(worker.ask(wanted()))["status"] == "fail"
