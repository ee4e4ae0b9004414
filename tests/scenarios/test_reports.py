import csv
import io

import pytest
from hypothesis import given

from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.scenarios.examples import EVERY_CHECK
from epsilon_desk.scenarios.reports import compare, comparison_csv, report_csv, report_lines
from epsilon_desk.scenarios.scenario import Scenario
from tests.strategies import inputs_of


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_default_report():
    report = rows(report_csv(EVERY_CHECK))
    assert list(report[0]) == ["section", "item", "value", "unit", "basis"]
    assert {row["basis"] for row in report} <= set(Basis)
    found = {row["item"]: (row["value"], row["basis"]) for row in report}
    assert found["queries that fit (basic)"] == ("1000", "computed")
    assert found["queries that fit (advanced)"] == ("24605", "computed")
    assert found["queries that fit (optimal)"] == ("40022", "computed")
    assert found["accuracy at the limit"] == ("56.8", "published")
    assert found["layer DP-SGD: capacity share"] == ("20", "assumed")


def test_costs_round_up_and_allowances_down():
    found = {row["item"]: row["value"] for row in rows(report_csv(Scenario()))}
    assert found["95% error"] == "599.147"  # 599.14645…
    assert found["throughput"] == "717.777"  # 717.77777…


def test_one_view_comes_with_the_scenario_it_is_about():
    sections = {row["section"] for row in rows(report_csv(Scenario(), [SCALING]))}
    assert sections == {"scenario", "scaling wall"}


@given(inputs_of(Scenario))
def test_no_item_appears_twice(scenario):
    items = [(section, figure.item) for section, figure in report_lines(scenario)]
    assert len(items) == len(set(items))


def test_a_comparison_marks_what_differs():
    other = Scenario().edited({"scaling.people": 2000})
    found = {row["item"]: row for row in rows(comparison_csv({"A": Scenario(), "=B": other}))}
    assert [found["typical error"][each] for each in ("differs", "A", "'=B")] == [
        "yes",
        "200",
        "100",
    ]
    assert found["throughput"]["differs"] == "no"


def test_figures_in_different_units_never_share_a_line():
    lines = compare([Scenario(), Scenario().edited({"scaling.unit": "€"})])
    found = [(line.unit, line.values) for line in lines if line.item == "typical error"]
    assert found == [("$", (200, None)), ("€", (None, 200))]


@pytest.mark.parametrize("count", [1, 5])
def test_a_comparison_takes_two_to_four(count):
    with pytest.raises(InputError, match="from 2 to 4"):
        compare([Scenario()] * count)
