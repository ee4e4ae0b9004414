"""Anything that cannot be read gets a FormatError that names the cause."""

import gzip
import io
import random
import zipfile

import pyarrow as pa
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from epsilon_desk.tables import FormatError, limits, parsers, read_table
from epsilon_desk.tables.dates import read_date, read_dates
from epsilon_desk.tables.identifiers import code_key, code_keys
from epsilon_desk.tables.numbers import read_number, read_numbers
from tests.tables.files import parquet, workbook, zipped
from tests.tables.test_as_saved import SAVED

pytestmark = pytest.mark.filterwarnings("ignore::epsilon_desk.tables.AmbiguityWarning")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \n,,\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"<!DOCTYPE html><html>", "web page"),
        ("a,b\n1,2".encode("utf-16")[:-1], "cut short"),
        (SAVED["gzip"][:-20], "cut short"),
        (SAVED["workbook"][:-200], "damaged"),
        (zipped({"pay.csv": "a,b"}), "zip archive"),
        (workbook(Pay=[]), "Every sheet"),
        (b"name,pay\nAnn,1\nBo,95,000\nCy,2\n", "more cells than the 2 headings in row 3"),
        (b'name,pay\n"Ann,1\nBo,2\n', "Row 2 opens a quotation mark"),
        (b'name,pay\n"Ann,1\nBo,2\n"Cy, D",3\n', "Row 2 opens a quotation mark"),
        (b'name,pay\nAnn,1\nBo,"2', "Row 3 opens a quotation mark"),
        (b'name,pay\nAnn,1\n"Bo,2\n', "Row 3 opens a quotation mark"),
        (b'name\n"Ann"\n"Bo', "Row 3 opens a quotation mark"),
        (SAVED["Parquet"][:-30], "Parquet file is damaged"),
        (parquet(**{f"c{each}": [1] for each in range(501)}), "501 columns"),
        (parquet(a=pa.repeat(1, 2_000_001)), "more than 2,000,000 rows"),
        (b"a," * 500 + b"a\n", "501 columns"),
        (workbook(Pay=[["a"] * 501]), "501 columns"),
        (b"a\n" + b"1\n" * 2_000_001, "more than 2,000,000 rows"),
        (b"a\n" + b"1\n" * 9_000_000, "more than 2,000,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_table(data)


def test_the_limits_themselves_are_allowed():
    assert read_table(b"a\n" + b"1\n" * 2_000_000).frame.shape == (2_000_000, 1)
    wide = ",".join(f"c{each}" for each in range(500)) + "\n" + "1," * 500
    assert read_table(wide.encode()).frame.shape == (1, 500)


def test_the_size_limit_applies_once_unpacked(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MOST_BYTES", 10_000)
    large = b"a\n" + b"1\n" * 10_000
    (path := tmp_path / "large.csv").write_bytes(large)
    # One text that every row shares.
    shared = parquet(a=["x" * 100] * 200)
    for source in (path, gzip.compress(large), zipped({"xl/workbook.xml": large}), shared):
        with pytest.raises(FormatError, match="once unpacked"):
            read_table(source)


def test_a_path_that_is_not_a_file(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(FormatError, match="Cannot read"):
            read_table(path)


PIECES = (*b',;\t"\n\r .%$(-e0\x00\xff\xe9', *b"19")


def damaged(data, chance):
    edited = bytearray(data)
    for _ in range(chance.randint(1, 6)):
        at, other = chance.randrange(len(edited) + 1), chance.randrange(len(edited) + 1)
        new = chance.choice([bytes([chance.choice(PIECES)]), b"", edited[other : other + 30]])
        edited[at : at + chance.choice([0, 1, 20])] = new
    return bytes(edited)


def damaged_inside(data, chance):
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(["xl/worksheets/sheet1.xml", chance.choice(sorted(members))])
    return zipped(members | {name: damaged(members[name], chance)})


def test_a_damaged_file_gives_a_table_or_a_clear_error():
    chance, outcomes = random.Random(6), set()
    files = [damaged(each, chance) for each in SAVED.values() for _ in range(12)]
    for data in files + [damaged_inside(SAVED["workbook"], chance) for _ in range(40)]:
        try:
            outcomes.add(read_table(data).frame.columns.is_unique)
        except FormatError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


CELL = st.text("a1 ", max_size=3) | st.text(',"a1 \n\r', max_size=5) | st.just('"a,""1"')


# A fast path is taken only if every cell allows it, so it must never change what a cell means.
@settings(max_examples=300)
@given(st.lists(st.tuples(CELL, CELL).map(",".join), max_size=3), st.sampled_from(["\n", "\r\n"]))
def test_the_fast_parser_agrees_with_the_careful_one(lines, end):
    data = end.join(["h,i", *lines]).encode()
    fast = parsers.regular_columns(data, ",")
    assume(fast)
    careful = [[*row, "", ""][:2] for row in parsers.CarefulParser(data, ",").records()]
    rows = zip(*(column.to_pylist() for column in fast), strict=True)
    assert [[cell.strip() for cell in row] for row in rows] == [
        [cell.strip() for cell in row] for row in careful
    ]


@settings(max_examples=300)
@given(st.text("0123456789-.,/e+", min_size=1, max_size=7), st.sampled_from(["point", "comma"]))
def test_a_number_is_the_same_alone_and_in_any_company(cell, mark):
    for company in ([], ["1"], ["word"]):
        assert read_numbers(pa.array([cell, *company]), mark)[0].as_py() == read_number(cell, mark)


@pytest.mark.parametrize("cell", ["2026-02-30", "0000-01-01", "2026-01-02T09", "2026-01-02 09:30"])
def test_a_date_is_the_same_alone_and_in_a_column(cell):
    assert read_dates(pa.array([cell]), "day-first")[0].as_py() == read_date(cell, "day-first")


@settings(max_examples=300)
@given(st.text("0019aeEx+-.,' _%é", min_size=1, max_size=7), st.sampled_from(["point", "comma"]))
def test_a_code_is_the_same_alone_and_in_any_company(cell, mark):
    for company in ([], ["1"], ["word"]):
        assert code_keys(pa.chunked_array([[cell, *company]]), mark)[0].as_py() == code_key(
            cell, mark
        )
