"""A file as people save it gives the table of a clean one."""

import gzip
import json
from datetime import date, datetime

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from epsilon_desk.tables import read_table
from tests.tables.files import parquet, shared, workbook

pytestmark = pytest.mark.filterwarnings("error::epsilon_desk.tables.AmbiguityWarning")

CLEAN = """zip,full name,country,pay,rate,hired
08123,Zoë Müller,NA,95000.5,0.12,2021-03-24
10115,"Smith, J",DE,-1200,0.075,2019-11-05
00501,Ann,US,,0.1,
"""
TABLE = pd.DataFrame(
    {
        "zip": ["08123", "10115", "00501"],
        "full name": ["Zoë Müller", "Smith, J", "Ann"],
        "country": ["NA", "DE", "US"],
        "pay": [95000.5, -1200, None],
        "rate": [0.12, 0.075, 0.1],
        "hired": pd.to_datetime(["2021-03-24", "2019-11-05", None]).as_unit("us"),
    }
)
GERMAN = """ZIP;Full  Name ;Country;Pay;Rate;Hired
08123;Zoë Müller;NA;95 000,50 €;12 %;24.03.2021
10115;Smith, J;DE;-1.200,00 €;7,5 %;05.11.2019
00501;Ann;US;-;10 %;n/a
"""
AMERICAN = """zip,full name,country,pay,rate,hired
="08123", Zoë Müller ,NA, "$95,000.50",12%,3/24/2021
10115, "Smith, J",DE,"($1,200)",7.5e-02,"November 5, 2019"
00501,Ann,US,#N/A,.1,NULL
"""
HEADER, *ROWS = CLEAN.splitlines()
SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "Windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n").encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "tabs": GERMAN.replace(";", "\t").encode("utf-16"),
    "sep line": f"sep=^\r\n{GERMAN.replace(';', '^')}".encode("utf-8-sig"),
    "rare separator": GERMAN.replace(";", "¬").encode("cp1252"),
    "separator of three signs": GERMAN.replace(";", "~|~").encode(),
    "control code between cells": GERMAN.replace(";", "\x01").encode(),
    "Parquet": parquet(**TABLE),
    "American": AMERICAN.encode(),
    "title": f"Pay, 2026\nAs of:;31.12.2026\n\n{GERMAN}".encode(),
    "padded title": f"Pay report,,,,,\n,,,,,\n{CLEAN},,,,,\n".encode(),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()).encode(),
    "empty rows": "\n\n".join(["", HEADER, *ROWS, ""]).encode(),
    "workbook": workbook(
        Pay=[
            ["Pay report"],
            [],
            [None, "ZIP", "Full name", "Country", "Pay", "Rate", "Hired"],
            [None, (8123, "00000"), "Zoë Müller", "NA", 95000.5, (0.12, "0%"), date(2021, 3, 24)],
            [None, "10115", "Smith, J", "DE", "(1,200.00)", 0.075, "5 Nov 2019"],
            [None, (501, "00000"), "Ann", "US", "#N/A", 0.1 + 2e-17],
        ],
        Empty=[],
    ),
}


def column(*cells, **answers):
    text = "\n".join(["key\tvalue", *(f"k\t{cell}" for cell in cells)])
    return read_table(text.encode(), **answers).frame["value"]


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_it_gives_the_clean_table(saved, tmp_path):
    (path := tmp_path / "misleading.xls").write_bytes(saved)
    table = read_table(path)
    assert_frame_equal(table.frame, TABLE)
    assert table.questions == ()


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("$95,000", 95_000),
        ("€95.000", 95_000),
        ("95 000,50", 95_000.5),
        ("95\u202f000,50", 95_000.5),
        ("CHF 1’234.50", 1234.5),
        ("12,34,567", 1_234_567),
        ("1e+05", 100_000),
        ("1,5E+05", 150_000),
        ("(1,200.00)", -1200),
        ("$(12)", -12),
        ("-$12", -12),
        ("12-", -12),
        ("−3", -3),
        ("12%", 0.12),
        ("0,125", 0.125),
        *((zero, 0) for zero in ("$ -", "$-", "£ -??", "- €", "-,-- €", "EUR \N{EN DASH}")),
    ],
)
def test_numbers(cell, value):
    assert column(cell, "7").tolist() == [value, 7]


