import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.foundation.lists import joined_list, split_list, split_numbers


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("A, B,, ", ["A", "B"]),
        ("R, D; B", ["R, D", "B"]),
        ("R; D\tB", ["R; D", "B"]),
        ('"R, D", B', ["R, D", "B"]),
        ("A\r\nB", ["A", "B"]),
        ("", []),
    ],
)
def test_a_list_as_people_type_it(typed, items):
    assert split_list(typed) == items


def test_a_stated_separator_is_the_only_one():
    assert split_list("A;B,C", ",") == ["A;B", "C"]


@pytest.mark.parametrize("typed", ["0; 1,000", "0, 1,000", "0;1,000;"])
def test_a_comma_marks_thousands_beside_another_separator(typed):
    assert split_numbers(typed) == ["0", "1,000"]


@given(st.lists(st.text('a,;" ', min_size=1).map(str.strip).filter(bool)))
def test_a_joined_list_is_read_back(items):
    assert split_list(joined_list(items)) == items
