"""Which rows are people. Each case has its options, the answers asked for and the right value."""

import pytest
from openpyxl.worksheet.table import Table

from tests.tables.files import misread, rewritten, workbook

KNEES = "--count --by operation --groups Knee,Hip"
PAY = [("E1", 31_000), ("E2", 42_000), ("E3", 28_000), ("E4", 55_000), ("E5", 44_000)]
STAFF = "".join(f"{who},{pay}\n" for who, pay in PAY)
TEAMS = "Sales,Ann,100\nSales,Bo,250\n{},350\nLegal,Cy,400\nLegal,Di,80\n{},480\n"
ROWS = [[f"E{n}", "Ops", 30 + n] for n in range(6)]


def merging(*areas):
    return lambda sheet: [sheet.merge_cells(each) for each in areas]


PEOPLE_NOT_TOTALS = {
    "total knees": (misread("01"), KNEES, [], [3, 3]),
    "although told to leave totals out": (misread("01"), f"{KNEES} --totals leave-out", [], [3, 3]),
    "in the first column": ("extent,patient\nTotal,P1\nPartial,P2\nTotal,P3", "--count", [], [3]),
    "subtotal surgery": ("name,extent,nights\nAnn,Subtotal,4\nBo,Total,\n", "--count", [], [2]),
    "beside a real total": (misread("01") + b"Total,,,25\n", KNEES, [], [3, 3]),
    "a department": ("team,name,pay\nTotal Rewards,Ann,\nSales,Bo,5", "--count", [], [2]),
    "surnames": ('name,pay\nAnn,4\n"Page, J",\n#1001,\nBo,5', "--count", [], [4]),
    "with nobody named": (
        "operation,extent,nights\nKnee,Total,4\nKnee,Partial,2\nHip,Total,5\nHip,Partial,3",
        *(KNEES, ["--totals keep"], [2, 2]),
    ),
    "with nobody named, beside a real total": (
        "operation,extent,nights\nKnee,Total,4\nKnee,Partial,2\nHip,Total,5\nHip,Partial,3\nTotal,,14",
        *("--count", ["--totals clear-only"], [4]),
    ),
    "a surname beside subtotals": (
        "surname,forename,pay\nSum,Ka,4\nLee,Al,5\nA Total,,9\nFox,Di,3\nOrr,Ed,4\nB Total,,7",
        *("--count", ["--totals leave-out"], [4]),
    ),
    "a firm": (
        "customer,owed\nAcme,5\nTotal Security,90\nZed,1",
        "--count",
        ["--totals keep"],
        [3],
    ),
}
TOTALS_NOT_PEOPLE = {
    "payroll": (misread("02"), "--mean salary --count --bounds 0 200000", [], [40_000, 5]),
    "marked by the workbook": (misread("02c"), "--sum net --bounds -200 200", [], [150]),
    "a sum formula": (
        rewritten(
            workbook(A=[["id", "pay"], *map(list, PAY), ["Insgesamt", "=SUM(B2:B6)"]]),
            ("<v ?/>|<v></v>", "<v>200000</v>"),
        ),
        *("--count", [], [5]),
    ),
    "another language": (
        f"id,pay\n{STAFF}Yhteensä,200000",
        "--count",
        ["--last-row leave-out"],
        [5],
    ),
    "any label": (f"id,pay\n{STAFF}Whole firm,200000", "--count", ["--last-row leave-out"], [5]),
    "out of date": (f"id,pay\n{STAFF}Total payroll,150000", "--count", ["--totals leave-out"], [5]),
    "a mean": (f"id,pay\n{STAFF}Average pay,40000", "--count", ["--last-row leave-out"], [5]),
    "a count": (f"id,pay\n{STAFF}Headcount,5", "--count", ["--last-row leave-out"], [5]),
    "on top": (f"id,pay\nAll staff,200000\n{STAFF}", "--count", ["--skip-rows 2"], [5]),
    "subtotals": (
        "team,name,pay\n" + TEAMS.format("Sales,Total", "Legal,Total"),
        "--count",
        [],
        [4],
    ),
    "Excel's subtotals": (
        "team,name,pay\n" + TEAMS.format("Sales Total,", "Legal Total,") + "Grand Total,,830",
        *("--count", [], [4]),
    ),
    "subtotals with nobody named": (
        "team,grade,pay\n" + TEAMS.format("Sales,Total", "Legal,Total"),
        *("--count", [], [4]),
    ),
    "unlabelled subtotals": (
        "team,name,pay\n" + TEAMS.format("Sales,", "Legal,") + ",,830",
        *("--count", ["--skip-rows 4,7-8"], [4]),
    ),
    "in the plural": (
        "id,team,pay\n1,A,30\n2,A,41\nA Totals,A,71\n3,B,5\n4,B,9\nB Totals,B,14",
        *("--count --person id", [], [4]),
    ),
    "from SQL's ROLLUP": (
        "team,name,pay\n" + TEAMS.format("Sales,NULL", "Legal,NULL") + "NULL,NULL,830",
        *("--count", ["--skip-rows 4,7-8"], [4]),
    ),
    "subtotals under any label": (
        "team,name,pay\nHR,Ed,70\nHR,Razem,70\n" + TEAMS.format("Sales,Razem", "Legal,Razem"),
        *("--count", ["--skip-rows 3,6,9"], [5]),
    ),
    "with a grand total under any label": (
        "team,name,pay\n" + TEAMS.format("Sales,Alle", "Legal,Alle") + "Firma,Alle,830",
        *("--count", ["--skip-rows 4,7-8"], [4]),
    ),
    "a median": (f"id,pay\n{STAFF}Median,42000", "--count", ["--last-row leave-out"], [5]),
    "pandas' margins": (f"name,pay\n{STAFF}All,40000", "--count", ["--last-row leave-out"], [5]),
    "each person's": (
        "employee,month,pay\nE1,Jan,5\nE1,Feb,6\nE1,Total,11\nE2,Jan,7\nE2,Feb,8\nE2,Total,15",
        *("--count --person employee --cap 9", [], [4]),
    ),
    "each person's, under any heading": (
        "employee,item,pay\nE1,Base,5\nE1,Bonus,6\nE1,Total,11\nE2,Base,7\nE2,Bonus,8\nE2,Total,15",
        *("--count --person employee --cap 9", ["--skip-rows 4,7"], [4]),
    ),
    "above footnotes": (
        f"id,pay\n{STAFF},200000\n\nPrepared by Finance in May,",
        *("--count", ["--skip-rows 9", "--last-row leave-out"], [5]),
    ),
}
HEADINGS_AND_NOTES = {
    "merged headings": (misread("07a"), "--count", [], [6]),
    "by the lower heading": (misread("07a"), "--mean bonus --bounds 0 1000", [], [502.5]),
    "by the upper heading": (misread("07a"), "--mean pay --bounds 0 100000", [], [42_500]),
    "two rows of headings": (
        "Employee,Pay,\n,Base,Bonus\nE1,400,5\nE2,500,7",
        *("--mean bonus --count --bounds 0 10", ["--skip-rows 2"], [6, 2]),
    ),
    "years under a heading": ("Name,Pay,\n,2025,2026\nAnn,4,5", "--count", ["--skip-rows 2"], [1]),
    "two languages": (
        f"employee,pay\nMitarbeiter,Gehalt\n{STAFF}",
        "--count",
        ["--skip-rows 2"],
        [5],
    ),
    "units": (f"id,pay\n,£000\n{STAFF}", "--count", ["--skip-rows 2"], [5]),
    "units in brackets": (
        "name,weight,height\n(text),(kg),(cm)\nAnn,60,170\nBo,80,180",
        *("--mean weight --count --bounds 0 100", ["--skip-rows 2"], [70, 2]),
    ),
    "a rule": (f"id,pay\n----,----\n{STAFF}\n(5 rows affected)", "--count", ["--skip-rows 9"], [5]),
    "footnotes": (misread("07b"), "--count", ["--skip-rows 8-10"], [4]),
    "a footnote close under": (
        "name,team,pay\nAnn Lee,A,5\nBo Li,B,6\nProvisional,,",
        *("--count", ["--skip-rows 4"], [2]),
    ),
    "a footer in two cells": (
        f"id,pay\n{STAFF}\nRun date,1 May 2026\nPrepared by:,Finance",
        *("--count", ["--skip-rows 8-9"], [5]),
    ),
    "titles of sections": (
        "name,grade,pay\nSales,,\nAnn,A,5\nBo,B,6\nLegal,,\nCy,A,7",
        *("--count", ["--skip-rows 2,5"], [3]),
    ),
    "no headings": (misread("07c"), "--count", ["--header-row 0"], [4]),
    "no headings, only words": (
        "Ann,Sales\nBo,Legal\nCy,Sales",
        "--count",
        ["--header-row 0"],
        [3],
    ),
    "no headings, only numbers": ("1001,52\n1002,47\n1003,9", "--count", ["--header-row 0"], [3]),
    "notes above": (misread("07d"), "--mean age --count --bounds 18 70", [], [32.5, 6]),
    "notes as wide as the table": (
        workbook(A=[["Run by", "Payroll", "Final"], ["Draft"], ["Name", "Team", "Age"], *ROWS]),
        *("--count", [], [6]),
    ),
    "notes that could be headings": (
        "Run by,Payroll,Final\nRegion,North,\nName,Team,Age\nE1,Ops,30\nE2,Ops,31",
        *("--count", ["--header-row 3"], [2]),
    ),
    "an Excel table": (
        workbook(
            A=[["Run by", "Payroll", "Final"], ["Name", "Team", "Age"], *ROWS],
            edit=lambda sheet: sheet.add_table(Table(displayName="Staff", ref="A2:C8")),
        ),
        *("--mean age --count --bounds 18 70", [], [32.5, 6]),
    ),
    "a merged title": (
        workbook(A=[["Staff"], [], ["Name", "Team", "Age"], *ROWS], edit=merging("A1:C2")),
        *("--count", [], [6]),
    ),
    "a stray cell": (misread("14"), "--count", [], [1]),
}
CLEAN = {
    "small numbers": "name,nights\nAnn,1\nBo,2\nCy,3",
    "a sum by chance": "id,nights\nE1,1\nE2,2\nE3,3\nE4,4\nE5,10",
    "equal pay": "name,pay\nAnn,900\nBo,900\nCy,900\nDi,900",
    "small sums by chance": "name,nights\nAnn,1\nBo,1\nCy,2\nDi,2\nEd,1\nFay,3",
    "a rating": "rating,pay\nAverage,5\nGood,9\nAverage,4",
    "a last value missing": f"id,pay\n{STAFF}E6,",
    "only an identifier": "id,team,pay\nE1,A,5\nE2,B,6\nE3,,",
    "a word among numbers": "id,pay\nE1,on leave\nE2,5\nE3,6\nE4,ask Payroll",
    "an empty line": "name,team\nAnn,A\nBo,B\n\nCy,C",
    "years as headings": "site,2025,2026\nDock,40,50\nYard,60,70",
    "a heading that is also a value": "name,smoker\nAnn,smoker\nBo,never",
    "long text": "id,comment\nE1,Fine\nE2,Good\nE3,It was far too noisy on the ward at night",
}
CASES = PEOPLE_NOT_TOTALS | TOTALS_NOT_PEOPLE | HEADINGS_AND_NOTES