@pytest.mark.parametrize(
    "cell", ["1,2,3", "10²", "1½", "5-6", "1e999", "inf", "0x1F", "1_000", "--5", "1.2.10", "12 34"]
)
def test_what_is_not_a_number_keeps_its_column_as_text(cell):
    assert column("7", "8", cell).tolist() == ["7", "8", cell]


@pytest.mark.parametrize("code", ["007", "4000123412341234", "+4930123456789"])
def test_identifiers_keep_every_digit(code):
    assert column("12", code).tolist() == ["12", code]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026/3/24", "24-03-2026", "24-Mar-26", "24MAR2026", "Mar 24th, 2026"),
        *("Tuesday, 24 March 2026", "3/24/2026 12:00 AM", "2026-03-24T01:00:00+01:00"),
    ],
)
def test_dates(cell):
    assert column(cell, "2026-01-02").tolist() == [datetime(2026, 3, 24), datetime(2026, 1, 2)]


def test_marks_that_may_be_words_are_missing_only_among_numbers():
    assert column("1", "NA", "None", "?", "").isna().tolist() == [False, True, True, True, True]
    assert column("A", "NA", "None", "?", "").isna().tolist() == [False, False, False, True, True]


def test_types_do_not_depend_on_spelling_and_the_frame_can_be_edited():
    frame = read_table(b"a,b,c,d,e\n1.0,1,TRUE,,x\n2e1,,false,,y\n").frame
    assert frame.dtypes.astype(str).tolist() == ["int64", "Int64", "bool", "str", "str"]
    frame.loc[0, "a"] = 5
    assert frame["a"].tolist() == [5, 20]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("pay\n1,5\n2,25\n", {"pay": [1.5, 2.25]}),
        ("Title\n\npay\n1\n2\n", {"pay": [1, 2]}),
        ("Title\na,b\n1,2\n3,4\n", {"a": [1, 3], "b": [2, 4]}),
        ("Pay, final\n\na,b\nx,2\n", {"a": ["x"], "b": [2]}),
        ("As of:,1 May 2026\na,b\nx,2\n", {"a": ["x"], "b": [2]}),
        (",pay\nx,5\ny,6\n", {"column 1": ["x", "y"], "pay": [5, 6]}),
        (",a,b\nx,p,q\ny,r,s\n", {"column 1": ["x", "y"], "a": ["p", "r"], "b": ["q", "s"]}),
        ("team,2025,2026\nx,1,2\n", {"team": ["x"], "2025": [1], "2026": [2]}),
        ("a,b\n1,2,\n3,4,\n", {"a": [1, 3], "b": [2, 4]}),
        ("a,b\nTotal Rewards,1\n", {"a": ["Total Rewards"], "b": [1]}),
    ],
)
def test_awkward_shapes(text, table):
    assert read_table(text.encode()).frame.to_dict("list") == table


def test_it_says_what_it_understood():
    notes = " ".join(read_table(b"Staff list\n\na;b;c\n1;2;3\n\n4;five\n7;8;9\n").notes)
    for fact in ("semicolons", "“Staff list”", "1 empty row", "headings in row 6", "6 has “five”"):
        assert fact in notes


def test_other_parsers_test_files():
    expected_files = sorted(shared("tables").glob("*.expected.json"))
    assert len(expected_files) >= 15
    for path in expected_files:
        (table,) = path.parent.glob(f"{path.name.split('.')[0]}.?sv")
        frame = read_table(table).frame.astype("string").fillna("")
        assert frame.to_dict("records") == json.loads(path.read_bytes()), table.name


@pytest.mark.parametrize("name", ["adult", "pums_california_1000", "rand_hie_year1"])
def test_real_data_reads_as_pandas_reads_it(name):
    path = shared(f"data/{name}.csv.gz")
    theirs = pd.read_csv(path, na_values="?")
    assert_frame_equal(read_table(path).frame, theirs, check_dtype=False, check_exact=True)
