"""Where a file can be read in two ways, nothing is guessed in silence and no row is dropped."""

import pytest

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.tables import AmbiguityWarning, FormatError, read_table
from tests.tables.files import workbook

SHEETS = workbook(Notes=[["b"], [1]], Pay=[["b"], [2]])


@pytest.mark.parametrize(
    ("data", "key", "meanwhile", "outcomes"),
    [
        (b'a,b\nx,"1,234"', "decimal", ["1,234"], {"point": [1234], "comma": [1.234]}),
        (b"a;b\nx;1.234", "decimal", ["1.234"], {"point": [1.234], "comma": [1234]}),
        (b"a,b\nx,1.234", "decimal", [1.234], {"comma": [1234]}),
        (b"a;b\n0,5;1.234", "decimal", [1234], {"point": [1.234]}),
        (b"a,b\nx,1\ny,2\nTotal,3", "totals", [1, 2, 3], {"leave-out": [1, 2], "keep": [1, 2, 3]}),
        (b"a,b\nx,p\nSource: HR,", "totals", ["p", None], {"leave-out": ["p"]}),
        (b"a,b\nx,1\ny,2\n,3", "last_row", [1, 2, 3], {"leave-out": [1, 2]}),
        (b"b\n1\n2\n3\n4\n10", "last_row", [1, 2, 3, 4, 10], {"leave-out": [1, 2, 3, 4]}),
        (b'a,b\nx,"p\ny,q"', "line_breaks", ["p\ny,q"], {"end-rows": ["p", 'q"']}),
        (b"a,b\nx,1\nA,B\ny,2", "repeated_headings", ["1", "B", "2"], {"leave-out": [1, 2]}),
        (b"b,B \n1,2", "same_names", [1], {"first": [1], "last": [2]}),
        (SHEETS, "sheet", [1], {"pay": [2]}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_asks_and_takes_the_answer(data, key, meanwhile, outcomes):
    with pytest.warns(AmbiguityWarning, match=f"Pass {key}="):
        table = read_table(data)
    assert [each.key for each in table.questions] == [key]
    assert [None if each != each else each for each in table.frame["b"]] == meanwhile
    for answer, values in outcomes.items():
        answered = read_table(data, **{key: answer})
        assert (answered.frame["b"].tolist(), answered.questions) == (values, ())


def test_day_or_month_first():
    data = b"on\n01/02/2026\n03/03/2026\n"
    with pytest.warns(AmbiguityWarning, match="“01/02/2026” in “on”"):
        assert read_table(data).frame["on"][0] == "01/02/2026"
    assert read_table(data, dates="day-first").frame["on"][0].month == 2
    assert read_table(data, dates="month-first").frame["on"][0].month == 1


def test_one_cell_far_down_settles_a_column():
    data = b"a;b\n" + b"1,234;01/02/2026\n" * 5000 + b"1,5;13/02/2026\n"
    frame = read_table(data).frame
    assert (frame["a"][0], frame["b"][0].month) == (1.234, 2)


def test_a_number_stored_in_a_workbook_is_never_in_doubt():
    data = workbook(Pay=[["a"], [1.234], ["2,5"]])
    assert read_table(data).frame["a"].tolist() == [1.234, 2.5]


def test_a_cover_sheet_is_passed_over():
    with pytest.warns(AmbiguityWarning, match="Assuming 'Pay'"):
        read_table(workbook(Cover=[["Read me"]], Pay=[["a", "b"], [1, 2]]))


def test_columns_with_one_heading_are_all_kept():
    assert list(read_table(b"a,a,a (2)\n1,2,3", same_names="both").frame) == ["a", "a (3)", "a (2)"]


def test_the_row_of_headings_can_be_named():
    assert read_table(b"x,y\na,b\n1,2", header_row=2).frame.to_dict("list") == {"a": [1], "b": [2]}
    assert read_table(b"1,2\n3,4", header_row=0).frame["column 1"].tolist() == [1, 3]


def test_wrong_answers_are_refused():
    with pytest.raises(FormatError, match="Choose “Notes” or “Pay”"):
        read_table(SHEETS, sheet="Bonus")
    with pytest.raises(InputError, match="point or comma"):
        read_table(b"a\n1", decimal=",")
    with pytest.raises(InputError, match="row 9"):
        read_table(b"a\n1", header_row=9)
    with pytest.raises(TypeError, match="sep"):
        read_table(b"a\n1", sep=";")
