"""The tables that officers publish, from the command line to the workbook."""

import io
import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.release import private_bounds
from epsilon_desk.release.drafts import files
from epsilon_desk.release.examples import EXAMPLES

PLANS = Path(__file__).parents[1] / "fixtures" / "plans"
ADMISSIONS = (
    "release admissions.csv --budget B --epsilon 1 --count --with-totals --person patient --cap 2 "
    "--by ward --groups Medical,Surgical,Maternity --by age --bands 0,18,65 "
    "--by admitted --months 2026-01 2026-12 --impossible 'Maternity | 65 and over'"
)
PAY = "release salaries.csv --budget B --epsilon 2"


@pytest.fixture(scope="module")
def tables():
    return {name: each.contents() for name, each in EXAMPLES.items()}


@pytest.fixture
def run(run_command, tmp_path, tables):
    for name, contents in tables.items():
        (tmp_path / f"{name}.csv").write_bytes(contents)
    run_command("ledger open B --epsilon 10")
    return run_command


def sheets(content):
    return {
        each.title: list(each.iter_rows()) for each in openpyxl.load_workbook(io.BytesIO(content))
    }


def test_admissions_by_ward_age_and_month_then_again_from_the_saved_plan(run):
    rows = run(f"{ADMISSIONS} --save-plan plan.json").rows
    assert list(rows[0])[-5:] == ["notes", "group_1", "group_2", "group_3", "seal"]
    assert len(rows) == 4 * 4 * 13
    assert (rows[0]["group"], rows[0]["group_3"]) == (
        "Medical | 0 to under 18 | 2026-01",
        "2026-01",
    )
    assert (rows[12]["group_2"], rows[12]["group_3"], rows[-1]["group"]) == (
        "0 to under 18",
        "",
        "all",
    )
    assert float(rows[-1]["value"]) == pytest.approx(16_800, abs=250)
    assert "not for a statutory return" in rows[0]["notes"]

    again = (
        f"release admissions.csv --budget B --plan plan.json --request-id {rows[0]['request_id']}"
    )
    book = sheets(run(f"{again} --format xlsx --blank-small").out)
    assert list(book) == ["Count", "Intervals", "Method"]
    heading, first, *_, total = ([cell.value for cell in row] for row in book["Count"][3:])
    assert heading[:3] + heading[-1:] == ["Ward", "Age", "2026-01", "Total"]
    assert first[2:] == ["*" if each["flag"] else float(each["value"]) for each in rows[:13]]
    assert total[-1] == sum(total[2:-1]) == float(rows[-1]["value"])
    assert [cell.value for cell in book["Count"][4 + 10]][:3] == ["Maternity", "65 and over", "–"]
    assert len(book["Intervals"]) == len(rows) + 1
    assert len(run("ledger export B").rows) == 1


def test_median_pay_with_its_gap(run):
    asked = "--median salary --mean salary --bounds 0 200000 --by sex --groups Women,Men --gap Men"
    rows = run(f"{PAY} {asked}").rows
    assert [(each["statistic"], each["group"]) for each in rows if "gap" in each["statistic"]] == [
        ("mean gap", "Women"),
        ("median gap", "Women"),
    ]
    women, men, gap = (float(each["value"]) for each in rows[-3:])
    assert gap == pytest.approx(100 * (men - women) / men, abs=0.006)


def test_a_saved_plan_takes_other_months(run):
    shutil.copy(PLANS / "v1.json", "plan.json")
    rows = run("release admissions.csv --budget B --plan plan.json --months 2026-04 2026-12").rows
    assert (rows[0]["group_3"], len(rows)) == ("2026-04", 4 * 4 * 10)
    assert "is not in the table was left out, and is not in the totals" in rows[0]["notes"]


