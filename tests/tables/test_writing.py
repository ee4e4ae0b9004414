import csv
import io
from datetime import date

import pytest

from epsilon_desk.tables.writing import csv_bytes


def written(value, delimiter=","):
    text = csv_bytes(["a", "b"], [["x", value]]).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))[1:]


def test_excel_gets_a_byte_order_mark_and_windows_line_ends():
    assert csv_bytes(["ε"], [[1]]) == b"\xef\xbb\xbf\xce\xb5\r\n1\r\n"


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (1e-5, "0.00001"),
        (200000.0, "200000"),
        (-3.5, "-3.5"),
        (0.0, "0"),
        (None, ""),
        (date(2027, 8, 1), "2027-08-01"),
        ('Say "no", twice\nplease', 'Say "no", twice\nplease'),
        ("Plan 2", "Plan 2"),
    ],
)
def test_values_are_plain(value, cell):
    assert written(value) == [["x", cell]]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "007", "1/2", "TRUE"])
def test_text_that_excel_would_interpret_is_marked_as_text(text):
    assert written(text) == [["x", f"'{text}"]]


@pytest.mark.parametrize("text", ["a;=1+1", "a\n=1+1", 'a;"=1+1'])
def test_no_formula_appears_where_excel_splits_on_semicolons(text):
    cells = [cell for row in written(text, ";") for cell in row]
    assert len(cells) > 1
    assert not any(cell.startswith("=") for cell in cells)
