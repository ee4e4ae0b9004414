import base64
import gzip
import html
import json
import re
from itertools import product

import pytest

from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents import interactive
from epsilon_desk_ui.documents.provenance import Provenance
from tests.scenarios.making import signable

ROOM = interactive._MOST_BYTES


@pytest.fixture(autouse=True)
def few_frames(monkeypatch):
    monkeypatch.setattr(interactive, "_MOST_FRAMES", 30)


def written(scenario, on=None):
    return interactive.interactive_file(scenario, Provenance("https://desk.example/"), on).decode()


def views(page):
    found = re.findall(r'<section id="(.*?)".*?application/json">(.*?)</script>', page, re.DOTALL)
    return {route: json.loads(data) for route, data in found}


def frames(view):
    return json.loads(gzip.decompress(base64.b64decode(view["frames"])))


def test_with_no_question_of_hers_it_shows_the_examples_and_always_fits_in_3_megabytes():
    page = written(Scenario(), on=RISK)
    shown = views(page)
    assert list(shown) == [
        *("scaling-wall", "accuracy-frontier", "defense-waterfall", "budget-timeline", "risk")
    ]
    assert page.count("rests in part on a made-up example") == 5
    without_frames = len(page.encode()) - sum(len(each["frames"]) for each in shown.values())
    assert without_frames + 5 * ROOM < 2_950_000


def test_every_frame_is_the_models_answer_at_its_stops():
    scenario = signable(SCALING, changes={"scaling.people": 1234})
    (view,) = views(written(scenario)).values()
    assert "1,234" in view["labels"][0]
    paths = ("scaling.people", "guarantee.epsilon", "scaling.acceptable_error")
    for labels, frame in zip(product(*view["labels"]), frames(view), strict=True):
        values = (float(each.replace(",", "")) for each in labels)
        there = scenario.edited(dict(zip(paths, values, strict=True)))
        verdict = SCALING.run(there).findings.verdict
        said = html.unescape(re.sub("<.*?>", "", frame["parts"]["verdict"])).replace("\xa0", " ")
        assert f"{verdict.label}. {verdict.sentence}" in said


def test_it_says_what_is_fixed_and_left_out_and_carries_the_link_but_no_answers():
    changes = {"name": "</script><b>", "answers.purpose": "A secret", "defenses.baseline": 1234}
    scenario = signable(DEFENSES, CLAIM, changes=changes | {"defenses.layers.0.name": "</script>"})
    page = written(scenario)
    assert list(views(page)) == ["defense-waterfall"]
    assert "Speed with no defenses: 1,234" in page
    assert f"also asks: {html.escape(CLAIM.question)}" in page.replace("&#39;", "&#x27;")
    assert links.to_link(scenario, "https://desk.example/") in page
    assert (page.count("</script>"), "A secret" in page, "made-up" in page) == (3, False, False)


def test_frames_that_are_too_large_or_too_slow_get_fewer_stops(monkeypatch):
    def stops():
        return [len(each) for each in views(written(signable(FRONTIER)))[FRONTIER.route]["labels"]]

    assert stops() == [5, 5]
    monkeypatch.setattr(interactive, "_MOST_BYTES", 4500)
    assert stops() < [5, 5]
    monkeypatch.setattr(interactive, "_MOST_SECONDS", 0)
    assert stops() == [3]


def test_the_command_writes_it(run_command, monkeypatch):
    monkeypatch.setenv("EPSILON_DESK_PUBLIC_URL", "https://desk.example")
    link = links.to_link(scenario := signable(DEFENSES), "http://localhost:8501/")
    assert run_command(f"report '{link}' --format interactive").out.decode() == written(scenario)
    refused = run_command(f"report '{link}' '{link}' --format interactive", 2)
    assert "is of one scenario" in refused.err
