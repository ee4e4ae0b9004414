"""What each cell means. Each case gives the options, the answers asked for, and the right value."""

from datetime import date, time, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest

from tests.misreading.test_rows import merging
from tests.tables.files import misread, parquet, rewritten, workbook

ONE_EACH = "--count --person id --cap 1"


def table(heading, *cells):
    """One column beside a row number, with tabs between."""
    return "\n".join([f"row\t{heading}", *(f"{n}\t{cell}" for n, cell in enumerate(cells, 1))])


def sheet(heading, *cells, **options):
    return workbook(
        A=[["row", heading], *([f"R{n}", each] for n, each in enumerate(cells))], **options
    )


def mean(high):
    return f"--mean x --bounds 0 {high}"


def by(groups):
    return f"--count --by x --groups '{groups}'"


PEOPLE = {
    "three spellings": (misread("03"), "--count --person employee --cap 1", [], [2]),
    "two formats": (misread("03b"), ONE_EACH, [], [300]),
    "more spellings": (
        table("id", "1001", "1,001", "1 001", "'1001", "1001,00", "1.001E+03", "\u200b1001", "7"),
        *(ONE_EACH, [], [2]),
    ),
    "more formats": (
        sheet("id", 1001, "1001", *((1001, each) for each in ("0.00", "000000", "0%", "d/m/yy"))),
        *(ONE_EACH, [], [1]),
    ),
    "long numbers stay apart": (table("id", "9" * 20, "9" * 19 + "8"), ONE_EACH, [], [2]),
    "codes stay apart": (
        table("id", "1.1", "1.2", "12e3", "12000", "1-23", "12-3"),
        ONE_EACH,
        [],
        [6],
    ),
    "signs and zeros": (
        table("id", "E-001", "e1", "E 01", "123-45-6789", "123456789", "José", "Jose"),
        *(ONE_EACH, ["--similar-people same"], [3]),
    ),
    "a space": (table("id", "QQ 1234C", "QQ1234 C"), ONE_EACH, ["--similar-people same"], [1]),
    "which may differ": (table("id", "E01", "E1"), ONE_EACH, ["--similar-people different"], [2]),
    "digits lost": (table("id", "1.23457E+11", "5"), ONE_EACH, ["--accept people"], [2]),
    "nobody named": (table("id", "", "N/A", "5"), ONE_EACH, ["--accept people"], [1]),
}
VALUES = {
    "accounting zeros": (misread("04"), "--mean overtime --bounds 0 1500", [], [300]),
    "in euros": (table("x", "90,00 €", "-   €", "- €"), f"{mean(100)} --decimal comma", [], [30]),
    "with no currency": (
        table("x", " 90.00 ", " -   ", " -   "),
        mean(100),
        ["--dashes zero"],
        [30],
    ),
    "a bare dash": (table("x", "90", "-"), mean(100), [], [90]),
    "true and false": (misread("06b"), "--mean smoker --bounds 0 1", [], [0.25]),
    "as a workbook has them": (sheet("x", True, False, False, False), mean(1), [], [0.25]),
    "yes and no": (table("x", "Yes", "no", "N", "FALSCH"), mean(1), [], [0.25]),
    "a stray false": (table("x", "50", "70", "FALSE"), mean(100), [], [60]),
    "durations": (misread("06e"), "--mean hours --bounds 0 80", [], [37.5]),
    "as times of day": (misread("06e"), "--mean t --bounds 0 24", [], [7.5]),
    "past midnight": (sheet("x", (1.5625, "h:mm"), time(7, 30)), mean(80), [], [22.5]),
    "in minutes": (sheet("x", (timedelta(seconds=750), "[mm]:ss")), mean(60), [], [12.5]),
    "as text": (
        table("x", "37:30", "37:30:00", "1 day, 13:30:00", "37h 30m"),
        mean(80),
        [],
        [37.5],
    ),
    "per cent": (misread("08"), "--mean raise --bounds 0 10", ["--percent points"], [4]),
    "per cent as shares": (misread("08"), "--mean raise --bounds 0 0.1", [], [0.04]),
    "per cent by format": (
        sheet("x", (0.6, "0%"), (0.8, "0%")),
        mean(100),
        ["--percent points"],
        [70],
    ),
    "per cent above 100": (table("x", "85%", "135%"), mean(2), [], [1.1]),
    "thousands": (
        table("x", "70.773", "45.227", "950"),
        mean(200_000),
        ["--decimal comma"],
        [38_983],
    ),
    "decimals": (table("x", "1,250", "2,750"), mean(10), ["--decimal comma"], [2]),
    "one decimal comma": (table("x", "1", "2", "4,5"), mean(10), ["--decimal comma"], [2.5]),
    "three real decimals": (table("x", "1.250", "2.750"), mean(10), [], [2]),
    "a sliver": (table("x", "70.5", "45.5"), mean(10_000), ["--accept bounds"], [58]),
    "mostly zero": (table("x", *"0" * 19, "900"), mean(1000), [], [45]),
    "all zero": (table("x", "0", "0"), mean(1000), ["--accept bounds"], [0]),
    "outside": (table("x", "700", "450", "40"), mean(100), ["--accept bounds"], [80]),
    "an open last bin": (
        table("x", 5, 30, 70),
        "--histogram x --bins 0,18,65,99999",
        [],
        [1, 1, 1],
    ),
    "words": (table("x", "low", "high"), mean(100), ["--accept values"], [50]),
    "mostly words": (table("x", "5 kg", "7 kg", "9"), mean(10), ["--accept values"], [9]),
    "errors": (misread("12"), mean(10), [], [1]),
    "Parquet": (
        parquet(x=[Decimal("1.250"), Decimal("2.750"), None], id=[7, 8, 9]),
        *(f"{mean(10)} --decimal comma", [], [2]),
    ),
    "Parquet durations": (parquet(x=pa.array([timedelta(hours=37.5)])), mean(80), [], [37.5]),
}
FORMULAS = sheet("x", "=1+1", "=2+2")
WORKBOOKS = {
    "merged groups": (misread("05"), "--count --by department --groups Sales,Legal", [], [5, 5]),
    "merged people": (
        sheet("id", 7, None, 8, None, edit=merging("B2:B3", "B4:B5")),
        ONE_EACH,
        [],
        [2],
    ),
    "a merged amount, once": (
        sheet("x", 10, None, 40, edit=merging("B2:B3")),
        *(mean(100), ["--merged-numbers once"], [25]),
    ),
    "a merged amount, for each": (
        sheet("x", 10, None, 40, edit=merging("B2:B3")),
        *(mean(100), ["--merged-numbers each-row"], [20]),
    ),
    "merged cells saved as CSV": (
        table("x", "A", "", "", "B", ""),
        by("A,B"),
        ["--accept groups"],
        [1, 1],
    ),
    "formulas with no value": (
        misread("06a"),
        *("--mean gross --bounds 0 100000", ["--formulas as-saved", "--accept values"], [50_000]),
    ),
    "beside the column in use": (misread("06a"), "--mean base --bounds 0 100000", [], [32_500]),
    "formulas saved as zero": (
        misread("06d"),
        *("--mean salary --bounds 0 200000", ["--formulas as-saved", "--accept bounds"], [0]),
    ),
    "formulas as groups": (FORMULAS, by("2,4"), ["--formulas as-saved", "--accept groups"], [0, 0]),
    "formulas with values": (
        rewritten(FORMULAS, (r"<f>(\d)(\+\d)</f>(<v ?/>|<v></v>)", r"<f>\1\2</f><v>\1</v>")),
        *(mean(10), [], [1.5]),
    ),
    "escapes": (misread("09"), "--count --by team --groups Sales", [], [6]),
    "an escaped heading": (misread("09"), "--mean 'annual salary' --bounds 0 50000", [], [32_250]),
    "Strict": (misread("10"), "--count", [], [6]),
}
POLISH = table("x", "Łódź", "Kraków", "Łódź").encode("cp1250")
GROUPS = {
    "codes as decimals": (misread("06c"), "--count --by grade --groups 1,2", [], [2, 2]),
    "codes that lost zeros": (table("x", "1", "01", "2,0"), by("01,02"), [], [2, 1]),
    "codes that are both listed": (table("x", "1", "01", "01"), by("1,01"), [], [1, 2]),
    "days as serial numbers": (sheet("x", 46095, date(2026, 3, 14)), by("2026-03-14"), [], [2]),
    "a slip in the file": (
        table("x", "Sales", "Slaes", "Sale"),
        by("Sales"),
        ["--similar-groups same"],
        [3],
    ),
    "signs": (table("x", "R&D", "R & D", "R and D"), by("R&D"), ["--similar-groups same"], [3]),
    "a real neighbour": (
        table("x", "Iran", "Iraq"),
        by("Iran"),
        ["--similar-groups different"],
        [1],
    ),
    "two letters apart": (table("x", "East", "West"), by("East"), [], [1]),
    "plainly others": (
        table("x", "Ward A", "Ward B", "Grade 11", "Grade 12", "Female", "Male", "1.1", "11"),
        *(by("Ward A,Grade 11,Male,11"), [], [1, 1, 1, 1]),
    ),
    "an empty group": (table("x", "Sales", "Support"), by("Sales,Legal"), [], [1, 0]),
    "all empty": (table("x", "1", "2"), by("Sales,Legal"), ["--accept groups"], [0, 0]),
    "another separator": (misread("11"), "--count --by sector --groups Public,Private", [], [2, 1]),
    "a common sign as separator": ("row:x\n1:A\n2:A", by("A"), ["--separator :"], [2]),
    "spaces as separator": ("row  x\n1  A\n22 A", by("A"), ["--separator ' '"], [2]),
    "Windows-1250": (POLISH, by("Łódź,Kraków"), ["--encoding windows-1250"], [2, 1]),
    "where it does not matter": (POLISH, by("Kraków"), [], [1]),
    "from the data": (
        POLISH,
        "--count --by x --groups-from-data",
        ["--encoding windows-1250"],
        [1, 2],
    ),
    "in a heading": (
        table("płeć", "K").encode("cp1250"),
        *("--count --by płeć --groups K", ["--encoding windows-1250"], [1]),
    ),
    "Windows-1252": (table("x", "Hélène", "£5").encode("cp1252"), by("Hélène,£5"), [], [1, 1]),
    "two encodings": (
        table("x", "Café", "Café").encode() + b"\nJ\xfcrg\tB",
        *(by("Café,B"), ["--encoding utf-8"], [2, 1]),
    ),
}
CASES = PEOPLE | VALUES | WORKBOOKS | GROUPS


@pytest.mark.parametrize(("contents", "options", "answers", "right"), CASES.values(), ids=CASES)
def test_the_cells_are_read_as_they_are_meant(outcome, contents, options, answers, right):
    assert outcome(contents, options, *answers) == pytest.approx(right, rel=1e-3)
