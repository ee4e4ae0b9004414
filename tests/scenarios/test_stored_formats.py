"""What a release has stored must open whole in every later one. Never regenerate the fixtures."""

import csv
import io
import json
from pathlib import Path

import pytest

from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk.scenarios.scenario import Scenario

V1 = Path(__file__).parents[1] / "fixtures" / "v1"


def holds(whole, part):
    """Whether every value of `part` is in `whole`, which a later format may have added to."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def report_values(content):
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    return {(row["section"], row["item"]): row["value"] for row in rows}


@pytest.mark.parametrize("name", ["defaults", "everything-changed"])
def test_a_version_1_file_and_link_open_whole(name):
    content = (V1 / f"{name}.json").read_bytes()
    from_file = files.from_file(content)
    assert holds(from_file.model_dump(mode="json"), json.loads(content)["scenario"])
    assert links.from_link((V1 / f"{name}.link").read_text()) == from_file


def test_a_report_keeps_its_items_and_numbers():
    scenario = files.from_file((V1 / "defaults.json").read_bytes())
    now = report_values(report_csv(scenario))
    for key, then in report_values((V1 / "defaults.csv").read_bytes()).items():
        assert key in now
        if then.replace(".", "", 1).isdigit():
            assert float(now[key]) == pytest.approx(float(then), rel=1e-5), key


def test_every_series_that_a_link_can_name_still_exists():
    for key in (V1 / "series.txt").read_text().split():
        assert Scenario().edited({"frontier.series": key}).frontier.series == key


def test_a_new_field_comes_with_a_new_version():
    stored = json.loads(
        (V1.with_name(f"v{files.VERSION}") / "everything-changed.json").read_bytes()
    )
    assert Scenario.checked(stored["scenario"]).model_dump(mode="json") == stored["scenario"]