@pytest.mark.parametrize(("contents", "options", "answers", "right"), CASES.values(), ids=CASES)
def test_the_right_rows_are_counted(outcome, contents, options, answers, right):
    assert outcome(contents, options, *answers) == pytest.approx(right, rel=1e-3)


@pytest.mark.parametrize("contents", CLEAN.values(), ids=CLEAN)
def test_a_clean_file_gets_no_question(outcome, contents):
    assert outcome(contents, "--count") == [len(contents.replace("\n\n", "\n").splitlines()) - 1]


def test_an_answer_about_the_last_row_never_drops_a_person(run_command, tmp_path):
    (tmp_path / "file").write_text(f"id,pay\n{STAFF}")
    run_command("ledger open B --epsilon 1")
    command = "release file --budget B --epsilon 1 --count --last-row leave-out"
    assert "row 6 is like the others" in run_command(command, 2).err


def test_suspect_rows_that_were_not_named_get_a_warning(run_command, tmp_path):
    (tmp_path / "file").write_text("team,name,pay\n,,£000\n" + TEAMS.format("Sales,", "Legal,"))
    run_command("ledger open B --epsilon 1")
    told = run_command("release file --budget B --epsilon 1 --count --skip-rows 2").err
    assert "Warning: There seem to be totals in rows 5 and 8" in told