def test_several_columns_each_have_their_bounds_under_one_entry(run, tmp_path, monkeypatch):
    for chance in ("_FALSE_ALARM", "_FALSE_NEIGHBOUR"):
        monkeypatch.setattr(private_bounds, chance, 1e-12)
    (tmp_path / "salaries.csv").write_text("pay,hours\n" + "40000,37\n50000,39\n" * 900)
    rows = run(f"{PAY} --count --median hours --bounds 0 60 --mean pay --private-bounds").rows
    found = {(each["statistic"], each["column"]): float(each["value"]) for each in rows}
    wanted = {("median", "hours"): 38, ("mean", "pay"): 45_000, ("count", ""): 1800}
    assert found == pytest.approx(wanted, rel=0.03)
    assert "any below 32,768 or above 65,536" in rows[0]["notes"]
    assert "its means and sums are too low" in rows[0]["notes"]
    assert [each["epsilon"] for each in run("ledger export B").rows] == ["2"]


def test_bounds_that_are_not_found_cost_their_share_and_no_more(run, tmp_path, monkeypatch):
    monkeypatch.setattr(private_bounds, "_FALSE_ALARM", 1e-12)
    (tmp_path / "salaries.csv").write_text("pay\n40000\n50000\n")
    for _ in range(2):
        refused = run(f"{PAY} --mean pay --private-bounds --request-id once", 2)
        assert "No bounds were found" in refused.err
    assert [each["epsilon"] for each in run("ledger export B").rows] == ["0.2"]


def test_dates_that_could_be_read_two_ways_are_asked_about(run, tmp_path):
    (tmp_path / "salaries.csv").write_text("paid,pay\n" + "02/01/2026,1\n" * 300)
    command = f"{PAY} --count --by paid --months 2026-01 2026-02"
    assert "--dates day-first or month-first" in run(command, 2).err
    january, february = run(f"{command} --dates month-first").rows
    assert (january["flag"], february["flag"]) == ("small group", "")
    assert "--accept groups" in run(f"{PAY} --count --by paid --years 2020 2021", 2).err


def test_users_text_stays_text_in_the_workbook(run, tmp_path):
    (tmp_path / "salaries.csv").write_text("=team,pay\n" + "=1+1,5\n@A,6\n007,7\n" * 9)
    book = sheets(
        run(f"{PAY} --count --by =team --groups '=1+1\n@A\n007\n#N/A\nR, D' --format xlsx").out
    )
    assert [row[0].value for row in book["Count"][3:]] == [
        "=team",
        "=1+1",
        "@A",
        "007",
        "#N/A",
        "R, D",
    ]
    kinds = {cell.data_type for rows in book.values() for row in rows for cell in row}
    assert kinds == {"s", "n"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--mean salary --sum age --bounds 0 1 --bounds 0 2", "straight after its own"),
        ("--count --by sex --by department --groups A", "straight after “sex”"),
        ("--count --by sex --groups A --bands 0,1", "both --groups and --bands"),
        ("--count --with-totals", "--with-totals needs --by"),
        ("--count --plan plan.json", "leave out --count"),
        ("--plan absent.json", "Cannot read"),
        ("--plan salaries.csv", "not an Epsilon Desk release plan"),
        ("--count --output salaries.csv", "would be overwritten"),
        ("--count --output absent/out.csv", "Cannot write"),
        ("--count --output out.xlsx", "Add --format xlsx"),
    ],
)
def test_a_mistake_is_named_before_any_charge(run, options, cause):
    assert cause in run(f"{PAY} {options}", 2).err
    assert run("ledger export B").rows == []


def test_a_saved_plan_holds_nothing_from_the_data(run, tmp_path):
    run(f"{PAY} --mean salary --bounds-from-data --by sex --groups-from-data --look --save-plan p")
    assert "Women" not in (tmp_path / "p").read_text()
    rows = run("release salaries.csv --budget B --plan p --epsilon 0.5").rows
    assert [(each["group"], each["epsilon"]) for each in rows] == [("Men", "0.5"), ("Women", "0.5")]
    assert "epsilon does not cover" in rows[0]["notes"]


def test_a_stored_plan_opens_whole_and_a_new_field_comes_with_a_new_version():
    content = (PLANS / f"v{files.MIGRATIONS.version}.json").read_bytes()
    assert files.to_file(files.from_file(content)) == content
    stored = json.loads(content)
    del stored["plan"]["groupings"][1]["has_others"]
    with pytest.raises(FormatError, match="A value is missing"):
        files.from_file(json.dumps(stored).encode())
    with pytest.raises(FormatError, match="newer Epsilon Desk"):
        files.from_file(json.dumps(stored | {"version": 99}).encode())
