"""The check that docs/architecture.md shows a newcomer."""

import re
import runpy
from pathlib import Path

from pydantic import create_model

from epsilon_desk.checks.statements import Topic
from epsilon_desk.foundation.findings import Status
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk.scenarios.scenario import Scenario


def test_it_runs_as_written(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
    (tmp_path / "check.py").write_text(re.findall(r"```python\n(.*?)```", manual, re.S)[0], "utf-8")
    check = runpy.run_path(str(tmp_path / "check.py"))["SLACK"]
    field = check.inputs_type, check.inputs_type()
    scenario = create_model("WithSlack", __base__=Scenario, slack=field)()

    outcome = check.run(scenario.edited({"slack.people": 100_000}))
    assert outcome.findings.verdict.status is Status.FAIL
    assert outcome.finding in check.statements(outcome)[Topic.OTHER]
    assert b"slack check,exposed,0.2,records,computed" in report_csv(scenario, [check])
