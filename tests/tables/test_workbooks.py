"""What only a workbook or a Parquet file can hold."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest

from epsilon_desk.tables import AmbiguityWarning, read_table
from epsilon_desk.tables.questions import Dialogue
from epsilon_desk.tables.sources import read_grid
from tests.tables.files import misread, parquet, rewritten, workbook, zipped

STRICT = "http://purl.oclc.org/ooxml/spreadsheetml/main"
RELATIONS = "http://purl.oclc.org/ooxml/officeDocument/relationships"


def test_strict_as_excel_saves_it():
    parts = {"worksheet": "sheets/one.xml", "sharedStrings": "words.xml"}
    related = "".join(
        f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{path}"/>'
        for kind, path in parts.items()
    )
    words = (
        "<si><t>on</t></si><si><r><t>n</t></r><r><t>ote</t></r><rPh><t>ノート</t></rPh></si>"
        "<si><t>_x005F_x000D_ _xD83D__xDE00_</t></si>"
    )
    rows = (
        '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
        '<row><c t="d"><v>2026-03-14T00:00:00</v></c><c t="s"><v>2</v></c></row>'
        '<row><c t="d"><v>2026-03-15</v></c><c t="e"><v>#NEXT!</v></c></row>'
    )
    data = zipped(
        {
            "xl/workbook.xml": f'<workbook xmlns="{STRICT}" xmlns:r="{RELATIONS}"><sheets>'
            '<sheet name="A" r:id="worksheet"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{related}</Relationships>",
            "xl/words.xml": f'<sst xmlns="{STRICT}">{words}</sst>',
            "xl/sheets/one.xml": f'<worksheet xmlns="{STRICT}"><sheetData>{rows}</sheetData>'
            "</worksheet>",
        }
    )
    assert read_table(data).frame.fillna("").to_dict("list") == {
        "on": [datetime(2026, 3, 14), datetime(2026, 3, 15)],
        "note": ["_x000D_ 😀", ""],
    }


def test_newer_errors_are_missing():
    assert read_table(misread("12")).frame["x"].isna().tolist() == [False, *[True] * 4]


@pytest.mark.parametrize("corner", ["SF190000", "XFD1048576"])
def test_a_stray_cell_adds_one_row_and_one_column(corner):
    row = corner.lstrip("SFXD")
    data = rewritten(misread("14"), ('"SF190000"', f'"{corner}"'), ('r="190000"', f'r="{row}"'))
    grid = read_grid(data, Dialogue({}))
    assert (grid.row_numbers.tolist(), len(grid.columns)) == ([1, 2, int(row)], 3)


@pytest.mark.parametrize("name", ["06a", "06d"])
def test_formulas_that_were_not_worked_out_are_warned_of(name):
    with pytest.warns(AmbiguityWarning, match="without being worked out"):
        read_table(misread(name))


def test_dates_saved_as_numbers():
    day, mixed = datetime(2026, 3, 14), [["on"], [46095], [46095], [date(2026, 3, 14)]]
    assert read_table(workbook(A=mixed)).frame["on"].tolist() == [day] * 3
    japanese = rewritten(workbook(A=[["on"], [(46095, "0.00")]]), ('numFmtId="2"', 'numFmtId="31"'))
    assert read_table(japanese).frame["on"].tolist() == [day]
    with pytest.warns(AmbiguityWarning, match="may be dates"):
        assert read_table(b"start date\n46095").frame["start date"].tolist() == [46095]
    assert read_table(b"start date\n46095", serial_dates="dates").frame.iloc[0, 0] == day


def test_each_type_of_parquet_column():
    table = read_table(
        parquet(
            small=[1e-9, -0.05, float("nan")],
            money=[Decimal("1.234"), Decimal("-5.000"), None],
            team=pa.array(["A", "B", "A"]).dictionary_encode(),
            at=[datetime(2026, 3, 14, 9, tzinfo=UTC)] * 3,
            yes=[True, False, True],
            tags=[[1], [2], []],
        ),
        decimal="comma",
    )
    assert table.frame.fillna(0).to_dict("list") == {
        "small": [1e-9, -0.05, 0],
        "money": [1.234, -5, 0],
        "team": ["A", "B", "A"],
        "at": [datetime(2026, 3, 14, 9)] * 3,
        "yes": [True, False, True],
    }
    assert "“tags”" in table.notes[0]
    assert list(read_table(parquet(a=pa.array([], pa.string()))).frame) == ["a"]
